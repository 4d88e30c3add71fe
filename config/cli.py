"""The `pointwright` command."""

import gc
import os
import sys

from django.core.management import execute_from_command_line

from config import data_folder

# These need no database, and must leave no trace on the machine.
WITHOUT_DATA = {"validate", "plan", "odds", "help"}

USAGE = """\
usage: pointwright COMMAND [--help]

  serve      serve the app
  validate   check character files against the rules
  demo       make a sample campaign, and say how to sign in to it
  plan       find a legal path to a Mastery character's goals
  odds       work out the odds of a Mastery roll

`pointwright help` also lists the commands that come with Django."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(version("pointwright"))
        return
    gc.set_threshold(20_000)  # Starting up, and each click, make many small objects and next to no cycles.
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
    try:
        execute_from_command_line(["pointwright", *arguments])
        sys.stdout.flush()
    except BrokenPipeError:  # Piped into something that has read enough, such as `head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
