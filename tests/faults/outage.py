"""The database locked, gone and full, while a player clicks in Chromium."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

from tests.faults.stored import history
from tests.server import Connection, chromium_page
from tests.site import site


@contextmanager
def locked(place):
    with place.connect() as other:
        other.execute("BEGIN; LOCK TABLE characters_character" if place.postgres else "BEGIN IMMEDIATE")
        yield


@contextmanager
def gone(place):
    if place.postgres:
        place.postgres.stop()
        yield
        place.postgres.start()
    else:
        away = place.file.rename(place.file.with_name("away"))
        yield
        away.rename(place.file)


@contextmanager
def full(place):
    if not place.postgres:
        place.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # Or the log has room of its own for a while.
    filler = place.folder.parent / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    yield
    filler.unlink()


@contextmanager
def small_disk():
    """None unless this is root, who alone may mount one."""
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() != 0:
            yield None
            return
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=120m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


def run(database):
    with small_disk() as disk, site(database, disk) as place, place.serving(log=subprocess.DEVNULL) as server:
        player = Connection(server)
        slug = player.starts()
        with chromium_page(server, player) as page:
            page.goto(f"/mastery/{slug}/build/1/")
            button, bar = page.locator("[value=Swords]"), page.locator("#unsaved")
            for fault in (locked, gone, full) if disk else (locked, gone):
                with fault(place):
                    for _ in range(200):  # A full disk may have room in a page for a few more.
                        was, start = button.get_attribute("name"), time.monotonic()
                        with page.expect_response("**/point/", timeout=15_000) as answer:
                            button.click()
                        if not answer.value.ok:
                            break
                        page.wait_for_timeout(550)
                    seconds = time.monotonic() - start
                    expect(bar).to_contain_text("Your change was not saved")
                    said = bar.locator("p").inner_text()
                assert bool(history(place, slug)[-1]) == (was == "remove"), "It was saved after all."
                page.get_by_role("button", name="Try again").click()
                expect(button).not_to_have_attribute("name", was)
                assert bool(history(place, slug)[-1]) == (was == "add")
                page.wait_for_timeout(550)
                yield f"{fault.__name__}: after {seconds:.1f} s, “{said}” Then “Try again” saved it"
    if not disk:
        yield "full: not tried, because mounting a small disk needs root"
