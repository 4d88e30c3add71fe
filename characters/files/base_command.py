"""What the commands that need no database share."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from characters.files import character_file
from characters.files.decoding import content_of
from characters.files.schema import Unreadable

YES, NO, NO_ANSWER = 0, 1, 2


class AnsweringCommand(BaseCommand):
    """Prints for people, or one JSON object a line, and answers through its exit status."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.error = self.give_up  # type: ignore[method-assign,assignment]  # One line, without the usage.
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="print one JSON object a line"
        )

    def read(self, path: Path) -> character_file.CharacterFile:
        """Prints the file's warnings. An `Unreadable` from here names the file."""
        try:
            with path.open("rb") as opened:
                file = character_file.read(content_of(opened))
        except (OSError, Unreadable) as error:
            raise Unreadable(f"{path}: {error.strerror if isinstance(error, OSError) else error}") from error
        self.warn(str(path), file.warnings)
        return file

    def warn(self, place: str, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.complain(f"{place}: warning: {warning}")

    def say(self, line: str) -> None:
        self.stdout.write(_printable(line))

    def say_json(self, answer: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(answer))

    def complain(self, line: str) -> None:
        self.stderr.write(_printable(line))

    def give_up(self, cause: str) -> NoReturn:
        self.complain(cause)
        raise SystemExit(NO_ANSWER)


def _printable(line: str) -> str:
    """A name from a file must not be able to steer the terminal."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in line)
