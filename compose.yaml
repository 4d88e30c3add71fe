# Needs POSTGRES_PASSWORD, of letters and digits, in a file .env beside it. See docs/hosting.md.
services:
  pointwright:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      DATABASE_URL: postgres://pointwright:${POSTGRES_PASSWORD:?}@database/pointwright
      POINTWRIGHT_URL: ${POINTWRIGHT_URL:-}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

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
