"""Changes reach open pages through the real server: with two processes, behind nginx, and after a restart."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.config.test_serving import eventually, is_closed
from tests.factories import PASSWORD
from tests.ports import free_port
from tests.server import POINTWRIGHT, Connection, chromium_page, serving, workers_of

pytestmark = pytest.mark.slow
LIVE = {"HX-Request": "true"}


def a_table(server):
    """A GM, and a player whose character is in the GM's campaign."""
    gm, player = Connection(server), Connection(server)
    gm.get("/account/sign-up/")
    gm.post("/account/sign-up/", {"username": "keeper", "password1": PASSWORD, "password2": PASSWORD})
    campaign = gm.post("/campaigns/", {"name": "Ford", "game": "mastery"}).headers["Location"]
    slug = player.starts()
    player.post(re.search(r"/join/\w+/", gm.get(campaign).text)[0], {"name": "Oda"})
    player.post(f"{campaign}bring/", {"character": slug})
    sent = iter(range(1000))

    def hurts(amount=1, by=gm):
        values = {"gauge": "health", "how": "lose", "amount": amount, "request_id": next(sent)}
        assert by.post(f"/mastery{campaign}scene/{slug}/change-gauge/", values, LIVE).status == 200

    return SimpleNamespace(gm=gm, player=player, campaign=campaign, slug=slug, hurts=hurts)


class Stream:
    def __init__(self, port, visitor, path):
        connection = HTTPConnection("127.0.0.1", port, timeout=15)
        cookies = "; ".join(f"{name}={each.value}" for name, each in visitor.cookies.items())
        connection.request("GET", f"{path}changes/", headers={"Cookie": cookies, "Accept-Encoding": "gzip"})
        self.response = connection.getresponse()

    def next(self):
        """A version, "gone", or None at the end of the stream."""
        for line in iter(self.response.readline, b""):
            if found := re.fullmatch(rb"data: (\d+)\n|event: (gone)\n", line):
                return int(found[1]) if found[1] else "gone"
        return None


@contextmanager
def the_manuals_nginx(folder, server):
    """Its `location` block as the manual has it, without the certificate."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs nginx.")
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
    location = re.search(r"location / \{.*?\}", manual, re.DOTALL)[0].replace("8000", str(server.port))
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        try:
            assert eventually(lambda: not is_closed(port))
            yield port
        finally:
            nginx.terminate()


def test_every_stream_of_a_campaign_hears_of_a_hit_and_no_players_of_a_secret(tmp_path, empty_database):
    with (
        serving(POINTWRIGHT, tmp_path / "data", "--workers", "2", **empty_database()) as server,
        the_manuals_nginx(tmp_path, server) as port,
    ):
        table = a_table(server)
        # There are more streams than threads, and enough that both processes get some.
        players = [Stream(port, table.player, table.campaign) for _ in range(20)]
        sheet = Stream(port, table.player, f"/characters/{table.slug}/")
        gms = Stream(port, table.gm, table.campaign)
        [before], on_the_sheet, for_the_gm = {each.next() for each in players}, sheet.next(), gms.next()

        table.gm.post(f"/mastery{table.campaign}foes/add/", {"creature": "boar", "request_id": "a"})
        assert gms.next() == for_the_gm + 1
        assert Stream(port, table.player, table.campaign).next() == before
        assert Stream(port, table.player, f"/characters/{table.slug}/").next() == on_the_sheet
        table.hurts()
        assert min(each.next() for each in players) > before
        assert sheet.next() > on_the_sheet
        assert gms.next() > for_the_gm + 1

        table.player.post(f"{table.campaign}leave/", {})
        assert list(iter(players[0].next, None))[-1] == "gone"

        workers = workers_of(server)
        server.terminate()
        list(iter(gms.next, None))  # A stream that was cut off, and not ended, would raise.
        assert (server.wait(), len(workers)) == (0, 2)


def test_ten_tabs_keep_up_and_catch_up_after_a_lost_connection_and_a_restart(tmp_path, playwright):
    with serving(POINTWRIGHT, tmp_path / "data") as server:
        table = a_table(server)
        with chromium_page(server, table.player, playwright) as first:
            tabs = [first, *(first.context.new_page() for _ in range(9))]
            for tab in tabs:
                tab.goto(f"{table.campaign}table/")

            def all_show(lost):
                for tab in tabs:
                    expect(tab.locator("#party .health")).to_contain_text(f"{lost} lost", timeout=30_000)

            table.hurts()
            all_show(1)

            first.context.set_offline(True)
            table.hurts()
            first.context.set_offline(False)
            all_show(2)

            server.terminate()
            server.wait()
            with serving(POINTWRIGHT, tmp_path / "data", "--port", str(server.port)) as again:
                table.hurts(by=Connection(again, like=table.gm))
                all_show(3)
