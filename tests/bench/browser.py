"""What a player sees, in Chromium at a phone's width."""

from tests.bench.users import uploaded
from tests.scenario import filled
from tests.server import chromium_page

CLICKS = 60
TAPS = 20
LIMIT_MS = 100
# From the click's own time stamp to the task after the first frame that shows the answer.
STOPWATCH = """() => {
    window.times = [];
    let clicked;
    addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
    addEventListener("htmx:afterSwap", () =>
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - clicked))));
}"""
# The same, to the first frame after the click, which must have the control marked.
TAKEN = """() => {
    window.taken = [];
    addEventListener("click", ({ target, timeStamp }) => requestAnimationFrame(() => {
        const isMarked = target.closest("button").matches(".htmx-request");
        setTimeout(() => taken.push(isMarked ? performance.now() - timeStamp : Infinity));
    }), true);
}"""


def show(page, button):
    """Opens the part that holds the button, without timing that tap."""
    if not button.is_visible():
        page.locator(button.evaluate("node => node.closest('.part').id.replace('part-', '#tab-')")).click()
        page.wait_for_timeout(550)
        page.evaluate("times.pop()")


def slow_taps(page, button):
    devtools = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", slow)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(TAKEN)
    for _ in range(TAPS):
        button.click()
        page.wait_for_timeout(800)
    return page.evaluate("taken")


def run(bench):
    choices = filled("Sylvan Elf", 30)
    slug = uploaded(bench.connection, choices)
    with chromium_page(bench.server, bench.connection) as page:
        page.goto(f"/mastery/{slug}/build/30/", wait_until="networkidle")
        page.evaluate(STOPWATCH)
        keys = choices.by_level[30]
        for turn in range(CLICKS):
            button = page.locator(f'#points button[value="{keys[turn // 2 % len(keys)]}"]')
            show(page, button)
            button.click()
            page.wait_for_timeout(550)  # Sooner, the next would be taken for a double tap.
        times = page.evaluate("times")
        taken = slow_taps(page, button)
    if len(times) != CLICKS:
        raise SystemExit(f"Only {len(times)} of {CLICKS} clicks were painted.")
    bench.p95_within("Click to paint in Chromium, level 30", times, LIMIT_MS)
    bench.p95_within("A tap shows, on a slow phone and line", taken, LIMIT_MS)
