"""The server's processes and threads."""

import asyncio
import io
import os
import shutil
import signal
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from config import data_folder, front
from tests.server import POINTWRIGHT, Connection, run, serving, workers_of

pytestmark = pytest.mark.slow


def eventually(holds):
    return any(holds() or time.sleep(0.05) for _ in range(1200))


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_workers_share_a_port_and_one_that_dies_is_replaced(tmp_path):
    with serving(POINTWRIGHT, tmp_path, "--workers", "2", "--lan") as server:
        slug = (player := Connection(server)).starts()
        lan = {"Host": f"192.168.1.9:{server.port}"}
        assert Connection(server).get("/", lan).status == 200
        tabs = [Connection(server, player) for _ in range(12)]
        assert {tab.get(f"/mastery/{slug}/sheet/").status for tab in tabs} == {200}
        *_, dying = had = workers_of(server)
        os.kill(dying, signal.SIGKILL)
        assert eventually(lambda: dying not in (now := workers_of(server)) and len(now) == len(had) == 2)
        server.kill()
        assert eventually(lambda: is_closed(server.port))


def test_a_port_that_is_taken_and_a_wrong_number_of_workers_are_refused(tmp_path):
    with serving(POINTWRIGHT, tmp_path) as server:
        second = run(tmp_path, "serve", "--port", server.port)
    assert (second.returncode, "Cannot listen" in second.stderr) == (2, True)
    assert "between 1 and 64" in run(tmp_path, "serve", "--workers", "0").stderr


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(POINTWRIGHT, tmp_path_factory.mktemp("data")) as running:
        yield running


def begun(server, length, body="", path="/characters/upload/", headers=""):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n{headers}Content-Length: {length}"
    line.sendall(f"{head}\r\n\r\n{body}".encode())
    return line


def form_headers(player):
    cookies = "; ".join(f"{name}={each.coded_value}" for name, each in player.cookies.items())
    headers = f"Cookie: {cookies}\r\nX-CSRFToken: {player.cookie('csrftoken').value}\r\n"
    return f"{headers}Content-Type: application/x-www-form-urlencoded\r\n"


def click_under_way(server, player, slug):
    """Returns its socket once the server has taken up the request, which it shows by asking for the body."""
    body, headers = b"add=Swords", f"{form_headers(player)}Expect: 100-continue\r\n"
    line = begun(server, len(body), path=f"/mastery/{slug}/build/1/point/", headers=headers)
    assert line.recv(99).startswith(b"HTTP/1.1 100")
    line.sendall(body)
    return line


def test_stalled_uploads_keep_no_one_waiting(server):
    with ExitStack() as stack:
        for _ in range(3 * front.CHANGE_THREADS):
            stack.enter_context(begun(server, 999, "a"))
        assert Connection(server).starts()


def test_an_upload_that_stays_stalled_is_given_up(monkeypatch):
    monkeypatch.setattr(front, "SILENCE_SECONDS", 0.01)
    place, sent = ("127.0.0.1", 1), []
    scope = {"method": "POST", "raw_path": b"/", "query_string": b"", "server": place, "client": place}

    async def send(message):
        sent.append(message)

    stalled = front.Front(None, None)(
        scope | {"headers": [(b"content-length", b"9")]}, asyncio.Event().wait, send
    )
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        pool.submit(asyncio.run, stalled).result()
    assert sent[0]["status"] == 408


@pytest.mark.parametrize(
    ("slow", "quick"),
    [({}, {"method": "POST"}), ({"raw_path": b"/a/odds/"}, {})],
    ids=["pages and a change", "simulations and a page"],
)
def test_a_crowd_of_slow_requests_keeps_no_other_kind_waiting(slow, quick):
    changed, place, pages_saw_it = threading.Event(), ("127.0.0.1", 1), []
    scope = {"raw_path": b"/", "query_string": b"", "server": place, "client": place, "headers": []}
    slow, quick = (scope | {"method": "GET"} | each for each in (slow, quick | {"query_string": b"quick"}))

    def application(environ, start_response):
        if environ["QUERY_STRING"] == "quick":
            changed.set()
        else:
            pages_saw_it.append(changed.wait(20))
        start_response("200 OK", [])
        return io.BytesIO()

    async def crowd():
        app, send = front.Front(application, None), asyncio.Queue().put
        await asyncio.gather(*(app(each, None, send) for each in [slow] * 20 + [quick]))

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        pool.submit(asyncio.run, crowd()).result()
    assert pages_saw_it == [True] * 20


