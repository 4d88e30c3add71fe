"""A backup is a SQLite file whichever database it is of, so restoring one also moves between the two."""

import os
import re
import secrets
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from characters.core.db.locks import consistent_read
from config import data_folder, environment

FILE = "backup"  # The name of the connection to one.
ROWS_AT_ONCE = 500


def new_path(label: str = "pointwright") -> Path:
    (folder := data_folder.path() / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.sqlite3"


def delete_older(newest: Path, keep: int) -> None:
    """Only those that `backup` named: not one from before an upgrade, nor anything else in the folder."""
    ours = re.compile(r"pointwright-\d{8}-\d{6}-[0-9a-f]{4}\.sqlite3")
    others = sorted(each for each in newest.parent.iterdir() if ours.fullmatch(each.name) and each != newest)
    for old in others[::-1][keep - 1 :]:
        old.unlink()


@contextmanager
def connected(path: Path) -> Iterator[None]:
    scratch = environment.sqlite(path) | {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    connections.settings[FILE] = connections.configure_settings({"default": scratch})["default"]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _make_the_same_tables() -> Apps:
    """Runs on the backup those migrations that the database has had, and returns the models of that time."""
    applied = MigrationExecutor(connection).loader.applied_migrations
    executor = MigrationExecutor(connections[FILE])
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(each, backwards) for each, backwards in everything if (each.app_label, each.name) in applied]
    return executor.migrate([], plan).apps


def _flush(path: Path) -> None:
    """Returns once a file, or the names in a folder, would outlast a power cut."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # A network drive has only fsync.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def make(path: Path) -> Path:
    """One moment's state, while others go on writing. The file appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pointwright-") as folder:
        (partial := Path(folder) / "partial").touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(partial)])
        else:
            with connected(partial), consistent_read():
                copy_rows("default", FILE, _make_the_same_tables())
        _flush(partial)
        partial.rename(path)
    _flush(path.parent)  # Older backups may be deleted next.
    return path


def is_sound(path: Path, must_answer: str = "SELECT 1") -> bool:
    try:
        with closing(sqlite3.connect(path)) as file:
            file.execute(must_answer)
            return file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
            return False
        raise OSError(0, str(error), str(path)) from error  # Locked or unreadable is not damaged.


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """Connects to a checked copy, which can be migrated without touching the backup."""
    path.open("rb").close()
    with tempfile.TemporaryDirectory(dir=data_folder.path(), prefix=".restoring-") as folder:
        copy = Path(folder) / "copy"
        # A database that was copied by hand may have its last changes in a log beside it.
        for suffix in ("", "-wal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copyfile(part, f"{copy}{suffix}")
        if not is_sound(copy, "SELECT count(*) FROM characters_character"):
            raise CommandError(f"{path} is not a Pointwright backup, or is damaged.", returncode=2)
        with connected(copy):
            yield


def copy_rows(source: str, target: str, schema: Apps = apps) -> None:
    """Replaces all that `target` holds, in one transaction. Both must have the tables of `schema`."""
    database = connections[target]
    models = schema.get_models(include_auto_created=True)
    quote = database.ops.quote_name
    tables = {model._meta.db_table: model for model in models}
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        for table, model in tables.items():
            fields = model._meta.concrete_fields
            columns = ", ".join(quote(str(each.column)) for each in fields)
            places = ", ".join(["%s"] * len(fields))
            rows = model._base_manager.using(source).order_by().values_list().iterator(ROWS_AT_ONCE)
            # Not bulk_create, which would stamp each user with today's date.
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                prepared = [
                    [
                        field.get_db_prep_save(value, database)
                        for field, value in zip(fields, row, strict=True)
                    ]
                    for row in batch
                ]
                cursor.executemany(f"INSERT INTO {quote(table)} ({columns}) VALUES ({places})", prepared)
        for statement in database.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
