import statistics
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from characters.mastery import party_rows
from characters.transfer.spreadsheets import as_csv
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.evaluation import evaluate
from tests.bench.harness import milliseconds, ok
from tests.scenario import filled

ROUNDS = 5


def run(bench):
    """Every class in turn, at level 30 with every point spent."""
    rulebook = bundled_rulebook()
    rows = [party_rows.cells(evaluate(rulebook, filled(name, 30))) for name in rulebook.classes]

    def party(size):
        records = [{"Name": f"Row {number}", **row} for number, row in enumerate(islice(cycle(rows), size))]
        return as_csv(records, ["Name", *party_rows.headings(rulebook)]).decode()

    def preview():
        page = ok(bench.connection.upload("/characters/upload/", party(20), "party.csv"))
        if "20 of 20 rows" not in page.text:
            raise SystemExit("Not every row was legal.")

    bench.connection.get("/characters/upload/")
    previews = [milliseconds(preview) for _ in range(ROUNDS)]
    bench.report(
        "Previewing a party of 20",
        previews,
        f"slowest {max(previews):.0f} ms (under 2000 ms)",
        max(previews) < 2000,
    )

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "party.csv").write_text(party(200), "utf-8")
        command = [sys.executable, "manage.py", "validate", "--json", path]
        runs = [
            milliseconds(lambda: subprocess.run(command, capture_output=True, check=True))
            for _ in range(ROUNDS)
        ]
    ratio = statistics.median(runs) / statistics.median(previews)
    bench.report(
        "`validate` on 200, with its start", runs, f"{ratio:.1f}× the preview (at most 12×)", ratio <= 12
    )
