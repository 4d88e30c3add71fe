"""The real commands, in processes of their own."""

import json
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.config.released_fight import assert_the_fight_goes_on
from tests.factories import PASSWORD
from tests.releases import RELEASED, assert_holds, copy_to_postgresql, known_of, write_database
from tests.server import POINTWRIGHT, Connection, run, serving
from tests.visitor import hidden, text_of

pytestmark = pytest.mark.slow

LIVE = {"HX-Request": "true"}


every_release = pytest.mark.parametrize(
    "released", sorted(path.stem for path in RELEASED.glob("*.sql")), indirect=True
)


@pytest.fixture
def released(request, tmp_path):
    """A data folder as a release wrote it, and what the release itself made of it."""
    release, folder = getattr(request, "param", "0.2"), tmp_path / "released"
    write_database(release, folder)
    return folder, known_of(release)


def assert_whole(server, known):
    guest, gm = Connection(server), Connection(server)
    guest.cookies["sessionid"] = known["session"]
    for slug, file in known["files"].items():
        assert_holds(json.loads(guest.get(f"/characters/{slug}/download/").text), file)
        assert 'class="total"' in guest.get(f"/characters/{slug}/rolls/").text
    fighter = next(iter(known["files"]))
    step = re.search(r'name="step"\s+value="(\d+)"', guest.get(f"/characters/{fighter}/history/").text)[1]
    guest.post(f"/characters/{fighter}/undo/", {"request_id": "new", "step": step})
    assert "Undone: Added a point to Żeglarstwo" in guest.get(f"/characters/{fighter}/history/").text
    gm.get("/account/sign-in/")
    gm.post("/account/sign-in/", {"username": "keeper", "password": PASSWORD})
    assert "Changed since approval" in gm.get(f"/campaigns/{known['campaign']}/").text
    for step, file in known.get("steps", {}).items():
        guest.post(f"/characters/{fighter}/history/{step}/", {})
        assert_holds(json.loads(guest.get(f"/characters/{fighter}/download/").text), file)
    for path, words in known.get("pages", {}).items():
        assert words in gm.get(path).text
    if "fight" in known:
        assert_the_fight_goes_on(server, known["fight"])
    assert guest.starts()  # New rows find free ids.


@every_release
def test_serve_backs_up_a_released_database_and_opens_it_whole(released):
    folder, known = released

    def migrations(path):
        with closing(sqlite3.connect(path)) as file:
            return file.execute("SELECT count(*) FROM django_migrations").fetchone()[0]

    applied = migrations(database := folder / "pointwright.sqlite3")
    with serving(POINTWRIGHT, folder) as server:
        assert_whole(server, known)
    with serving(POINTWRIGHT, folder):
        backups = [migrations(each) for each in folder.glob("backups/*")]
    assert backups == [applied] * (migrations(database) > applied)


@every_release
def test_a_backup_moves_to_another_server_and_back_with_everyone_signed_in(
    released, tmp_path, empty_database
):
    (folder, known), there = released, empty_database()
    assert run(folder, "invite").returncode == 0  # Any command of this release upgrades it.
    assert run(folder, "backup", tmp_path / "first").returncode == 0
    assert "Restored" in run(tmp_path / "there", "restore", tmp_path / "first", **there).stdout
    assert run(tmp_path / "there", "backup", tmp_path / "second", **there).returncode == 0
    assert run(tmp_path / "back", "restore", tmp_path / "second").returncode == 0
    for place, settings in (("there", there), ("back", {})):
        with serving(POINTWRIGHT, tmp_path / place, **settings) as server:
            assert_whole(server, known)


@every_release
def test_a_released_database_is_upgraded_in_postgresql(released, tmp_path, empty_database):
    """A restore migrates the backup in SQLite, so only this runs the migrations on PostgreSQL's rows."""
    if not (settings := empty_database()):
        pytest.skip("See `make test-postgres`.")
    folder, known = released
    copy_to_postgresql(folder, settings)
    with serving(POINTWRIGHT, folder, **settings) as server:
        assert_whole(server, known)


@every_release
def test_an_older_backup_is_restored_whole_with_todays_official_rules(released, tmp_path, empty_database):
    settings, backup = empty_database(), released[0] / "pointwright.sqlite3"
    with closing(sqlite3.connect(backup)) as old:
        has_key = old.execute("SELECT 1 FROM sqlite_master WHERE name = 'add_signingkey'").fetchone()
    if not has_key:  # Release 0.1 kept its signing key only in a file, and its sign-ins need that.
        (tmp_path / "data").mkdir()
        shutil.copy(released[0] / "secret_key", tmp_path / "data")
    assert run(tmp_path / "data", "restore", backup, **settings).returncode == 0
    compare = """from rules.store import STORES, official_rulebook, rulebook
for game, store in STORES.items():
    rows = rulebook(game, official_rulebook(game), None)
    print(repr(rows) == repr(store.homebrew.official()), rows is not store.homebrew.official())"""
    compared = run(tmp_path / "data", "shell", "--no-imports", "-c", compare, **settings)
    assert compared.stdout.split() == ["True"] * 6
    with serving(POINTWRIGHT, tmp_path / "data", **settings) as server:
        assert_whole(server, released[1])


