"""What each release stored, from `tests/released/`."""

import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import psycopg

from tests.server import run

RELEASED = Path(__file__).parent / "released"


def write_database(release, folder):
    """A data folder as that release left it. Its database is also what its `backup` wrote."""
    folder.mkdir()
    (folder / "secret_key").write_text("the key of a test database, and of nothing else")
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as database:
        database.executescript((RELEASED / f"{release}.sql").read_text("utf-8"))


def copy_to_postgresql(folder, settings):
    """Fills an empty PostgreSQL database with that folder's tables and rows, and upgrades nothing."""
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as old:
        for app, last in old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app"):
            migrated = run(folder, "migrate", app, last, **settings)
            assert migrated.returncode == 0, migrated.stderr
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        tables = [name for (name,) in old.execute(listing)]
        with psycopg.connect(settings["DATABASE_URL"]) as new, new.cursor() as cursor:
            cursor.execute("SET TIME ZONE 'UTC'")
            cursor.execute(f"TRUNCATE {', '.join(tables)} CASCADE")
            for table in tables:
                rows = old.execute(f"SELECT * FROM {table}")
                columns = [f'"{each[0]}"' for each in rows.description]
                with cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            for table, last in old.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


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


def as_a_creature(foe, *keys):
    """A quick foe of release 0.3, with each of its six figures where a stat block has it."""
    old = foe["stats"]
    stats = {
        "health": old["health"],
        "defense": old["defense"],
        "trial": old["resist"],
        "attacks": [{"dice": old["attack"], "damage": old["hit_type"]}],
        "resistances": {"Cutting": old["resistance"], "Puncturing": old["resistance"]},
    }
    return {key: foe[key] for key in ("name", "play", *keys)} | {"stats": stats}


def assert_same_campaign(downloaded, released):
    """Compares a campaign's zip with a released one, except the ids and players that an upload changes."""
    with ZipFile(io.BytesIO(downloaded)) as ours, ZipFile(released) as theirs:
        [now], [then] = (json.loads(each.read("pointwright.json"))["campaigns"] for each in (ours, theirs))
        del then["id"]
        rounds_ended = set()  # Each one counted them. Now the campaign has the round.
        for character in then["characters"]:
            character.pop("player", None)
            file = json.loads(theirs.read(character["file"]))
            for adjustment in file.get("adjustments", []):
                del adjustment["award"]
            rounds_ended.add(file.get("play", {}).pop("round", 0))
            assert_holds(json.loads(ours.read(character["file"])), file)
        foes = then.pop("foes")
        rounds_ended |= {each["play"].pop("round", 0) for each in foes}
        assert now["fight"] == {"play": {"number": max(rounds_ended) + 1}}
        [kept] = now["encounters"]
        assert kept["name"] == "Kept for later"
        assert_holds(now["foes"], [as_a_creature(each, "hidden") for each in foes if not each["kept"]])
        assert not any("round" in each["play"] for each in kept["groups"])
        assert_holds(kept["groups"], [as_a_creature(each) for each in foes if each["kept"]])
        assert_holds(now, then)
