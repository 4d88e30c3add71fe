"""The `pointwright` command."""

import atexit
import gc
import io
import os
import sys

from django.core.management import execute_from_command_line

from config import data_folder
from config.environment import BadSetting

# These commands need no database, and must leave no trace on the machine.
WITHOUT_DATA = {"validate", "plan", "build", "odds", "fight", "help"}

USAGE = """\
usage: pointwright COMMAND [--help]

  serve      serve the app
  demo       make a sample campaign, and say how to sign in to it

  validate   check character files, or a party's spreadsheet, against the rules
  plan       find a legal path to a Mastery character's goals
  build      build a finished Mastery character
  odds       work out the odds of a Mastery roll
  fight      work out the odds of a Mastery fight

  backup     copy the database into one file, also while serving
  restore    fill the database from such a file
  admin      let an account open /admin/, to see and manage the server's users
  resetlink  print a link for someone who has forgotten their password
  invite     print sign-up links, where sign-up is by invitation

`pointwright help` also lists the commands that come with Django."""


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A narrow code page lacks some letters.
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(version("pointwright"))
        return
    # Collecting garbage less often, and not at exit, saves a command about 0.4 s. Serving is not affected.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if arguments[0] in WITHOUT_DATA or {"-h", "--help"} & set(arguments):
        # Another program's DATABASE_URL must not stop the check of a file.
        for name in [name for name in os.environ if name.startswith(("POINTWRIGHT_", "DATABASE_URL"))]:
            del os.environ[name]
    else:
        os.umask(0o077)  # The database holds sign-ins and the key that signs them.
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
    except BadSetting as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # Piped into something that has read enough, such as `head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
