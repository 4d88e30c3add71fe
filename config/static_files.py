import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _version(name: str) -> str:
    if (path := finders.find(name)) is None:
        raise ValueError(f"There is no static file {name}.")
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]


class Versioned(StaticFilesStorage):
    """A file's address changes with its content, so browsers can keep it for a year."""

    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={_version(name)}"