def test_a_backup_made_during_clicks_is_one_moment(tmp_path, empty_database):
    settings, backup = empty_database(), tmp_path / "backup"
    with serving(POINTWRIGHT, tmp_path / "data", **settings) as server, ThreadPoolExecutor() as pool:
        player = Connection(server)
        slug, clicks = player.starts(), 0
        backing_up = pool.submit(run, tmp_path / "data", "backup", backup, **settings)
        while not backing_up.done():
            click = {"remove" if clicks % 2 else "add": "Swords"}
            assert player.post(f"/mastery/{slug}/build/1/point/", click, LIVE).status == 200
            clicks += 1
    assert backing_up.result().returncode == 0
    assert backup.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(backup)) as file:
        [(steps, newest, cursor, points)] = file.execute(
            """SELECT count(*), max(id), (SELECT cursor_id FROM characters_character),
               (SELECT count(*) FROM mastery_masteryinvestment) FROM characters_snapshot"""
        )
    assert (cursor, points) == (newest, (steps - 1) % 2)
    assert 1 < steps <= clicks + 1


def test_restore_loses_nothing_by_mistake(released, tmp_path):
    folder, backup = released[0], tmp_path / "backup"
    run(folder, "backup", backup)
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:100_000])
    (tmp_path / "newer").write_bytes(backup.read_bytes())
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('rules', '9999', '2030-01-01')"
        )
    for arguments, cause in (
        (("backup", backup), "is there already"),
        (("restore", tmp_path / "none"), "No such file"),
        (("restore", tmp_path / "cut", "--replace"), "is damaged"),
        (("restore", tmp_path / "newer", "--replace"), "from a newer Pointwright"),
        (("restore", backup), "The database has 3 users. To replace them, add --replace."),
    ):
        refused = run(folder, *arguments)
        assert (refused.returncode, cause in refused.stderr, "Traceback" in refused.stderr) == (
            2,
            True,
            False,
        )
    assert "What was there is now in" in run(folder, "restore", backup, "--replace").stdout
    with serving(POINTWRIGHT, folder) as server:
        assert_whole(server, released[1])


def test_restore_waits_for_the_server_to_stop(released, tmp_path, empty_database):
    settings, backup = empty_database(), released[0] / "pointwright.sqlite3"
    with serving(POINTWRIGHT, tmp_path / "data", **settings):
        assert "Stop it first" in run(tmp_path / "data", "restore", backup, **settings).stderr
    assert "Restored 11 characters" in run(tmp_path / "data", "restore", backup, **settings).stdout
    with serving(POINTWRIGHT, tmp_path / "data", **settings) as server:
        assert_whole(server, released[1])


def test_restore_sets_a_damaged_database_aside(released, tmp_path):
    (folder, known), backup = released, tmp_path / "backup"
    run(folder, "backup", backup)
    (folder / "pointwright.sqlite3").write_bytes(backup.read_bytes()[:100_000])
    assert "is damaged. To set it aside" in run(folder, "restore", backup).stderr
    assert run(folder, "restore", backup, "--replace").returncode == 0
    assert [each.stat().st_size for each in (folder / "backups").glob("damaged*3")] == [100_000]
    assert (folder / "pointwright.sqlite3").stat().st_mode & 0o077 == 0
    with serving(POINTWRIGHT, folder) as server:
        assert_whole(server, known)


@pytest.mark.parametrize("command", ["backup", "invite"])
def test_a_command_without_the_servers_settings_makes_no_database(tmp_path, command):
    assert "Are the settings those of the server?" in run(tmp_path, command).stderr
    assert not (tmp_path / "pointwright.sqlite3").exists()


def signed_in(server, username):
    connection = Connection(server)
    connection.get("/account/sign-in/")
    connection.post("/account/sign-in/", {"username": username, "password": PASSWORD})
    return connection


def test_the_reviews_and_homebrew_of_release_0_2_mean_what_they_meant(released):
    folder, known = released
    with closing(sqlite3.connect(folder / "pointwright.sqlite3")) as old:
        slugs = dict(old.execute("SELECT name, slug FROM characters_character"))
        tables = dict(old.execute("SELECT name, slug FROM characters_campaign"))
    road, marsh = (f"/campaigns/{tables[name]}/" for name in ("The Sunken Road", "The Salt Marsh"))
    with serving(POINTWRIGHT, folder) as server:
        gm, pia, reviews = signed_in(server, "keeper"), signed_in(server, "pia"), {}
        for table in tables.values():
            gm.post(f"/campaigns/{table}/share/", {"link": "make"})
            link = re.search(r"/shared/roster/\w+", gm.get(f"/campaigns/{table}/sharing/").text)[0]
            reviews |= {
                each["name"]: each["review"] for each in json.loads(gm.get(f"{link}.json").text)["characters"]
            }
        assert reviews | {"The Fen Witch": "unreviewed"} == known["reviews"]

        party = text_of(gm.get(f"{road}review/"))
        assert "Removed a GM’s adjustment −1 skill point at level 2 (Curse)" in party
        assert not re.search("Gave themselves|Brought an award|clashes", party)
        assert re.search(r"Foes .*The Fen Witch \w+ \d+ · hidden", text_of(gm.get(f"{road}table/")))
        assert "Fen Witch" not in text_of(pia.get(f"{road}table/"))
        assert "Level 4: Éowyn" in text_of(gm.get(f"/campaigns/{tables['The Old Keep']}/give/"))
        assert "Spend your points</textarea>" in gm.get(f"{road}characters/{slugs['Asked']}/").text

        question = gm.post(f"{road}rules/", {"max_level": 1})
        gm.post(f"{road}rules/", {"max_level": 1, "agreed": hidden(question, "agreed")})
        assert "Rules changed since approval" in gm.get(f"{road}characters/{slugs['Calm']}/").text

        # Both campaigns made an entry under one key, and the marsh has renamed its own.
        pia.post(f"{marsh}bring/", {"character": slugs["Wanderer"]})
        file = json.loads(pia.get(f"/characters/{slugs['Wanderer']}/download/").text)
        assert file["investments"] == {"1": ["Żeglarstwo"]}
        assert "clashes with the campaign’s Żeglarstwo" in text_of(gm.get(f"{marsh}review/"))
