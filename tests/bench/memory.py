"""The peak memory of a new serving process that has 100 pages open and in use."""

from tests.bench.tables import evening
from tests.server import peak_megabytes, workers_of

TABLES, SECONDS, LIMIT_MB = 17, 10, 250  # Seventeen tables have 102 pages.


def run(bench):
    with bench.site.serving() as server:
        evening(bench, server, TABLES, SECONDS)
        [worker] = workers_of(server)
        peak, parent = peak_megabytes(worker), peak_megabytes(server.pid)
    verdict = f"{peak:.0f} MB (at most {LIMIT_MB} MB); the process that started it, {parent:.0f} MB"
    bench.states("A process's memory, with 100 open pages", verdict, peak <= LIMIT_MB)
