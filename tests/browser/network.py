"""A bad connection, under a test's control. It troubles only the requests that a tap makes."""

import re


class Network:
    def __init__(self, context):
        self.context, self.troubles, self.held = context, [], []
        context.route(re.compile(r"^(?!.*/(static|poll|chances)/)"), self._meet)

    def _meet(self, route):
        request = route.request
        is_redraw = request.method == "GET" and request.url == request.frame.url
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
    window.secondTap = new Promise((done) => document.addEventListener("click", ({ clientX, clientY }) => {
        setTimeout(() => done(document.elementFromPoint(clientX, clientY)?.click()), gap);
    }, { capture: true, once: true }));
}"""


def double_tap(control, gap=300):
    """The second tap falls on whatever has come to be in that place."""
    control.page.evaluate(SECOND_TAP, gap)
    control.click()
    control.page.evaluate("window.secondTap")
