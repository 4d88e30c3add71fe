from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from characters.files.base_command import NO, AnsweringCommand
from characters.files.schema import Unreadable
from rules.mastery.choices import AnyGoal, Choices
from rules.mastery.difference import differences
from rules.mastery.planning import goals, solver
from rules.mastery.planning.planner import Clash, plan, without_plan
from rules.mastery.planning.program import Undecided
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import listed


class Command(AnsweringCommand):
    help = "Find a legal path to some goals. Exit status: 0 found, 1 impossible, 2 no answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path)
        parser.add_argument(
            "--goal",
            action="append",
            default=[],
            dest="typed",
            metavar="GOAL",
            help="such as Swords=Master@15; without any, the file's own goals",
        )
        parser.add_argument("--fill-past", action="store_true", help="also add points at earlier levels")
        super().add_arguments(parser)

    def handle(
        self, *args: str, path: Path, typed: list[str], fill_past: bool, as_json: bool, **options: Any
    ) -> None:
        try:
            file = self.read(path)
        except Unreadable as error:
            self.give_up(str(error))
        if file.game.id != "mastery":
            self.give_up(f"{path}: Only a Mastery character can be planned.")
        rulebook = file.content.rulebook
        choices = file.content.choices
        wanted = self.goals(rulebook, choices, typed)
        for text, goal in zip(typed, wanted, strict=False):
            if not as_json and rulebook.name_of(goal.key) not in text:
                self.say(f"Read “{text}” as {goals.describe(rulebook, goal)}.")
        try:
            if file.content.problems:
                found: Any = Clash(
                    (), f"The character is not legal as it stands. {file.content.problems[0].message}"
                )
            else:
                found = plan(rulebook, choices, wanted, fill_past=fill_past, remedies=not as_json)
        except Undecided:
            self.give_up(f"Could not decide within {solver.SECONDS:g} seconds. Try fewer goals.")

        if isinstance(found, Clash):
            self.report_clash(found, typed or [goals.describe(rulebook, goal) for goal in wanted], as_json)
        elif as_json:
            planned = replace(file, content=replace(file.content, choices=found.choices))
            self.say_json({"feasible": True, "character": planned.as_json()})
        else:
            steps = [
                f"  {what}: {how}"
                for what, how in differences(rulebook, without_plan(choices), found.choices)
            ]
            for line in [f"{file.name} can get there{':' if steps else ' with no more points.'}", *steps]:
                self.say(line)

    def goals(self, rulebook: Rulebook, choices: Choices, typed: list[str]) -> list[AnyGoal]:
        if len(typed) > goals.MOST_GOALS:
            self.give_up(f"That is {len(typed)} goals. The most is {goals.MOST_GOALS}.")
        try:
            wanted = [goals.parse(rulebook, text) for text in typed] or list(choices.all_goals)
        except Refused as refusal:
            self.give_up(str(refusal))
        return wanted or self.give_up("The file has no goals. Give one, as in --goal Swords=Master@15.")

    def report_clash(self, clash: Clash, typed: list[str], as_json: bool) -> None:
        conflict = [typed[position] for position in clash.positions]
        if as_json:
            self.say_json({"feasible": False, "conflict": conflict, "message": clash.reason})
        else:
            self.say(f"Impossible: {', '.join(conflict)}" if conflict else "No plan.")
            self.say(f"  {clash.reason}")
            for remedy in clash.remedies:
                moves = (
                    f"{typed[position]} by level {level}" if level else f"no {typed[position]}"
                    for position, level in remedy.items()
                )
                self.say(f"  All would work with {listed(moves)}.")
        raise SystemExit(NO)
