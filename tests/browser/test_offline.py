"""Sheets with no connection. The real server is stopped, since an emulated cut misses the service worker."""

import re
import shutil
import sqlite3
import sys
import threading
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Phone
from tests.browser.engines import until
from tests.factories import PASSWORD
from tests.photos import photo
from tests.ports import free_port
from tests.server import POINTWRIGHT, Connection, serving

KEPT = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => `${name} ${new URL(url).pathname}`)))).flat()"""
IS_COPIED = """async () => {
    const html = await (await caches.match(location.pathname))?.text();
    const copy = new DOMParser().parseFromString(html, "text/html");
    const { version } = document.getElementById("changes").dataset;
    return !!copy.querySelector(`#changes[data-version="${version}"]`);
}"""


class Cellar(Phone):
    """A phone whose server comes and goes."""

    def __init__(self, browser, folder):
        self.folder, self.stack, self.port = folder, ExitStack(), free_port()
        self.connects()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(browser, self, service_workers="allow")

    def connects(self, command=POINTWRIGHT):
        server = self.stack.enter_context(serving(command, self.folder, "--port", str(self.port)))
        Connection(server).get("/")  # A server that is slow to start would pass for a weak signal.

    def disconnects(self):
        self.stack.close()

    def builds(self):
        self.page.goto("/mastery/quick/?concept=Berserker")
        self.button("Build it for me").click()
        self.page.wait_for_url("**/sheet/")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        self.copies_the_page()
        return self.page.url

    def copies_the_page(self):
        until(lambda: self.page.evaluate(IS_COPIED), "a copy of the page as it is now")

    def keeps(self, kind):
        return [each for each in self.page.evaluate(KEPT) if each.startswith(kind)]


@pytest.fixture
def cellar(browser, tmp_path):
    phone = Cellar(browser, tmp_path / "data")
    yield phone
    phone.context.close()
    phone.disconnects()
    assert phone.errors == []


def upgraded(folder):
    """The command of a release with another stylesheet."""
    root = Path(POINTWRIGHT[-1]).parent
    for name in ("config", "static", "templates"):
        shutil.copytree(root / name, folder / name)
    with (folder / "static/css/frame.css").open("a") as styles:
        styles.write(".copy-note { order: 7; }")
    return [sys.executable, shutil.copy(root / "manage.py", folder)]


def test_a_sheet_is_read_offline_as_it_was_left_and_never_stale_online(cellar, tmp_path):
    page, sheet = cellar.page, cellar.builds()
    year = "new Date().getFullYear()"
    first_year = page.evaluate(year)
    cellar.follows("+ Condition")
    cellar.taps("Impaired")
    cellar.copies_the_page()
    assert len(cellar.keeps("copies")) == 1
    cellar.disconnects()

    page.goto(sheet)
    expect(page.locator("#copy-note")).to_contain_text("This is a copy from")
    expect(page.locator("#copy-note time")).to_contain_text(re.compile(f"{first_year}|{page.evaluate(year)}"))
    cellar.sees("Impaired")
    expect(page.locator("#gauge-health")).to_be_in_viewport()
    expect(page.get_by_role("button", name=" attack").first).to_be_disabled()
    assert page.locator("button:enabled, script, [name=csrfmiddlewaretoken]").count() == 0
    page.goto("/characters/")
    page.locator("#copies a").click()
    assert page.url == sheet

    before = {each.split()[0] for each in cellar.keeps("files")}
    cellar.connects(upgraded(tmp_path / "next"))
    cellar.link("Try again").click()
    expect(page.locator("#copy-note")).to_be_hidden()
    page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => {})")
    until(lambda: not before & set(page.evaluate("caches.keys()")), "the end of the old files")
    assert len({each.split()[0] for each in cellar.keeps("files")}) == 1
    cellar.disconnects()
    page.goto(sheet)
    expect(page.locator("#copy-note")).to_have_css("order", "7")


@contextmanager
def a_proxy(port, status):
    """Answers everything with `status` in the app's place or, without one, never answers."""
    is_over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if status:
                self.send_error(status)
            else:
                is_over.wait()

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            is_over.set()
            proxy.shutdown()


