from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from config.environment import LOCK_SECONDS


def limit_waiting(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Not as an option at connecting, which PgBouncer refuses. A timeout that the host has set stands."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config('lock_timeout', %s, false) WHERE current_setting('lock_timeout') = '0'",
            [f"{LOCK_SECONDS}s"],
        )


def prepare_statements(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Not through a pooler, which would leave them on one of its connections. It gives a made-up pid."""
    if connection.vendor == "postgresql":
        driver = connection.connection
        if driver.execute("SELECT pg_backend_pid()").fetchone() == (driver.info.backend_pid,):
            driver.prepare_threshold = 2


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(limit_waiting)
        connection_created.connect(prepare_statements)
