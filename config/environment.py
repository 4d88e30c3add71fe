"""The settings that a host gives, read and checked. A malformed one stops the start with its name."""

import os
import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url

from config import data_folder

LOCK_SECONDS = 8  # Less than a page waits for its answer.


class BadSetting(Exception):
    def __init__(self, name: str, wanted: str) -> None:
        super().__init__(f"{name} {wanted}.")  # Never the value, which may hold a password.


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def _url(name: str, schemes: Sequence[str], example: str) -> SplitResult | None:
    if not _given(name):
        return None
    try:
        url = urlsplit(_given(name))
        host = (url.hostname or "").encode("idna").decode()
        if url.scheme in schemes and re.fullmatch(r"[a-z0-9][a-z0-9.-]*|[0-9a-f:]+", host) and url.port != 0:
            return url
    except ValueError:
        pass
    raise BadSetting(name, f"must be an address like {example}")


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    value = _given(name).lower() or allowed[0]
    if value not in allowed:
        raise BadSetting(name, f"must be {' or '.join(allowed)}")
    return value


def number(name: str, default: int, least: int, most: int) -> int:
    text = _given(name) or str(default)
    if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
        raise BadSetting(name, f"must be a whole number from {least} to {most}")
    return int(text)


class PublicUrl(NamedTuple):
    scheme: str
    hostname: str
    host: str  # With the port, unless that is the scheme's usual one.

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}"


def public_url() -> PublicUrl | None:
    url = _url("POINTWRIGHT_URL", ("https", "http"), "https://pointwright.example.org")
    if url is None:
        return None
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise BadSetting(
            "POINTWRIGHT_URL",
            "must have only a host, and perhaps a port: Pointwright cannot sit under a path",
        )
    name = (url.hostname or "").encode("idna").decode().rstrip(".")
    name = f"[{name}]" if ":" in name else name
    is_usual = url.port in (None, 443 if url.scheme == "https" else 80)
    return PublicUrl(url.scheme, name, name if is_usual else f"{name}:{url.port}")


def sqlite(path: object) -> dict[str, Any]:
    # Without IMMEDIATE, a transaction that reads first fails on meeting another writer.
    # Some builds of SQLite do not flush each commit by default, and macOS flushes only with fullfsync.
    options = {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "timeout": LOCK_SECONDS,
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "CONN_MAX_AGE": None, "OPTIONS": options}


def database() -> dict[str, Any]:
    if not _given("DATABASE_URL"):
        return sqlite(data_folder.path() / data_folder.DATABASE)
    malformed = BadSetting(
        "DATABASE_URL",
        "must be like postgres://USER:PASSWORD@HOST/NAME, with signs in the password percent-encoded",
    )
    try:
        found: dict[str, Any] = dict(
            dj_database_url.parse(_given("DATABASE_URL"), conn_max_age=None, conn_health_checks=True)
        )
    except ValueError:
        raise malformed from None
    if found["ENGINE"] != "django.db.backends.postgresql" or not found["NAME"]:
        raise malformed
    if find_spec("psycopg") is None:
        raise BadSetting(
            "DATABASE_URL", "needs the PostgreSQL driver: install Pointwright with its [postgres] extra"
        )
    patience = {"connect_timeout": 5, "tcp_user_timeout": 8000}
    return found | {"OPTIONS": {"application_name": "pointwright", **patience} | found.get("OPTIONS", {})}


class Mail(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    ssl: bool = False
    starttls: bool = False
    sender: str = ""


def mail(public: PublicUrl | None) -> Mail:
    url = _url("POINTWRIGHT_MAIL", ("smtp", "smtps"), "smtp://USER:PASSWORD@mail.example.org:587")
    if url is None:
        return Mail()
    if public is None:
        raise BadSetting("POINTWRIGHT_MAIL", "needs POINTWRIGHT_URL, for the links that it sends")
    sender = _given("POINTWRIGHT_MAIL_FROM") or f"pointwright@{public.hostname}"
    if not re.fullmatch(r"[^@\s<>]+@[^@\s<>]+|[^<>\n]*<[^@\s<>]+@[^@\s<>]+>", sender):
        raise BadSetting("POINTWRIGHT_MAIL_FROM", "must be a mail address")
    ssl = url.scheme == "smtps"
    user = unquote(url.username or "")
    port = url.port or (465 if ssl else 587 if user else 25)
    # A password never travels in the clear.
    starttls = not ssl and (bool(user) or port == 587)
    return Mail(url.hostname or "", port, user, unquote(url.password or ""), ssl, starttls, sender)
