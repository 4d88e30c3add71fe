"""Approvals that release 0.2 stored as a revision and a hash, after the migration that gives them figures."""

import sqlite3
from contextlib import closing

import pytest

from tests.releases import write_database
from tests.server import run

pytestmark = pytest.mark.slow

# These cover all three games. Ruled was approved too, but a house rule has changed its sheet since.
STANDING = {"Brannoc", "Maren", "Éowyn", "Calm", "Cursed"}
OTHER_REVISIONS = "UPDATE rules_rulebook SET revision = 'other';"
OTHER_HASHES = "UPDATE characters_seat SET approved_sheet = 'other';"
NO_CLASS = "DELETE FROM rules_characterclass;"


@pytest.mark.parametrize(
    ("release", "change", "standing"),
    [
        pytest.param("0.2", OTHER_REVISIONS, STANDING, id="by the hash"),
        pytest.param("0.2", OTHER_HASHES, {"Maren", "Éowyn"}, id="by the revision"),
        pytest.param("0.2", OTHER_REVISIONS + OTHER_HASHES, set(), id="by neither"),
        pytest.param("0.2", "UPDATE characters_character SET seat_id = NULL", STANDING, id="after leaving"),
        pytest.param("0.2", NO_CLASS, STANDING - {"Calm"}, id="with its class gone"),
        pytest.param("0.3", "", {*STANDING, "Ysolde", "Aldith", "Berin", "Cerys"}, id="through 0.3"),
    ],
)
def test_only_an_approval_that_stood_gets_figures(tmp_path, release, change, standing):
    write_database(release, folder := tmp_path / "data")
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as database:
        database.executescript(change)
        migrated = run(folder, "migrate")
        assert migrated.returncode == 0, migrated.stderr
        rows = database.execute(
            """SELECT name FROM characters_character AS c JOIN characters_seat ON character_id = c.id
            WHERE approved_figures IS NOT NULL"""
        )
        assert {name for (name,) in rows} == standing
