"""What the manual tells a club's host to run, read from the manual, the units and the image's files."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest
import trustme
from playwright.sync_api import expect

from tests.browser.engines import until
from tests.config.test_backups import assert_whole
from tests.config.test_serving import eventually, is_closed
from tests.factories import PASSWORD
from tests.ports import free_port
from tests.releases import copy_to_postgresql, known_of, write_database
from tests.server import POINTWRIGHT, chromium, run, serving

ROOT = Path(__file__).parents[2]


def found_in(file, pattern):
    return re.search(pattern, (ROOT / file).read_text("utf-8"), re.MULTILINE | re.DOTALL)[1]


def arguments_of(unit):
    return shlex.split(found_in(f"deploy/{unit}", r"^ExecStart=\S+/pointwright (.*?)$"))


@contextmanager
def the_manuals_nginx(folder, port, upstream):
    """The manual's whole `server` block, on loopback and with a certificate of our own."""
    certificate = trustme.CA().issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    block = found_in("docs/hosting.md", r"```nginx\n(.*?)```")
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": "",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/club.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        block = block.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {temporary} {block} }}"
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-e", folder / "error.log", "-c", folder / "nginx.conf"]) as nginx:
        try:
            assert eventually(lambda: not is_closed(port))
            yield
        finally:
            nginx.terminate()


def test_a_club_upgrades_on_postgresql_and_plays_behind_nginx_with_https(
    tmp_path, empty_database, playwright
):
    if not (database := empty_database()):
        pytest.skip("See `make test-postgres`.")
    write_database("0.3", data := tmp_path / "data")
    copy_to_postgresql(data, database)
    port, upstream, known = free_port(), free_port(), known_of("0.3")
    site = f"https://localhost:{port}"
    settings = database | {"POINTWRIGHT_URL": site, "POINTWRIGHT_SIGNUP": "invited"}
    with psycopg.connect(database["DATABASE_URL"], application_name="pointwright") as older_server:
        [(old_migrations,)] = older_server.execute("SELECT count(*) FROM django_migrations")
        assert "Stop that one first" in run(data, "serve", "--port", upstream, **settings).stderr

    def started(arguments):
        assert arguments[0] == "serve"
        return serving(POINTWRIGHT, data, *arguments[1:], "--port", str(upstream), **settings)

    with (
        the_manuals_nginx(tmp_path, port, upstream),
        # Chromium does not know our certificate's authority.
        playwright.chromium.launch(
            executable_path=chromium(), args=["--ignore-certificate-errors"]
        ) as browser,
    ):
        phone = browser.new_context(base_url=site)
        phone.add_cookies([{"name": "sessionid", "value": known["session"], "url": site}])
        watching, editing, host = phone.new_page(), phone.new_page(), browser.new_page(base_url=site)
        slug = next(iter(known["files"]))
        sheet = f"/mastery/{slug}/sheet/"

        with started(arguments_of("pointwright.service")):
            with watching.expect_response("**/changes/*") as stream:
                watching.goto(sheet)
            assert "content-length" not in stream.value.headers  # The stream stays open.
            editing.goto(f"/characters/{slug}/story/")
            editing.get_by_label("Name", exact=True).fill("Pushed Through")
            editing.keyboard.press("Enter")
            expect(watching.locator("h1")).to_contain_text("Pushed Through", timeout=15_000)
            copy = "async (url) => (await (await caches.match(url))?.text())?.includes('Pushed Through')"
            until(lambda: watching.evaluate(copy, sheet), "the offline copy")
            watching.wait_for_function("() => navigator.serviceWorker.controller")

            assert f"{site}/admin/" in run(data, "admin", "keeper", **database).stdout
            host.goto("/account/sign-in/?next=/admin/accounts/user/")
            host.locator("[name=username]").fill("keeper")
            host.locator("[name=password]").fill(PASSWORD)
            host.keyboard.press("Enter")
            expect(host.locator("#result_list")).to_contain_text("Host")
            assert run(data, *arguments_of("pointwright-backup.service"), **settings).returncode == 0

        assert browser.new_page().goto(f"{site}/join/SECRET/").status == 502
        watching.goto(sheet)
        expect(watching.locator("#copy-note")).to_contain_text("This is a copy from")
        expect(watching.locator("h1")).to_contain_text("Pushed Through")

        with started(json.loads(found_in("Dockerfile", r"^CMD (.*?)$"))[1:]):
            _, *check = json.loads(
                found_in("Dockerfile", r"^HEALTHCHECK .*?CMD (.*?)$").replace("8000", str(upstream))
            )
            assert subprocess.run([sys.executable, *check]).returncode == 0
            watching.goto(sheet)
            expect(watching.locator("#copy-note")).to_be_hidden()
    assert "SECRET" not in (tmp_path / "error.log").read_text()

    [backup] = data.glob("backups/before-upgrade-*")
    with closing(sqlite3.connect(backup)) as file:
        assert file.execute("SELECT count(*) FROM django_migrations").fetchall() == [(old_migrations,)]
    assert run(tmp_path / "restored", "restore", backup).returncode == 0
    with serving(POINTWRIGHT, tmp_path / "restored") as server:
        assert_whole(server, known)
