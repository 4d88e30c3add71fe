from tests.bench.harness import ok
from tests.server import peak_megabytes, workers_of


def run(bench):
    """After the other parts, with every library loaded."""
    for path in ("/characters/download/mastery.xlsx", "/characters/download/all.zip", "/characters/"):
        ok(bench.connection.get(path))
    [worker], parent = workers_of(bench.server), peak_megabytes(bench.server.pid)
    verdict = f"{peak_megabytes(worker):.0f} MB (under 150 MB); the process that started it, {parent:.0f} MB"
    bench.states("A serving process's peak memory", verdict, peak_megabytes(worker) < 150)
