"""The folder for a SQLite database, its backups, and the key that a new database starts with."""

import os
import secrets
import sys
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DATABASE = "pointwright.sqlite3"


def path() -> Path:
    if named := os.environ.get("POINTWRIGHT_DATA"):
        return Path(named).expanduser().resolve()
    if sys.platform == "win32":
        # Not AppData: Python from the Microsoft Store redirects it to a folder that uninstalling deletes.
        return Path.home() / "Pointwright"
    return user_data_path("pointwright")


def start_lock() -> AbstractContextManager[object]:
    """Processes that start together prepare the folder, and its database, one after the other."""
    return FileLock(path() / "starting.lock", mode=0o600)


def secret_key() -> str:
    """Empty until the folder is prepared. Django objects only when something needs the key."""
    file = path() / "secret_key"
    return file.read_text().strip() if os.access(file, os.R_OK) else ""


def prepare() -> None:
    path().mkdir(mode=0o700, parents=True, exist_ok=True)
    if secret_key():
        return
    with start_lock():
        if not secret_key():
            file = path() / "secret_key"
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