def test_too_large_a_request_is_refused_before_it_is_sent(server):
    with begun(server, front.LARGEST_BODY + 1) as line:
        assert line.recv(99).startswith(b"HTTP/1.1 413")


def test_a_form_that_broke_off_is_not_carried_out(server):
    (player := Connection(server)).starts()
    for name, missing in (("Broken", 5), ("Whole", 0)):
        body = f"level=1&name={name}"
        with begun(server, len(body) + missing, body, "/mastery/new/orc/", form_headers(player)) as line:
            line.shutdown(socket.SHUT_WR) if missing else None
            line.recv(99)
    listed = player.get("/characters/").text
    assert ("Broken" in listed, "Whole" in listed) == (False, True)


def test_odd_paths_and_headers_get_an_answer(server):
    visitor = Connection(server)
    assert [visitor.get(path).status for path in ("/%ff/", "/caf%C3%A9/", "/?a=%ff")] == [404, 404, 200]
    sheet = f"/mastery/{visitor.starts()}/sheet/"
    ours = f"{visitor.cookie('sessionid').key}={visitor.cookie('sessionid').value}"
    assert visitor.get(sheet, {"User-Agent": "Caf\xe9", "Cookie": f"other=\xc3\xa9; {ours}"}).status == 200
    assert visitor.request("HEAD", "/").content == b""


def test_a_header_with_underscores_does_not_pass_for_the_proxys(tmp_path):
    settings = {"POINTWRIGHT_URL": "http://club.example.org", "POINTWRIGHT_LOG": "requests"}
    with (tmp_path / "log").open("w") as log, serving(POINTWRIGHT, tmp_path, log=log, **settings) as server:
        Connection(server).get("/", {"X-Forwarded-For": "203.0.113.5", "X_Forwarded_For": "203.0.113.9"})
        Connection(server).get("/", {"X_Forwarded_For": "203.0.113.9", "X-Forwarded-For": "203.0.113.5"})
    assert (tmp_path / "log").read_text().count("203.0.113.5 GET") == 2


def test_it_prunes_while_serving_and_finishes_a_request_when_stopped(tmp_path):
    with (
        serving(POINTWRIGHT, tmp_path) as server,
        closing(sqlite3.connect(tmp_path / data_folder.DATABASE, isolation_level=None)) as file,
    ):
        file.execute("INSERT INTO django_session VALUES ('old', '', '2020-01-01')")
        slug = (player := Connection(server)).starts()
        assert eventually(
            lambda: not file.execute("SELECT 1 FROM django_session WHERE session_key = 'old'").fetchall()
        )
        file.execute("BEGIN IMMEDIATE")
        with click_under_way(server, player, slug) as click:
            server.terminate()
            time.sleep(0.3)  # A server that did not wait for the click would have stopped by now.
            file.execute("COMMIT")
            assert (click.recv(12), server.wait()) == (b"HTTP/1.1 302", 0)


def test_once_it_has_stopped_the_database_file_alone_holds_everything(tmp_path):
    with (tmp_path / "log").open("w") as log, serving(POINTWRIGHT, tmp_path, log=log) as server:
        slug = Connection(server).starts()
    copy = shutil.copy(tmp_path / data_folder.DATABASE, tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as file:
        assert file.execute("SELECT slug FROM characters_character").fetchall() == [(slug,)]
    assert "panic" not in (tmp_path / "log").read_text()
