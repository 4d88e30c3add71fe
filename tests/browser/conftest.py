import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.server import chromium
from tests.visitor import Visitor


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    return browser_type_launch_args | {"executable_path": chromium()}


@pytest.fixture(scope="session", autouse=True)
def database_first(django_db_setup):
    """Or the live server takes it for one in memory, and shares one connection among its threads."""


class Phone:
    """A page at 360 px."""

    def __init__(self, browser, server, user=None, **options):
        self.context = browser.new_context(
            base_url=server.url, viewport={"width": 360, "height": 740}, **options
        )
        if user:
            cookie = Visitor(user).client.session.session_key
            self.context.add_cookies([{"name": "sessionid", "value": cookie, "url": server.url}])
        self.page, self.errors = self.context.new_page(), []
        self.page.set_default_timeout(10_000)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on(
            "console", lambda note: "Content Security Policy" in note.text and self.errors.append(note)
        )

    def opens(self, route, *args):
        self.page.goto(Visitor.url(route, args))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def taps(self, name):
        self.button(name).click()
        self.settles()

    def settles(self):
        expect(self.page.locator("html.is-waiting")).to_have_count(0, timeout=10_000)

    def agrees(self, button):
        self.page.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()
        self.settles()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, timeout=10_000)

    def tabs_to(self, control):
        """With the Tab key alone, in whichever direction the control lies."""
        side = "node => node === document.activeElement ? '' : node.compareDocumentPosition(document.activeElement) & 4 ? 'Shift+Tab' : 'Tab'"  # noqa: E501
        handle = control.element_handle()
        for _ in range(150):
            if not (key := handle.evaluate(side)):
                return
            self.page.keyboard.press(key)
        pytest.fail(f"The keyboard does not reach {control}")

    def presses(self, control):
        self.tabs_to(control)
        self.page.keyboard.press("Enter")
        self.settles()

    def is_accessible(self):
        """No violations in axe, light or dark, and no sideways scrolling."""
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            self.page.emulate_media(color_scheme=scheme)
            results = Axe().run(self.page, options={"resultTypes": ["violations"]} | options)
            assert results.violations_count == 0, f"{self.page.url}\n{results.generate_report()}"
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360, self.page.url


@pytest.fixture
def phone_of(browser, live_server):
    phones = []

    def make(user=None, **options):
        phones.append(Phone(browser, live_server, user, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
        assert phone.errors == []


@pytest.fixture
def phone(phone_of, player):
    return phone_of(player.user)
