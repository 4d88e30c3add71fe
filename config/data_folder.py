"""The folder for a SQLite database, its backups, and the key that a new database starts with."""

import os
import secrets
import sys
from contextlib import AbstractContextManager
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "pointwright.sqlite3"
# Where Python from the Microsoft Store really puts what it writes to AppData. Uninstalling it deletes that.
IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/pointwright"


def path() -> Path:
    if named := os.environ.get("POINTWRIGHT_DATA"):
        return Path(named).expanduser().resolve()
    usual = user_data_path("pointwright", appauthor=False)
    return on_windows(Path.home(), usual) if sys.platform == "win32" else usual


def on_windows(home: Path, in_app_data: Path) -> Path:
    """In the home folder, which no Python redirects, unless release 0.2 left a database in AppData."""
    folders = [home / "Pointwright", *sorted(in_app_data.parent.glob(IN_THE_STORE)), in_app_data]
    return next((each for each in folders if (each / DATABASE).exists()), folders[0])


def is_at_risk() -> bool:
    return path().match(IN_THE_STORE)


def start_lock() -> AbstractContextManager[object]:
    """Processes that start together prepare the folder, and its database, one after the other."""
    from filelock import FileLock  # Only now: a serving process never needs it.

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
