import os
import statistics
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from characters.games.mastery import roster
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
    rows = [roster.cells(evaluate(rulebook, filled(name, 30))) for name in rulebook.classes]

    def party(size):
        records = [{"Name": f"Row {number}", **row} for number, row in enumerate(islice(cycle(rows), size))]
        return as_csv(records, ["Name", *roster.headings(rulebook)]).decode()

    def preview():
        page = ok(bench.connection.upload("/characters/upload/", party(20), "party.csv"))
        if "20 of 20 rows" not in page.text:
            raise SystemExit("Not every row was legal.")

    bench.connection.get("/characters/upload/")
    with tempfile.TemporaryDirectory() as folder:
        # With its bytecode kept, as in an installation.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}

        def validate(size):
            (path := Path(folder) / "party.csv").write_text(party(size), "utf-8")
            subprocess.run(
                [*POINTWRIGHT, "validate", "--json", path], env=environment, capture_output=True, check=True
            )

        validate(1)
        rounds = [
            (milliseconds(preview), milliseconds(validate, 20), milliseconds(validate, 200))
            for _ in range(ROUNDS)
        ]
    previews, twenties, runs = zip(*rounds, strict=True)
    slowest = max(previews)
    bench.report(
        "Previewing a party of 20", previews, f"max {slowest:.0f} ms (under 2000 ms)", slowest < 2000
    )
    to_twenty, to_preview = (
        statistics.median(runs) / statistics.median(each) for each in (twenties, previews)
    )
    verdict = f"{to_twenty:.1f}× on 20, {to_preview:.1f}× the preview (at most 12× on 20)"
    bench.report("`validate` on 200, with its start", runs, verdict, to_twenty <= 12)
