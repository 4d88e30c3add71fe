"""Getting the database ready to serve from."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from characters.campaigns import review
from config import data_folder
from config.models import SigningKey

MIGRATION_LOCK = 0x706F696E74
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
    try:
        yield
    except DatabaseError as error:
        source = "the database in DATABASE_URL" if connection.vendor == "postgresql" else sqlite_file()
        raise CommandError(f"Cannot use {source}: {' '.join(str(error).split())}", returncode=2) from error
    except OSError as error:
        raise CommandError(f"{error.filename or 'A file'}: {error.strerror}.", returncode=2) from error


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


def is_behind(alias: str = "default", what: str = "database") -> bool:
    """Whether it holds data that this release has yet to migrate."""
    executor = MigrationExecutor(connections[alias])
    applied = executor.loader.applied_migrations
    if any(each not in executor.loader.disk_migrations for each in applied):
        raise CommandError(f"The {what} is from a newer Pointwright. Upgrade this one first.", returncode=2)
    return bool(applied and executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
            cursor.execute("RESET lock_timeout")


def migrate() -> None:
    from config import backups

    with _alone():
        if is_behind() and connection.vendor == "sqlite":
            logger.info("Backed up to %s before upgrading.", backups.make(backups.new_path("before-upgrade")))
        call_command("migrate", interactive=False, verbosity=0)
    if file := sqlite_file():
        with suppress(OSError):  # Another user's file is theirs to guard.
            file.chmod(0o600)
    use_stored_key()
    review.record_old_figures()


def use_stored_key() -> None:
    """The data folder's key is only the first candidate."""
    key, _ = SigningKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
    settings.SECRET_KEY = key.value
