"""What release 0.3 stored, and this one no longer would, is repaired by an upgrade and by a restore."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.releases import known_of, write_database
from tests.server import POINTWRIGHT, Connection, run, serving


@pytest.mark.parametrize("how", ["upgrade", "restore"])
def test_half_an_emoji_downloads_and_a_kept_session_stays_signed_in(how, tmp_path, empty_database):
    folder, known, settings = tmp_path / "released", known_of("0.3"), {}
    write_database("0.3", folder)
    fighter = next(iter(known["files"]))
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as database, database:
        play = json.dumps({"pinned": ["\ud83d", "🐉"]})
        [(owner,)] = database.execute(
            "UPDATE characters_character SET play = ? WHERE slug = ? RETURNING owner_id", [play, fighter]
        )
        database.execute(
            "UPDATE accounts_user SET password = '!replaced', kept_session = ? WHERE id = ?",
            [known["session"], owner],
        )
    if how == "restore":
        backup, folder, settings = folder / "pointwright.sqlite3", tmp_path / "there", empty_database()
        restored = run(folder, "restore", backup, **settings)
        assert restored.returncode == 0, restored.stderr
    with serving(POINTWRIGHT, folder, **settings) as server:
        guest = Connection(server)
        guest.cookies["sessionid"] = known["session"]
        file = json.loads(guest.get(f"/characters/{fighter}/download/").text)
    assert file["play"] == {"pinned": ["\ufffd", "🐉"]}
