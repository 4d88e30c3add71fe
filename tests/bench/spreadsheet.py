import os
import statistics
import subprocess
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from characters.mastery import party_rows
from characters.transfer.spreadsheets import as_csv
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.evaluation import evaluate
from tests.bench.harness import milliseconds, ok
from tests.scenario import filled
from tests.server import POINTWRIGHT

ROUNDS = 9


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
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "party.csv").write_text(party(200), "utf-8")
        # With its bytecode kept, as in an installation.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        validate = partial(
            subprocess.run,
            [*POINTWRIGHT, "validate", "--json", path],
            env=environment,
            capture_output=True,
            check=True,
        )
        validate()
        previews, runs = zip(
            *((milliseconds(preview), milliseconds(validate)) for _ in range(ROUNDS)), strict=True
        )
    slowest, ratio = max(previews), statistics.median(runs) / statistics.median(previews)
    bench.report(
        "Previewing a party of 20", previews, f"max {slowest:.0f} ms (under 2000 ms)", slowest < 2000
    )
    bench.report(
        "`validate` on 200, with its start", runs, f"{ratio:.1f}× the preview (at most 12×)", ratio <= 12
    )
