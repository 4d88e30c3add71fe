"""The settings of `make dev`: code, templates and styles are read again when they change."""

from config.settings import *  # noqa: F403

DEBUG = True
ROOT_URLCONF = "config.development_urls"
WHITENOISE_MAX_AGE = 0
