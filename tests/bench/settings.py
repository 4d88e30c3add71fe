"""The real settings, plus the floor's route."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
