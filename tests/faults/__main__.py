"""`make faults`: the real server under load, killed, and with its database in trouble."""

import argparse
import importlib
import os

import django

from tests.site import DATABASES

PARTS = ["kill", "load", "outage", "fairness", "refusals"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
parser.add_argument("--database", choices=DATABASES, help="default: both")
options = parser.parse_args()
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
for part in options.parts:
    for database in [options.database] if options.database else DATABASES:
        for line in importlib.import_module(f"tests.faults.{part}").run(database):
            print(f"{part}, {database}: {line}", flush=True)
