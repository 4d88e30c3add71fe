"""What each release stored, from `tests/released/`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASED = Path(__file__).parent / "released"


def write_database(release, folder):
    """A data folder as that release left it. Its database is also what its `backup` wrote."""
    folder.mkdir()
    (folder / "secret_key").write_text("the key of a test database, and of nothing else")
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as database:
        database.executescript((RELEASED / f"{release}.sql").read_text("utf-8"))


def known_of(release):
    return json.loads((RELEASED / f"{release}.json").read_text("utf-8"))


def assert_holds(file, released):
    """A later release may add keys to a file, and may change nothing."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(file[key], value)
    elif isinstance(released, list):
        for ours, theirs in zip(file, released, strict=True):
            assert_holds(ours, theirs)
    else:
        assert file == released
