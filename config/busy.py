"""Fair waiting for SQLite's one write lock.

SQLite tries less often the longer it has waited, so on a busy server newer requests overtake a waiting one
until it times out. Many short waits give every request the same chance.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from config.environment import LOCK_SECONDS

WAIT_MILLISECONDS = 25


def _retry_while_busy(execute: Callable[..., Any], *statement: Any) -> Any:
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            return execute(*statement)
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if not is_busy or time.monotonic() > deadline:
                raise


def wait_fairly(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """A receiver of `connection_created`."""
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA busy_timeout = {WAIT_MILLISECONDS}")
        connection.execute_wrappers = [_retry_while_busy]
