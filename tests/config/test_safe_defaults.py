"""What a host gets without asking for it."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import time
import tomllib
from contextlib import closing
from importlib.metadata import metadata
from pathlib import Path

import psycopg
import pytest
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from config import backups, data_folder, environment, network, running
from tests.config.test_serving import click_under_way
from tests.config.test_streams import a_table
from tests.releases import write_database
from tests.server import POINTWRIGHT, Connection, run, serving, workers_of

ROOT = Path(__file__).parents[2]


def test_every_setting_reaches_the_container():
    code = "".join(each.read_text("utf-8") for each in (ROOT / "config").glob("*.py"))
    passed = re.findall(r"(\w+): \$\{\1:-\}", (ROOT / "compose.yaml").read_text("utf-8"))
    assert set(passed) == set(re.findall(r'"(POINTWRIGHT_\w+)"', code)) - {"POINTWRIGHT_DATA"}


def test_the_image_has_the_oldest_python_and_django_supports_the_newest():
    admitted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    oldest, too_new = re.fullmatch(r">=3\.(\d+),<3\.(\d+)", admitted).groups()
    assert f"FROM python:3.{oldest}-" in (ROOT / "Dockerfile").read_text("utf-8")
    assert f"Programming Language :: Python :: 3.{int(too_new) - 1}" in metadata("django").get_all(
        "Classifier"
    )


def test_sqlite_flushes_each_commit_whatever_its_build_would_do(tmp_path):
    with closing(sqlite3.connect(tmp_path / "file")) as file:
        file.execute("PRAGMA synchronous=OFF")
        file.executescript(environment.sqlite("")["OPTIONS"]["init_command"])
        assert file.execute("SELECT * FROM pragma_synchronous, pragma_fullfsync").fetchall() == [(2, 1)]


@pytest.mark.django_db(transaction=True)
def test_old_backups_go_only_once_the_new_one_is_on_the_disk(tmp_path, monkeypatch, command):
    if connection.vendor != "sqlite":
        pytest.skip("A test may not open the second connection that PostgreSQL's backup needs.")
    monkeypatch.setenv("POINTWRIGHT_DATA", str(tmp_path))
    (old := backups.new_path()).touch()
    flushed = {}
    monkeypatch.setattr(os, "fsync", lambda file: flushed.update({os.fstat(file).st_ino: old.exists()}))
    new = Path(command("backup", "--keep", 1).out.strip())
    assert flushed == {new.stat().st_ino: True, new.parent.stat().st_ino: True}
    assert not old.exists()


def test_health_fails_when_code_and_schema_differ(db, client):
    recorder = MigrationRecorder(connections["default"])
    assert client.get("/health/").status_code == 200
    recorder.record_applied("rules", "9999_later")
    assert client.get("/health/").status_code == 503
    recorder.record_unapplied("rules", "9999_later")
    recorder.record_unapplied("accounts", "0001_initial")
    assert "another release" in client.get("/health/").text


@pytest.mark.slow
def test_nothing_migrates_under_a_running_server(tmp_path):
    write_database("0.3", folder := tmp_path / "data")
    with closing(sqlite3.connect(folder / data_folder.DATABASE)) as older_server:
        older_server.execute("PRAGMA journal_mode=WAL")
        before = list(older_server.iterdump())
        for arguments in (("serve", "--port", 0), ("invite",), ("demo",), ("migrate",)):
            refused = run(folder, *arguments)
            assert (refused.returncode, "Stop that one first" in refused.stderr) == (2, True)
        assert list(older_server.iterdump()) == before


@pytest.mark.slow
def test_a_server_that_cannot_have_its_port_migrates_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in run(tmp_path, "serve", "--port", taken.getsockname()[1]).stderr
    assert not (tmp_path / data_folder.DATABASE).exists()


@pytest.mark.slow
def test_closing_the_terminal_finishes_a_click_and_leaves_everything_in_the_file(tmp_path):
    hears_of_it = ["env", "--default-signal=HUP"]  # The tests themselves may be running under `nohup`.
    with (
        serving([*hears_of_it, *POINTWRIGHT], tmp_path) as server,
        closing(sqlite3.connect(tmp_path / data_folder.DATABASE, isolation_level=None)) as file,
    ):
        slug = (player := Connection(server)).starts()
        file.execute("BEGIN IMMEDIATE")
        with click_under_way(server, player, slug) as click:
            for each in (*workers_of(server), server.pid):
                os.kill(each, signal.SIGHUP)
            time.sleep(0.3)  # A server that did not wait for the click would have stopped by now.
            file.execute("COMMIT")
            assert (click.recv(12), server.wait()) == (b"HTTP/1.1 302", 0)
        copy = shutil.copy(tmp_path / data_folder.DATABASE, tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as file:
        assert file.execute("SELECT count(*) FROM mastery_masteryinvestment").fetchall() == [(1,)]


@pytest.mark.slow
def test_links_use_the_address_at_which_a_container_was_reached(tmp_path):
    with serving(POINTWRIGHT, tmp_path, "--host", "0.0.0.0") as server:
        table, site = a_table(server), f"http://127.0.0.1:{server.port}"
        assert f'value="{site}/join/' in table.gm.get(table.campaign + "people/").text
        assert run(tmp_path, "resetlink", "keeper").stdout.startswith(f"{site}/account/")


def test_links_follow_a_laptop_to_its_new_address(gm, campaign, settings, monkeypatch, tmp_path, command):
    monkeypatch.setenv("POINTWRIGHT_DATA", str(tmp_path))
    settings.LAN_PORT = 8123
    with running.noted(running.Server("http://127.0.0.1:8123", 8123, connection.vendor)):
        for now in ("192.168.1.9", "10.0.0.4"):
            monkeypatch.setattr(network, "network_address", lambda host, now=now: now)
            page = gm.client.get(f"/campaigns/{campaign.slug}/people/", headers={"Host": "localhost"})
            assert f"http://{now}:8123/join/" in page.text
            assert command("invite").out.startswith(f"http://{now}:8123/")


@pytest.mark.slow
def test_a_command_does_not_use_the_sqlite_file_of_a_server_that_has_moved(tmp_path, monkeypatch):
    write_database("0.3", folder := tmp_path / "data")
    monkeypatch.setenv("POINTWRIGHT_DATA", str(folder))
    with running.noted(running.Server("http://127.0.0.1:8000", None, "postgresql")):
        assert "The server has a DATABASE_URL" in run(folder, "backup").stderr


def test_a_new_database_that_cannot_hold_every_name_is_refused(tmp_path, empty_database):
    if not (settings := empty_database()):
        pytest.skip("See `make test-postgres`.")
    name = settings["DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        server.execute(f"DROP DATABASE {name}")
        server.execute(f"CREATE DATABASE {name} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    assert "encoding is LATIN1" in run(tmp_path, "demo", **settings).stderr
