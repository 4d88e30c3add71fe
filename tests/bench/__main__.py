"""`make bench`: real HTTP against the real server, on an empty data folder."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

import django

from tests.server import Connection, serving

PARTS = ["builder", "sheet", "campaign", "planner", "percentile", "competencies", "spreadsheet"]
SERVER = "from config import data_folder; data_folder.prepare(); import django.core.management as m; m.execute_from_command_line()"  # noqa: E501


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=300)
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.bench.settings"
    django.setup()
    from tests.bench.harness import Bench

    root = str(Path(__file__).parents[2])
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(
            [sys.executable, "-c", SERVER],
            Path(folder) / "data",
            PYTHONPATH=root,
            POINTWRIGHT_RATE_FACTOR="100",
        ) as server,
    ):
        bench = Bench(Connection(server), options.rounds, server)
        print(f"{'ms':<42}{'median':>8}{'p95':>8}")
        for part in options.parts:
            importlib.import_module(f"tests.bench.{part}").run(bench)
    sys.exit(1 if bench.missed else 0)


main()
