"""Noticing a database that cannot be used, and saying so: to a monitor, and to the player."""

import logging
import pkgutil
import threading
from collections.abc import Callable
from pathlib import Path

from django.apps import apps
from django.db import InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse

FAULTS = (OperationalError, InterfaceError, InternalError)
Handler = Callable[[HttpRequest], HttpResponse]
_thread = threading.local()
logger = logging.getLogger("pointwright")


def trouble(error: BaseException) -> str:
    text = str(error).lower()
    if any(sign in text for sign in ("is locked", "lock timeout", "deadlock")):
        return "is busy"
    if any(sign in text for sign in ("is full", "no space", "disk i/o", "readonly", "read-only")):
        return "is full, or cannot be written to"
    return "cannot be reached"


def check_file() -> None:
    """SQLite would go on saving into a file that was deleted, and make an empty one for the next thread."""
    if connection.vendor != "sqlite":
        return
    try:
        inode = Path(connection.settings_dict["NAME"]).stat().st_ino
    except OSError as error:
        raise OperationalError(f"its file cannot be opened: {error.strerror}") from error
    if getattr(_thread, "inode", inode) != inode:
        connection.close()
    _thread.inode = inode


def _known_migrations() -> set[tuple[str, str]]:
    """Reads only the files' names, so that a serving process need not import the migrations."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


def health(get_response: Handler) -> Handler:
    """Not a view, because a monitor asks by any host name and without HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/health/", "/health"):
            return get_response(request)
        answer, status = "ok", 200
        try:
            check_file()
            with connection.cursor() as cursor:
                cursor.execute("SELECT app, name FROM django_migrations")
                if set(cursor.fetchall()) != _known_migrations():
                    answer, status = "The database is of another release than this server.", 503
        except FAULTS as error:
            logger.error("The health check failed: %s", error)
            answer = f"The database {trouble(error)}."
            status = 503
        return HttpResponse(f"{answer}\n", "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware


def database_in_place(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        check_file()
        return get_response(request)

    return middleware
