"""How many tables one process carries, and two."""

from bisect import bisect_left
from functools import partial

from tests.bench.evening import LIMIT_MS
from tests.bench.harness import p95_of
from tests.bench.tables import evening
from tests.server import POINTWRIGHT

# A search by halves tries three of these. A process holds the streams of 75 tables at most.
SIZES = {1: (10, 15, 20, 25, 30, 40, 50), 2: (15, 20, 30, 40, 50, 60, 75)}
SECONDS = 10


def fails(bench, server, number):
    answered, shown = map(p95_of, evening(bench, server, number, SECONDS))
    print(f"  {number} tables, p95: answered in {answered:.0f} ms, shown in {shown:.0f} ms", flush=True)
    return max(answered, shown) > LIMIT_MS


def run(bench):
    for workers, sizes in SIZES.items():
        with bench.site.serving(POINTWRIGHT, "--workers", str(workers)) as server:
            evening(bench, server, 2, SECONDS, pace=0.1)  # A new process is slow to draw each page at first.
            first = bisect_left(sizes, True, key=partial(fails, bench, server))
        held = sizes[first - 1] if first else "none"
        failed = sizes[first] if first < len(sizes) else "none"
        bench.states(f"Tables carried, with --workers {workers}", f"{held} held, {failed} failed")
