import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.network import PATIENCE_MS
from tests.server import chromium
from tests.visitor import Visitor

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # The headless shell is the same engine without the browser's own windows, at a fifth less CPU.
    program = shutil.which("chromium-headless-shell") or chromium()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    return browser_type_launch_args | {"executable_path": program}


@pytest.fixture(scope="session", autouse=True)
def database_first(django_db_setup):
    """Or the live server takes it for one in memory, and shares one connection among its threads."""


AXE = Axe().axe_script
VIOLATIONS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))"""
MISFITS = """async (size) => {
    await new Promise(requestAnimationFrame); // By then the page has heard of a resize.
    const root = document.documentElement;
    root.style.fontSize = size;
    const shown = [...document.querySelectorAll("body :not(.shield)")]
        .filter((each) => each.checkVisibility());
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const pixels = (each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
    const isSmall = (each) => pixels(each) < 12;
    const sticksOut = (each) => each.getBoundingClientRect().right > root.clientWidth + 1
        && !each.closest(".scroller *, .strip *, .unseen");
    const pen = document.createElement("canvas").getContext("2d");
    const labelIn = (field) => field.selectedOptions?.[0]?.text
        ?? (field.matches("input:placeholder-shown") && field.placeholder);
    const isClipped = (each) => {
        const { clipPath, font, overflowX, paddingLeft, paddingRight } = getComputedStyle(each);
        if (size !== "100%" || clipPath !== "none" || each.closest(".unseen, .skip, svg")) return false;
        const isCut = overflowX === "hidden" && each.scrollWidth > each.clientWidth + 1;
        if (!labelIn(each)) return hasText(each) && isCut;
        pen.font = font;
        const edges = parseFloat(paddingLeft) + parseFloat(paddingRight) + (each.matches("select") ? 16 : 0);
        return pen.measureText(labelIn(each)).width + edges > each.clientWidth;
    };
    const found = [
        ...shown.filter(isClipped).map((each) => `clipped: ${labelIn(each) || each.outerHTML}`),
        ...shown.filter(hasText).filter(isSmall).map((each) => `small: ${each.outerHTML}`),
        ...shown.filter(sticksOut).map((each) => `too wide: ${each.outerHTML}`),
        ...(root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : []),
    ];
    root.style.fontSize = "";
    return found.slice(0, 3).map((each) => each.replace(/\\s+/g, " ").slice(0, 150));
}"""
# A word may wrap after a hyphen, but not between two letters. Addresses and typed codes are not words.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const range = document.createRange();
    const wraps = (text, start, end) => {
        range.setStart(text, start);
        range.setEnd(text, end);
        return range.getClientRects().length > 1;
    };
    for (let text; (text = texts.nextNode());) {
        if (!wraps(text, 0, text.length) || text.parentElement.closest(".unseen, .skip, code, pre")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,}/gu)) {
            if (wraps(text, index, index + word.length)) found.push(word);
        }
    }
    return found;
}"""
IS_UNSHIELDED = """(control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return !document.elementFromPoint(left + width / 2, top + height / 2)?.matches(".shield");
}"""

AT_REST = """() => document.fonts.status === "loaded"
    && !document.querySelector(".is-waiting, .lazy[aria-busy]")"""
END_ANIMATIONS = "document.getAnimations().forEach((each) => each.cancel())"
STEADYING = """
// Playwright waits for a disabled control, so no test fills or taps one before the page's scripts have run.
const observer = new MutationObserver(() => {
    if (!document.documentElement) return;
    document.documentElement.setAttribute("aria-disabled", "true");
    observer.disconnect();
});
observer.observe(document, { childList: true });
addEventListener("DOMContentLoaded", () => {
    observer.disconnect(); // A page without scripts can get here before the observer has been called.
    document.documentElement.removeAttribute("aria-disabled");
});

// A request fails only when a test makes it fail, however long the machine takes or a test holds it.
addEventListener("htmx:configRequest", ({ detail }) => (detail.timeout = 0));
"""


class Phone:
    """A page, at 360 px unless the options say otherwise."""

    def __init__(self, browser, server, user=None, **options):
        # A service worker would take requests out of a test's hands.
        usual = {
            "base_url": server.url,
            "viewport": {"width": 360, "height": 740},
            "service_workers": "block",
        }
        options = usual | options
        self.context = browser.new_context(**options)
        self.context.add_init_script(STEADYING)
        if user:
            cookie = Visitor(user).client.session.session_key
            self.context.add_cookies([{"name": "sessionid", "value": cookie, "url": server.url}])
        self.page, self.errors = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on(
            "console", lambda note: "Content Security Policy" in note.text and self.errors.append(note)
        )

    def opens(self, route, *args):
        self.page.goto(Visitor.url(route, args))

    def hears_of_no_changes(self):
        """Blocks the stream of changes, so that a page stays stale."""
        self.context.route("**/changes/**", lambda route: route.abort())

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def has_loaded(self, control):
        """Waits for the page that has the control, and for that page's scripts."""
        control.wait_for(state="attached")
        self.page.wait_for_load_state()

    def shows(self, control):
        """Opens the builder's part, the sheet's section or the menu that has it."""
        holder = "node => (node.closest('.part:not(.current)') ?? node.closest('.menu:not([open])'))?.id"
        self.has_loaded(control)
        place = control.evaluate(holder)
        if (section := control.evaluate("node => node.closest('.section')?.id")) and not control.is_visible():
            self.page.locator(f"a[href='#{section}']").click()
        if place and not control.is_visible():
            self.page.locator(
                f"#{place.replace('part-', 'tab-')}" if "part-" in place else f"#{place} summary"
            ).click()
            self.settles()
        return control

    def taps(self, name, role="button"):
        control = self.shows(self.page.get_by_role(role, name=name, exact=True, include_hidden=True).first)
        if control.evaluate("node => node === document.activeElement"):
            expect(self.page.locator(".shield")).to_have_count(0)  # Or it would be a double tap.
        # Playwright would scroll the page to get round a shield.
        self.page.wait_for_function(IS_UNSHIELDED, arg=control.element_handle())
        control.click()
        self.settles()

    def follows(self, name):
        self.taps(name, "link")

    def settles(self):
        expect(self.page.locator("html.is-waiting")).to_have_count(0)

    def comes_to_rest(self):
        """Waits for answers, fonts, odds and shields. Call it before measuring a place or clicking on one."""
        self._is_drawn()
        expect(self.page.locator(".shield")).to_have_count(0)

    def _is_drawn(self):
        self.page.wait_for_load_state()
        self.page.evaluate("document.body.offsetHeight")  # Only a layout starts the loading of a font.
        self.page.wait_for_function(AT_REST)

    def agrees(self, button):
        self.page.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()
        self.settles()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        self.page.wait_for_load_state()

    def tabs_to(self, control):
        """With the Tab key alone, in whichever direction the control lies."""
        side = "node => node === document.activeElement ? '' : node.compareDocumentPosition(document.activeElement) & 4 ? 'Shift+Tab' : 'Tab'"  # noqa: E501
        self.has_loaded(control)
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
        """Nothing in axe, light or dark, and no broken word. No misfit at 320 px, or at 200% text."""
        page, size = self.page, self.page.viewport_size
        self._is_drawn()
        page.evaluate(END_ANIMATIONS)  # Axe would measure a colour that is still changing.
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(VIOLATIONS, options) == [], (page.url, scheme)
        page.emulate_media(color_scheme="light")
        assert page.evaluate(BROKEN_WORDS) == [], page.url
        for width, text in ((320, "100%"), (size["width"], "200%")):
            page.set_viewport_size(size | {"width": width})
            assert page.evaluate(MISFITS, text) == [], (page.url, width, text)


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
