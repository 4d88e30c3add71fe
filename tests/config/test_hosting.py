"""A host's settings, on the real server."""

import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from config import environment
from tests.scenario import EXAMPLES
from tests.server import POINTWRIGHT, Connection, run, serving

pytestmark = pytest.mark.slow

PUBLIC = {"POINTWRIGHT_URL": "https://Club.example.org/"}
LIVE = {"HX-Request": "true"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("POINTWRIGHT_URL", "club.example.org"),
        ("POINTWRIGHT_URL", "https://example.org/club"),
        ("POINTWRIGHT_URL", "https://*.example.org"),
        ("POINTWRIGHT_URL", "https://example.org:hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@db/name"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/name"),
        ("DATABASE_URL", "hunter2"),
        ("POINTWRIGHT_MAIL", "smtp://me:hunter2@mail.example.org"),
        ("POINTWRIGHT_SIGNUP", "closed"),
        ("POINTWRIGHT_PROXIES", "0"),
    ],
)
def test_a_malformed_setting_stops_the_start_with_its_name(tmp_path, name, value):
    stopped = run(tmp_path, "serve", "--port", "0", **{name: value})
    assert (stopped.returncode, stopped.stderr.split()[0], stopped.stderr.count("\n")) == (2, name, 1)
    assert "hunter2" not in stopped.stderr


def test_validate_ignores_a_hosts_settings(tmp_path):
    assert (
        run(tmp_path, "validate", EXAMPLES / "fighter.json", DATABASE_URL="mysql://elsewhere").returncode == 0
    )


def test_a_password_for_mail_needs_an_encrypted_line(monkeypatch):
    monkeypatch.setenv("POINTWRIGHT_MAIL", "smtp://me%40club:p%2Fw@mail.example.org")
    mail = environment.mail(environment.PublicUrl("https", "club.example.org", "club.example.org"))
    assert mail == ("mail.example.org", 587, "me@club", "p/w", False, True, "pointwright@club.example.org")


def test_the_public_url_is_all_that_a_deployment_needs(tmp_path):
    assert run(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **PUBLIC).returncode == 0
    assert run(tmp_path, "check", "--deploy", "--fail-level", "WARNING").returncode == 1
    with serving(POINTWRIGHT, tmp_path, **PUBLIC) as server:
        visitor = Connection(server, headers={"Origin": "https://club.example.org"})
        visitor.starts()
        assert visitor.cookie("sessionid")["secure"]
        page = visitor.get("/account/")
        assert 'value="https://club.example.org/account/recover/' in page.text
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        plain = visitor.get("/rules/", {"Host": "club.example.org", "X-Forwarded-Proto": "http"})
        assert (plain.status, plain.headers["Location"]) == (301, "https://club.example.org/rules/")
        assert visitor.get("/rules/", {"Host": "elsewhere.invalid"}).status == 400
        assert visitor.post("/campaigns/", {}, {"Origin": "https://elsewhere.invalid"}).status == 403
        assert visitor.get("/health/", {"Host": "10.0.0.7", "X-Forwarded-Proto": "http"}).text == "ok\n"


def test_pages_are_compressed_guarded_and_logged_without_their_secrets(tmp_path):
    with (
        (tmp_path / "log").open("w") as log,
        serving(POINTWRIGHT, tmp_path, log=log, POINTWRIGHT_LOG="requests") as server,
    ):
        visitor = Connection(server)
        page = visitor.get("/")
        assert page.headers["Content-Encoding"] == "gzip"
        policy = page.headers["Content-Security-Policy"]
        assert set(re.findall(r"(?<= )[^ ;]+(?=;|$)", policy)) == {"'none'", "'self'"}
        for url in set(re.findall(r'"(/static/[^"]+)"', page.text)):
            file = visitor.get(url)
            assert ("?v=" in url, file.headers["Content-Encoding"]) == (True, "gzip")
            assert "max-age=31536000" in file.headers["Cache-Control"]
        visitor.get("/shared/sheet/SECRET/")
    logged = (tmp_path / "log").read_text()
    assert re.search(r"INFO 127.0.0.1 GET /shared/sheet/<slug:token>/ 404 \d+ ms", logged)
    assert "SECRET" not in logged


def test_one_flag_serves_a_home_network_and_prints_the_address(tmp_path):
    with serving(POINTWRIGHT, tmp_path, "--lan") as server:
        host = re.fullmatch(r"On this network, open http://(.*)/\n", server.stdout.readline())[1]
        assert Connection(server).get("/", {"Host": host}).status == 200


@pytest.mark.skipif(
    "DATABASE_URL" not in os.environ, reason="Only PostgreSQL is shared: see `make test-postgres`."
)
def test_processes_that_start_together_share_everything(tmp_path, empty_database):
    settings = empty_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        starts = (serving(POINTWRIGHT, tmp_path / name, **settings) for name in ("one", "other"))
        one, other = pool.map(stack.enter_context, starts)
        player = Connection(one)
        slug, elsewhere = player.starts(), Connection(other, like=player)
        assert elsewhere.post(f"/mastery/{slug}/build/1/point/", {"add": "Swords"}, LIVE).status == 200
        assert "Remove the point in Swords" in player.get(f"/mastery/{slug}/build/1/").text


def test_a_database_that_is_locked_or_gone_saves_nothing_and_says_so(tmp_path):
    with serving(POINTWRIGHT, tmp_path) as server:
        player, file = Connection(server), tmp_path / "pointwright.sqlite3"
        url = f"/mastery/{player.starts()}/build/1/point/"

        def refusal():
            answer = player.post(url, {"add": "Swords"}, LIVE)
            assert answer.status == 503
            return answer.text

        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "database is busy. Your change was not saved." in refusal()
        file.rename(tmp_path / "away")
        assert "database cannot be reached. Your change was not saved." in refusal()
        assert player.get("/health/").status == 503
        (tmp_path / "away").rename(file)
        assert "Swords reached Untrained" in player.post(url, {"add": "Swords"}, LIVE).text
