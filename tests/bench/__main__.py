"""`make bench`: real HTTP against the real server, on an empty database."""

import argparse
import importlib
import os
import sys

import django

from tests.site import DATABASES, site

PARTS = ["clicks", "pages", "browser", "odds", "scale", "evening", "memory", "capacity"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part named {', '.join(sorted(unknown))}.")

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from tests.bench.harness import WITH_FLOOR, Bench

    with site(options.database) as place, place.serving(WITH_FLOOR) as server:
        bench = Bench(place, server, options.rounds, options.database)
        print(f"{'ms':<42}{'median':>8}{'p95':>8}")
        for part in options.parts:
            importlib.import_module(f"tests.bench.{part}").run(bench)
    print("Another user's worst click is measured by `make faults ARGS=fairness`.")
    sys.exit(1 if bench.missed else 0)


main()
