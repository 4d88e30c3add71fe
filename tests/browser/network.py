"""A bad connection, under a test's control. It troubles only the requests that a tap makes."""

import re

import pytest

PATIENCE_MS = 30_000  # A busy machine can be slow, and only a failing test waits this long.


def waits_until(page, holds):
    """Playwright runs a route's handler only while a test is calling Playwright, so this does not sleep."""
    for _ in range(PATIENCE_MS // 20):
        if holds():
            return
        page.wait_for_timeout(20)
    pytest.fail("What the test waited for never happened.")


class Network:
    def __init__(self, context):
        self.context, self.troubles, self.held = context, [], []
        context.route(re.compile(r"^(?!.*/(static|chances)/)"), self._meet)

    def _meet(self, route):
        request = route.request
        is_for_the_drawer = request.headers.get("hx-target") == "drawer"
        is_redraw = request.method == "GET" and (request.url == request.frame.url or is_for_the_drawer)
        if self.troubles and request.resource_type == "xhr" and not is_redraw:
            self.troubles.pop(0)(route)
        else:
            route.fallback()

    def loses_the_request(self):
        self.troubles.append(lambda route: route.abort())

    def loses_the_answer(self):
        self.troubles.append(lambda route: (route.fetch(), route.abort()))

    def holds(self):
        self.troubles.append(lambda route: self.held.append(route))

    def recovers(self):
        self.troubles.clear()
        while self.held:
            self.held.pop(0).fallback()


# By the page's own clock, so that a busy machine cannot stretch the gap.
SECOND_TAP = """gap => {
    window.isSecondTapDue = true;
    document.addEventListener("click", ({ clientX, clientY }) => setTimeout(() => {
        document.elementFromPoint(clientX, clientY)?.click();
        window.isSecondTapDue = false;
    }, gap), { capture: true, once: true });
}"""


def double_tap(control, gap=300):
    """The second tap falls on whatever has come to be in that place."""
    control.wait_for()  # Its page may not have arrived yet.
    control.page.evaluate(SECOND_TAP, gap)
    control.click()
    # Unlike `evaluate`, this survives a first tap that leads to another page.
    control.page.wait_for_function("() => !window.isSecondTapDue")
