from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from config.environment import LOCK_SECONDS


def limit_waiting(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Sets a lock timeout unless the host has set one. PgBouncer would refuse it as a connection option."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config('lock_timeout', %s, false) WHERE current_setting('lock_timeout') = '0'",
            [f"{LOCK_SECONDS}s"],
        )


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(limit_waiting)
