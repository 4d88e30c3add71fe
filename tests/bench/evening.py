"""How soon a change shows on another person's page, while one process serves 15 tables."""

from tests.bench.tables import evening

TABLES, SECONDS, LIMIT_MS = 15, 30, 500


def run(bench):
    _, shown = evening(bench, bench.server, TABLES, SECONDS)
    bench.p95_within(f"A change shows, among {TABLES} tables", shown, LIMIT_MS)
