from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from characters.core.games.values import FileChoices
from characters.files import character_file
from characters.files.base_command import NO, NO_ANSWER, YES, AnsweringCommand
from characters.files.schema import Unreadable
from characters.transfer import archives
from characters.transfer.party import games, layout
from characters.transfer.party.sheet import PartySheet
from characters.transfer.sent_files import Kind, opened
from rules.problem import Problem


class Command(AnsweringCommand):
    help = (
        "Check character files, a zip of them, or a party's spreadsheet against the rules. "
        "Exit status: 0 legal, 1 illegal, 2 unreadable."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE", type=Path)
        parser.add_argument(
            "--encoding", default="", help="of the text, such as cp1250, where it is not UTF-8 or UTF-16"
        )
        super().add_arguments(parser)

    def handle(self, *args: str, paths: list[Path], as_json: bool, encoding: str, **options: Any) -> None:
        try:
            "".encode(encoding or "utf-8")
        except (LookupError, ValueError):
            self.give_up(f"There is no encoding called “{encoding}”. Try one such as utf-8 or cp1250.")
        self.as_json = as_json
        worst = YES
        for path in paths:
            try:
                worst = max([worst, *self.validate(path, encoding)])
            except BrokenPipeError:
                raise
            except (OSError, Unreadable) as error:
                self.complain(f"{path}: {error.strerror if isinstance(error, OSError) else error}")
                worst = NO_ANSWER
        if worst:
            raise SystemExit(worst)

    def validate(self, path: Path, encoding: str) -> Iterator[int]:
        with path.open("rb") as file:
            kind, content = opened(file, path.name)
        if kind == Kind.PARTY:
            yield from self.party(path, content, encoding)
            return
        archive = (
            archives.read(content)
            if kind == Kind.ARCHIVE
            else archives.Archive({"": character_file.read(content, encoding)})
        )
        self.warn(str(path), archive.warnings)
        for name, character in archive.characters.items():
            place = f"{path}, {name}" if name else str(path)
            self.warn(place, character.warnings)
            yield self.answer(place, character)

    def party(self, path: Path, content: bytes, encoding: str) -> Iterator[int]:
        table = games.table_of(content, None, encoding)
        game = table.game
        sheet = PartySheet(table, game.rulebook(None, {}))
        of_the_sheet = list(sheet.warnings)
        if table.decoded.doubtful_word:
            of_the_sheet.append(f"{table.decoded.warning} Or name its encoding, as in --encoding cp1251.")
        if game is not layout.usual_game() and not table.names_its_game:
            of_the_sheet.append(f"Read as {game.name}, by its headings. A Game column can name another.")
        self.warn(str(path), of_the_sheet)
        for row in map(sheet.result, table.rows):
            place = f"{path}, {table.of_row(row.row)}"
            warnings = [*of_the_sheet, *row.cautions, *row.readings]
            self.warn(place, [*row.cautions, *row.readings])
            if row.unreadable:
                self.complain(f"{path}: {row.unreadable}")
                yield NO_ANSWER
            elif row.problem and self.as_json:
                self.say_json(_verdict(row.name, game.id, [row.problem], [], warnings))
                yield NO
            elif row.problem:
                self.say(f"{place}: {row.name}, {row.title}: not legal")
                self.say(f"  Problem: {row.problem.message}")
                yield NO
            else:
                chosen = FileChoices(sheet.rulebook, row.choices)
                yield self.answer(
                    place, character_file.CharacterFile(game, row.name, {}, "", "", chosen, warnings)
                )

    def answer(self, place: str, file: character_file.CharacterFile) -> int:
        evaluation = file.game.rules.evaluate(file.content.rulebook, file.content.choices)
        problems = _by_level([*file.content.problems, *evaluation.problems])
        plan_problems = _by_level([*file.content.plan_problems, *evaluation.plan_problems])
        if self.as_json:
            verdict = _verdict(file.name, file.game.id, problems, plan_problems, file.warnings)
            self.say_json(verdict | file.game.files.report(evaluation))
        else:
            title = file.game.rules.title(evaluation)
            self.say(f"{place}: {file.name}, {title}: {'not legal' if problems else 'legal'}")
            for label, found in (("Problem", problems), ("In the plan", plan_problems)):
                for problem in found:
                    self.say(
                        f"  {label}{f', level {problem.level}' if problem.level else ''}: {problem.message}"
                    )
            for line in file.game.files.report_lines(evaluation):
                self.say(f"  {line}")
        return NO if problems else YES


def _verdict(
    name: str, game: str, problems: Sequence[Problem], plan_problems: Sequence[Problem], warnings: list[str]
) -> dict[str, Any]:
    return {
        "name": name,
        "game": game,
        "legal": not problems,
        "problems": [_as_json(problem) for problem in problems],
        "plan_problems": [_as_json(problem) for problem in plan_problems],
        "warnings": warnings,
    }


def _by_level(problems: Sequence[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.level or 0)


def _as_json(problem: Problem) -> dict[str, Any]:
    return {key: value for key, value in asdict(problem).items() if value is not None and key != "subject"}
