"""Sheets with no connection. The real server is stopped, since an emulated cut misses the service worker."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Phone
from tests.browser.engines import until
from tests.factories import PASSWORD
from tests.server import POINTWRIGHT, serving

KEPT = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => `${name} ${new URL(url).pathname}`)))).flat()"""


class Cellar(Phone):
    """A phone whose server comes and goes."""

    def __init__(self, browser, folder):
        self.folder, self.stack, self.port = folder, ExitStack(), 0
        self.connects()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(browser, self, service_workers="allow")

    def connects(self, command=POINTWRIGHT):
        self.port = self.stack.enter_context(serving(command, self.folder, "--port", str(self.port))).port

    def disconnects(self):
        self.stack.close()

    def builds(self):
        self.page.goto("/mastery/quick/?concept=Berserker")
        self.button("Build it for me").click()
        self.page.wait_for_url("**/sheet/")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        return self.page.url

    def keeps(self, kind):
        self.page.wait_for_timeout(800)  # A copy waits for the page to be calm.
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
    cellar.follows("+ Condition")
    cellar.taps("Impaired")
    assert len(cellar.keeps("copies")) == 1
    cellar.disconnects()

    page.goto(sheet)
    expect(page.locator("#copy-note")).to_contain_text("This is a copy from")
    expect(page.locator("#copy-note time")).to_contain_text(str(page.evaluate("new Date().getFullYear()")))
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
    page.goto("/campaigns/")
    assert [each.split()[1] for each in cellar.keeps("copies")] == [
        f"/mastery/{each}/sheet/" for each in (first, second)
    ]
    page.goto(f"/characters/{first}/delete/")
    cellar.button("Delete").click()
    page.wait_for_url("/characters/")
    assert len(cellar.keeps("copies")) == 1
    left_open = cellar.context.new_page()
    left_open.goto(f"/mastery/{second}/sheet/")
    page.goto("/account/")
    cellar.button("Sign out").click()
    cellar.sees("Sign in")
    assert cellar.keeps("copies") == []
    left_open.evaluate("document.dispatchEvent(new Event('page:updated'))")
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
    assert cellar.keeps("copies") == []
