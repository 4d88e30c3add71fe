import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache  # Hashing the files again would add about 10 ms to a page.
def _versioned(name: str, base_url: str) -> str:
    if (path := finders.find(name)) is None:
        raise ValueError(f"There is no static file {name}.")
    return f"{base_url}{name}?v={hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]}"


class Versioned(StaticFilesStorage):
    """A file's address changes with its content, so browsers can keep it for a year."""

    def url(self, name: str | None) -> str:
        return f"{self.base_url}{name}" if settings.DEBUG else _versioned(str(name), self.base_url)
