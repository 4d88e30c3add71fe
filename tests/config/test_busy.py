"""A serving process waits for SQLite's write lock in many short tries."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config import busy
from config.environment import sqlite


@pytest.fixture
def writer(tmp_path, django_db_blocker):
    """Our connection, the statements that it has tried, and another connection that holds the lock."""
    ours, tries = ConnectionHandler({"default": sqlite(tmp_path / "db")})["default"], []
    with django_db_blocker.unblock(), closing(ours), closing(sqlite3.connect(tmp_path / "db")) as other:
        ours.cursor().execute("CREATE TABLE notes (text)")
        busy.wait_fairly(ours)
        ours.connection.set_trace_callback(tries.append)
        other.execute("BEGIN IMMEDIATE")
        yield ours, tries, other


def test_a_write_is_tried_until_the_lock_is_free_and_is_saved_once(writer):
    ours, tries, other = writer

    def frees_the_lock_at_the_third(execute, *statement):
        if len(tries) == 2:
            other.rollback()
        return execute(*statement)

    with ours.execute_wrapper(frees_the_lock_at_the_third):
        ours.cursor().execute("INSERT INTO notes VALUES ('mine')")
    assert len(tries) == 3
    assert other.execute("SELECT * FROM notes").fetchall() == [("mine",)]


def test_it_gives_up_at_the_limit_and_repeats_no_other_error(writer, monkeypatch):
    ours, tries, _ = writer
    with pytest.raises(OperationalError, match="overflow"):
        ours.cursor().execute("SELECT abs(-9223372036854775808)")
    assert len(tries) == 1
    monkeypatch.setattr(busy, "LOCK_SECONDS", 0)
    with pytest.raises(OperationalError, match="locked"):
        ours.cursor().execute("INSERT INTO notes VALUES ('mine')")
