import statistics

from tests.bench.harness import uploaded
from tests.scenario import filled
from tests.server import chromium_page

CLICKS = 60
# From the click's own time stamp to the task after the first frame that shows the answer.
STOPWATCH = """() => {
    window.times = [];
    let clicked;
    addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
    addEventListener("htmx:afterSwap", () =>
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - clicked))));
}"""
TRANSFERRED = "performance.getEntries().map((each) => each.transferSize ?? 0)"


def run(bench):
    choices = filled("Sylvan Elf", 30)
    slug = uploaded(bench.connection, choices)
    with chromium_page(bench.server, bench.connection) as page:
        page.goto(f"/mastery/{slug}/build/30/", wait_until="networkidle")
        kilobytes = sum(page.evaluate(TRANSFERRED)) / 1000
        page.evaluate(STOPWATCH)
        keys = choices.by_level[30]
        for turn in range(CLICKS):
            page.locator(f'button.point[value="{keys[turn // 2 % len(keys)]}"]').click()
            page.wait_for_timeout(550)  # Sooner, the next would be taken for a double tap.
        times = page.evaluate("times")
    if len(times) != CLICKS:
        raise SystemExit(f"Only {len(times)} of {CLICKS} clicks were painted.")
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    bench.report("Click to paint in Chromium, level 30", times, f"p95 {p95:.0f} ms (under 100 ms)", p95 < 100)
    bench.states("A first visit, to that builder", f"{kilobytes:.0f} KB (under 150 KB)", kilobytes < 150)
