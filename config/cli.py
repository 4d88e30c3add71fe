"""The `pointwright` command."""

import os
import sys

from django.core.management import execute_from_command_line

from config import data_folder

# These need no database, and must leave no trace on the machine.
WITHOUT_DATA = {"validate", "odds", "help", "version", "--version"}


def main() -> None:
    arguments = sys.argv[1:] or ["help"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if arguments[0] not in WITHOUT_DATA and not {"-h", "--help"} & set(arguments):
        try:
            data_folder.prepare()
        except OSError as error:
            folder = data_folder.path()
            print(
                f"Cannot use the data folder {folder}: {error.strerror}. Set POINTWRIGHT_DATA.",
                file=sys.stderr,
            )
            sys.exit(2)
    execute_from_command_line(["pointwright", *arguments])
