"""Getting the database ready to serve from."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from config import backups, data_folder, running
from config.models import SigningKey

MIGRATION_LOCK = 0x706F696E74
OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
logger = logging.getLogger("pointwright")


def name() -> str:
    found = connection.settings_dict
    return (
        f"PostgreSQL database {found['NAME']}"
        if connection.vendor == "postgresql"
        else str(data_folder.path())
    )


@contextmanager
def explained() -> Iterator[None]:
    """For a command: a fault of the database or the disk is one line, not a traceback."""
    check_sqlite()
    try:
        yield
    except DatabaseError as error:
        source = "the database in DATABASE_URL" if connection.vendor == "postgresql" else sqlite_file()
        raise CommandError(f"Cannot use {source}: {' '.join(str(error).split())}", returncode=2) from error
    except OSError as error:
        raise CommandError(f"{error.filename or 'A file'}: {error.strerror}.", returncode=2) from error


def check_sqlite() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        advice = "Use a newer build of Python, or PostgreSQL"
        raise CommandError(f"This Python has SQLite {found}, and {needed} is needed. {advice}.", returncode=2)


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_empty() -> bool:
    file = sqlite_file()
    if file and not file.exists():
        return True
    return "characters_character" not in connection.introspection.table_names()


def must_exist() -> None:
    """Stops a command that lacks the server's settings from working on another database."""
    if (server := running.read()) and server.vendor != connection.vendor:
        found = "has a" if server.vendor == "postgresql" else "has no"
        raise CommandError(f"The server {found} DATABASE_URL. Give this command its settings.", returncode=2)
    if is_empty():
        raise CommandError(
            f"Nothing is stored in {name()}. Are the settings those of the server?", returncode=2
        )


def is_in_use() -> bool:
    """Whether a server is running. It holds a connection from its start."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
                AND application_name = 'pointwright' AND pid != pg_backend_pid()"""
            )
            return cursor.fetchone() is not None
        try:
            cursor.execute("PRAGMA journal_mode=DELETE")  # Which only the one connection to a file may do.
        except OperationalError:
            return True
        cursor.execute("PRAGMA journal_mode=WAL")
        return False


def checkpoint() -> None:
    """Moves SQLite's log into the database file, for whoever copies only that once the server has stopped."""
    if connection.vendor == "sqlite" and Path(connection.settings_dict["NAME"]).exists():
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint")


def is_behind(alias: str = "default", what: str = "database") -> bool:
    """Whether it holds data that this release has yet to migrate."""
    executor = MigrationExecutor(connections[alias])
    applied = executor.loader.applied_migrations
    if any(each not in executor.loader.disk_migrations for each in applied):
        raise CommandError(f"The {what} is from a newer Pointwright. Upgrade this one first.", returncode=2)
    return bool(applied and executor.migration_plan(executor.loader.graph.leaf_nodes()))


def must_be_unused() -> None:
    """A migration would change the tables under a server of the older release."""
    if is_in_use():
        raise CommandError(
            "The database needs an upgrade, and another Pointwright is using it. Stop that one first.",
            returncode=2,
        )


def _must_hold_any_text() -> None:
    encoding = connection.connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise CommandError(f"The database's encoding is {encoding}. Make it anew with UTF8.", returncode=2)


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Django commits a migration before it records it, and a stop in between would block later starts."""
    if connection.vendor == "sqlite":
        # Changing a table needs foreign keys off, which SQLite cannot do inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        # Under this name, a machine that waits for its turn to migrate is not taken for a running server.
        cursor.execute("SET LOCAL application_name = 'pointwright migrating'")
        cursor.execute("SET LOCAL lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])  # For other machines.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # A table with checks pending cannot be altered.
        yield


@contextmanager
def _backed_up() -> Iterator[None]:
    """Around a migration. If it has data to change, no server may be running, and a backup comes first."""
    if not is_behind():
        yield
        return
    must_be_unused()
    backup = backups.make(backups.new_path("before-upgrade"))
    try:
        yield
    except BaseException:
        # The database is as it was, and the next try makes another. PostgreSQL has yet to commit.
        if connection.vendor == "postgresql" or is_behind():
            backup.unlink()
        raise
    logger.info("Backed up to %s before upgrading.", backup)


def migrate() -> None:
    if file := sqlite_file():
        # SQLite cannot copy itself inside a transaction.
        with data_folder.start_lock(), _backed_up(), _all_or_nothing():
            call_command(DjangoMigrate(), interactive=False, verbosity=0)
        with suppress(OSError):  # chmod fails when another user owns the file.
            file.chmod(0o600)
    else:
        with _all_or_nothing(), _backed_up():
            if is_empty():
                _must_hold_any_text()
            call_command(DjangoMigrate(), interactive=False, verbosity=0)
    use_stored_key()


def use_stored_key() -> None:
    """The data folder's key is only the first candidate."""
    key, _ = SigningKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
    settings.SECRET_KEY = key.value
