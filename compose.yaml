# Needs POSTGRES_PASSWORD in a file .env beside it, where the other settings go too. See docs/hosting.md.
x-app: &app
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://pointwright@database/pointwright
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    POINTWRIGHT_URL: ${POINTWRIGHT_URL:-}
    POINTWRIGHT_MAIL: ${POINTWRIGHT_MAIL:-}
    POINTWRIGHT_MAIL_FROM: ${POINTWRIGHT_MAIL_FROM:-}
    POINTWRIGHT_SIGNUP: ${POINTWRIGHT_SIGNUP:-}
    POINTWRIGHT_PROXIES: ${POINTWRIGHT_PROXIES:-}
    POINTWRIGHT_RATE_FACTOR: ${POINTWRIGHT_RATE_FACTOR:-}
    POINTWRIGHT_LOG: ${POINTWRIGHT_LOG:-}
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy

services:
  pointwright:
    <<: *app
    ports:
      - "127.0.0.1:8000:8000"

  # This backs up each night at 04:00 UTC.
  backup:
    <<: *app
    command:
      - sh
      - -c
      - while sleep $$((86400 - ($$(date +%s) - 14400) % 86400)); do pointwright backup --keep 14; done
    healthcheck:
      disable: true

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pointwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pointwright"]
      interval: 5s

volumes:
  data:
  database:
