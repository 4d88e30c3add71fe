"""What a host's machine may be like, each simulated on the real commands."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import psycopg
import pytest
import segno

from config import data_folder
from config.proxy import _could_be_the_proxy
from tests.factories import PASSWORD
from tests.ports import free_port
from tests.releases import write_database
from tests.server import POINTWRIGHT, Connection, after, environment_for, run, serving

pytestmark = pytest.mark.slow
on_postgres = pytest.mark.skipif("DATABASE_URL" not in os.environ, reason="See `make test-postgres`.")


def stopped_while_migrating(how):
    """Between a migration and its record, where Django leaves a gap."""
    return after(f"""
import os
from django.db.migrations.recorder import MigrationRecorder
record = MigrationRecorder.record_applied
def stopping(self, app, name):
    if app == "characters":
        os.kill(os.getpid(), {how})
    record(self, app, name)
MigrationRecorder.record_applied = stopping""")


def start(command, folder, *arguments):
    return subprocess.run(
        [*command, *arguments], env=environment_for(folder), capture_output=True, text=True, timeout=60
    )


def test_a_first_start_that_was_killed_recovers(tmp_path):
    assert start(stopped_while_migrating(signal.SIGKILL), tmp_path, "serve").returncode == -signal.SIGKILL
    with serving(POINTWRIGHT, tmp_path) as server:
        assert Connection(server).starts()


def test_a_stopped_upgrade_changes_nothing_and_leaves_no_backup(tmp_path):
    write_database("0.2", folder := tmp_path / "data")

    def contents():
        with closing(sqlite3.connect(folder / data_folder.DATABASE)) as file:
            return list(file.iterdump())

    before, stopped = contents(), start(stopped_while_migrating(signal.SIGTERM), folder, "serve")
    assert (stopped.stderr, contents() == before, list((folder / "backups").iterdir())) == ("", True, [])


def test_two_first_starts_at_once_both_serve(tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        one, other = pool.map(stack.enter_context, [serving(POINTWRIGHT, tmp_path / "new") for _ in range(2)])
        slug = (player := Connection(one)).starts()
        assert Connection(other, like=player).get(f"/mastery/{slug}/sheet/").status == 200


def test_too_old_a_sqlite_is_refused_by_name(tmp_path):
    refused = start(after("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)"), tmp_path, "serve")
    assert (refused.returncode, "has SQLite 3.34.1, and 3.35 is needed" in refused.stderr) == (2, True)


def test_a_narrow_code_page_changes_no_answer(tmp_path):
    (party := tmp_path / "party.csv").write_text("Name,Class,Level\nŁucja,Orc,1", "utf-8")
    answer = run(tmp_path, "validate", party, PYTHONIOENCODING="cp1252")
    assert (answer.returncode, "\\u0141ucja, Orc 1: legal" in answer.stdout) == (0, True)


def test_connections_stay_within_the_systems_limit(tmp_path):
    command = after("import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))")
    with (tmp_path / "log").open("w") as log, serving(command, tmp_path, log=log) as server:
        player = Connection(server)
        player.get("/")
        with ExitStack() as crowd:
            for _ in range(300):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert player.get(f"/mastery/{player.starts()}/sheet/").status == 200
        assert Connection(server).get("/health/").status == 200
    assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("peer", "is_believed"), [("100.64.0.7", True), ("10.0.0.7", True), ("8.8.8.8", False)]
)
def test_a_proxy_may_be_on_any_network_but_the_internet(peer, is_believed):
    assert _could_be_the_proxy(peer, "https") == is_believed


def test_the_address_that_is_printed_is_one_that_is_listened_on(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6.")
    command = [*POINTWRIGHT, "serve", "--host", "::", "--port", "0"]
    with subprocess.Popen(
        command, env=environment_for(tmp_path), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = urlsplit(re.search(r"http\S+", server.stdout.readline())[0])
            socket.create_connection((url.hostname, url.port)).close()
        finally:
            server.terminate()


def test_on_windows_the_data_is_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("POINTWRIGHT_DATA", raising=False)
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        folder = data_folder.path()
    assert folder == tmp_path / "Pointwright"


def test_the_table_gets_qr_codes_for_the_address_that_phones_can_open(tmp_path, capsys):
    with serving(POINTWRIGHT, tmp_path, "--lan", PYTHONIOENCODING="utf-8") as server:
        url = server.stdout.readline().split()[-1]
        segno.make_qr(url).terminal(compact=True)
        lines = capsys.readouterr().out.splitlines(keepends=True)
        assert [server.stdout.readline() for _ in lines] == lines
        gm = Connection(server)
        gm.get("/account/sign-up/")
        gm.post("/account/sign-up/", {"username": "keeper", "password1": PASSWORD, "password2": PASSWORD})
        page = gm.get(gm.post("/campaigns/", {"name": "Road", "game": "mastery"}).headers["Location"]).text
    invitation = re.search(r'readonly\s+value="([^"]+)"', page)[1]
    drawn = re.search(r' d="(M4[^"]+)"', segno.make_qr(invitation).svg_inline())[1]
    assert (invitation.startswith(url), drawn in page) == (True, True)


def test_a_backup_keeps_the_last_few_and_touches_nothing_else(tmp_path):
    write_database("0.2", folder := tmp_path / "data")
    (backups := folder / "backups").mkdir()
    old = [f"pointwright-2020010{day}-030000-abcd.sqlite3" for day in (1, 2, 3)]
    others = ["before-upgrade-20190101-030000-abcd.sqlite3", "pointwright-mine.sqlite3"]
    for name in old + others:
        (backups / name).touch()
    assert run(folder, "backup", "--keep", "0").returncode == 2
    new = run(folder, "backup", "--keep", "2").stdout.strip()
    assert sorted(backups.iterdir()) == sorted(backups / name for name in [*others, old[-1], new])


@on_postgres
@pytest.mark.parametrize(
    ("options", "timeout"), [("", "8s"), ("-c%20jit%3Doff", "8s"), ("-c%20lock_timeout%3D2s", "2s")]
)
def test_the_lock_timeout_holds_beside_a_urls_own_options(tmp_path, empty_database, options, timeout):
    ask = (
        "from django.db import connection as c; print(c.cursor().execute('SHOW lock_timeout').fetchone()[0])"
    )
    url = f"{empty_database()['DATABASE_URL']}?options={options}"
    assert run(tmp_path, "shell", "--no-imports", "-c", ask, DATABASE_URL=url).stdout.strip() == timeout


@on_postgres
def test_it_serves_and_backs_up_through_pgbouncer(tmp_path, empty_database):
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs PgBouncer.")
    direct = urlsplit(empty_database()["DATABASE_URL"])
    port = free_port()
    settings = f"""[databases]
* = host={direct.hostname} port={direct.port} user={direct.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
"""
    (file := tmp_path / "pgbouncer.ini").write_text(settings)
    url = f"postgres://{direct.username}@127.0.0.1:{port}{direct.path}"
    as_user = ["--user", "postgres"] * (os.geteuid() == 0)
    with subprocess.Popen([program, "--quiet", *as_user, file]) as pooler:
        try:
            for _ in range(100):
                with suppress(psycopg.OperationalError), psycopg.connect(url):
                    break
                time.sleep(0.1)
            with serving(POINTWRIGHT, tmp_path / "data", DATABASE_URL=url) as server:
                player = Connection(server)
                point = f"/mastery/{player.starts()}/build/1/point/"
                for how in ("add", "remove") * 3 + ("add",):
                    answer = player.post(point, {how: "Swords"}, {"HX-Request": "true"})
                assert "Swords reached Untrained" in answer.text
                with psycopg.connect(url) as pooled:
                    assert not pooled.execute("SELECT name FROM pg_prepared_statements").fetchall()
                assert "Backed up 1 character" in run(tmp_path / "data", "backup", DATABASE_URL=url).stderr
        finally:
            pooler.kill()
