"""The folder for a SQLite database, its backups, and the key that a new database starts with."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def path() -> Path:
    named = os.environ.get("POINTWRIGHT_DATA")
    return Path(named).expanduser().resolve() if named else user_data_path("pointwright", appauthor=False)


def secret_key() -> str:
    """Empty until the folder is prepared. Django objects only when something needs the key."""
    file = path() / "secret_key"
    return file.read_text().strip() if os.access(file, os.R_OK) else ""


def prepare() -> None:
    path().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key():
        file = path() / "secret_key"
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50))