def test_only_our_own_answer_hides_or_deletes_a_copy(cellar):
    page, sheet = cellar.page, cellar.builds()
    assert cellar.keeps("copies")
    cellar.disconnects()
    for status in (502, 404):
        with a_proxy(cellar.port, status):
            page.goto(sheet)
            expect(page.locator("#copy-note")).to_be_visible()
    with a_proxy(cellar.port, None):
        page.goto("/characters/", wait_until="commit")  # This is the home-screen app's start page.
        expect(page.locator("#copies a")).to_have_count(1)

    with closing(sqlite3.connect(cellar.folder / "pointwright.sqlite3")) as file, file:
        file.execute("UPDATE characters_character SET deleted = changed")
    cellar.connects()
    assert page.goto(sheet).status == 404
    assert cellar.keeps("copies") == []


def test_a_copy_has_the_portrait(cellar):
    page, sheet = cellar.page, cellar.builds()
    page.goto(f"/characters/{sheet.split('/')[-3]}/story/")
    page.get_by_label("Choose a photo").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo()}
    )
    cellar.sees("Portrait saved")
    page.goto(sheet)
    copied = (
        "caches.match(location.pathname).then(async (copy) => (await copy.text()).includes('data:image'))"
    )
    until(lambda: page.evaluate(copied), "a copy with the portrait")
    cellar.disconnects()
    page.goto(sheet)
    expect(page.locator("#copy-note")).to_be_visible()
    expect(page.locator("#character img")).to_have_js_property("naturalWidth", 60)


def test_the_copy_of_a_dying_character_says_so(cellar):
    page, sheet = cellar.page, cellar.builds()
    page.locator("#gauge-health").click()
    page.get_by_label("Amount of health").fill("999")
    cellar.taps("Lose")
    cellar.copies_the_page()
    cellar.disconnects()
    page.goto(sheet)
    expect(page.locator("#copy-note")).to_be_visible()
    cellar.sees("Dying:")


def test_only_ones_own_sheets_are_kept_and_only_while_signed_in(cellar):
    page = cellar.page
    page.goto("/account/sign-up/")
    for name, text in (("username", "pia"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={name}]").fill(text)
    page.keyboard.press("Enter")
    cellar.sees("Welcome")
    first, second = (cellar.builds().split("/")[-3] for _ in range(2))
    page.goto(f"/characters/{first}/sharing/")
    page.locator("form[action$='/share/'] button").first.click()
    page.goto(page.locator("#share-link").input_value())
    page.wait_for_timeout(800)  # If this page made a copy, it would have by now.
    page.goto("/campaigns/")
    assert [each.split()[1] for each in cellar.keeps("copies")] == [
        f"/mastery/{each}/sheet/" for each in (first, second)
    ]
    page.goto(f"/characters/{first}/delete/")
    cellar.button("Delete").click()
    page.wait_for_url("/characters/")
    until(lambda: len(cellar.keeps("copies")) == 1, "the end of the deleted sheet's copy")
    left_open = cellar.context.new_page()
    left_open.goto(f"/mastery/{second}/sheet/")
    page.goto("/account/")
    cellar.button("Sign out").click()
    cellar.sees("Sign in")
    until(lambda: cellar.keeps("copies") == [], "the end of the copies")
    left_open.evaluate("document.dispatchEvent(new Event('live:changed'))")
    page.wait_for_timeout(800)  # If that page made a copy, it would have by now.
    assert cellar.keeps("copies") == []


@pytest.mark.parametrize("route", ["sign_out", "delete_account"])
def test_a_guest_who_leaves_takes_the_copies_along(cellar, route):
    cellar.builds()
    assert cellar.keeps("copies")
    cellar.opens(route)
    cellar.page.locator("form[data-forget]").evaluate(
        "form => form.querySelectorAll('[type=checkbox]').forEach((box) => (box.checked = true))"
    )
    cellar.page.locator("form[data-forget] button").click()
    cellar.sees("Sign in")
    until(lambda: cellar.keeps("copies") == [], "the end of the copies")
