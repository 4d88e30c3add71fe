"""Getting the database ready to serve from."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from characters.accounts.models import User
from characters.campaigns import review
from config import data_folder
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


def must_exist() -> None:
    """Stops a command that lacks the server's settings from working on a new, empty database."""
    file = sqlite_file()
    if (file and not file.exists()) or "characters_character" not in connection.introspection.table_names():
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


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Django would commit each migration, and only then record it. A stop in between would be for good."""
    if connection.vendor == "sqlite":
        # Changing a table needs foreign keys off, which SQLite cannot do inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])  # For other machines.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # A table with checks pending cannot be altered.
        yield


def _drop_an_unfinished_start() -> None:
    """What release 0.2 left if its first start was stopped: some tables, and nobody's data."""
    tables = connection.introspection.table_names()
    used = (each.objects.exists() for each in (User, SigningKey) if each._meta.db_table in tables)
    if "django_migrations" in tables and is_behind() and not any(used):
        with _all_or_nothing(), connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}")


def _migrate_sqlite(file: Path) -> None:
    from config import backups

    _drop_an_unfinished_start()
    backup = backups.make(backups.new_path("before-upgrade")) if is_behind() else None
    try:
        with _all_or_nothing():
            call_command("migrate", interactive=False, verbosity=0)
    except BaseException:
        if backup and is_behind():
            backup.unlink()  # The database is as it was, and the next try makes another.
        raise
    if backup:
        logger.info("Backed up to %s before upgrading.", backup)
    with suppress(OSError):  # Another user's file is theirs to guard.
        file.chmod(0o600)


def migrate() -> None:
    if file := sqlite_file():
        with data_folder.start_lock():
            _migrate_sqlite(file)
    else:
        with _all_or_nothing():
            is_behind()  # Refuses a newer one.
            call_command("migrate", interactive=False, verbosity=0)
    use_stored_key()
    review.record_old_figures()


def use_stored_key() -> None:
    """The data folder's key is only the first candidate."""
    key, _ = SigningKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
    settings.SECRET_KEY = key.value
