from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from characters.file_schema import Unreadable
from characters.management.base import NO, NO_ANSWER, YES, AnsweringCommand
from rules.problem import Problem


class Command(AnsweringCommand):
    help = "Check character files against the rules. Exit status: 0 legal, 1 illegal, 2 unreadable."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE", type=Path)
        super().add_arguments(parser)

    def handle(self, *args: str, paths: list[Path], as_json: bool, **options: Any) -> None:
        if worst := max([self.validate(path, as_json) for path in paths]):
            raise SystemExit(worst)

    def validate(self, path: Path, as_json: bool) -> int:
        try:
            file = self.read(path)
        except Unreadable as error:
            self.complain(str(error))
            return NO_ANSWER

        evaluation = file.game.evaluate(file.content.rulebook, file.content.choices)
        problems = _by_level([*file.content.problems, *evaluation.problems])
        plan_problems = _by_level([*file.content.plan_problems, *evaluation.plan_problems])
        if as_json:
            self.say_json(
                {
                    "name": file.name,
                    "game": file.game.id,
                    "legal": not problems,
                    "problems": [_as_json(problem) for problem in problems],
                    "plan_problems": [_as_json(problem) for problem in plan_problems],
                    "warnings": file.warnings,
                    **file.game.report(evaluation),
                }
            )
        else:
            verdict = "not legal" if problems else "legal"
            self.say(f"{path}: {file.name}, {file.game.title(evaluation)}: {verdict}")
            for label, found in (("Problem", problems), ("In the plan", plan_problems)):
                for problem in found:
                    self.say(
                        f"  {label}{f', level {problem.level}' if problem.level else ''}: {problem.message}"
                    )
            for line in file.game.report_lines(evaluation):
                self.say(f"  {line}")
        return NO if problems else YES


def _by_level(problems: Sequence[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.level or 0)


def _as_json(problem: Problem) -> dict[str, Any]:
    return {key: value for key, value in asdict(problem).items() if value is not None}
