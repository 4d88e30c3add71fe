from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from characters.core import limits
from characters.core.games.looks import Identity
from characters.core.games.registry import GAMES
from characters.core.games.values import FileChoices
from characters.files.base_command import NO, AnsweringCommand
from characters.files.character_file import CharacterFile
from characters.files.schema import Unreadable
from characters.games.mastery.levels.starting import built_play
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.planning import solver
from rules.mastery.planning.goals import mastery_meant
from rules.mastery.planning.program import Undecided
from rules.mastery.quick.build import build
from rules.mastery.quick.concepts import CONCEPTS, Concept, concept_named
from rules.problem import Refused
from rules.words import did_you_mean, quoted


class Command(AnsweringCommand):
    help = "Build a finished Mastery character. Exit status: 0 built, 1 impossible, 2 no answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        start = parser.add_mutually_exclusive_group(required=True)
        start.add_argument("--class", dest="class_name", metavar="CLASS")
        start.add_argument(
            "--concept", metavar="NAME", help='such as "Sneaky archer", for a class and a focus'
        )
        start.add_argument("--from", dest="path", metavar="FILE", type=Path, help="finish this character")
        parser.add_argument("--level", type=int, metavar="N", help="1, or the file's, by default")
        parser.add_argument(
            "--focus", action="append", default=[], metavar="MASTERY", help="what matters most comes first"
        )
        parser.add_argument("--name")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the dice")
        super().add_arguments(parser)

    def handle(self, *args: str, as_json: bool, **options: Any) -> None:
        concept = None if options["concept"] is None else self.concept(options["concept"])
        file = self.start(concept, options["class_name"], options["path"])
        rulebook = file.content.rulebook
        choices = self.at_level(file, options["level"])
        name = file.name if options["name"] is None else " ".join(options["name"].split())
        if not (0 < len(name) <= limits.NAME_LENGTH and name.isprintable()):
            self.give_up(f"A name must be text of 1 to {limits.NAME_LENGTH} characters.")
        try:
            focus = [mastery_meant(rulebook, each[:300]).key for each in options["focus"]]
        except Refused as refusal:
            self.give_up(str(refusal))
        try:
            for problem in file.content.problems:
                raise Refused(f"The character is not legal as it stands. {problem.message}")
            built = build(rulebook, choices, str(options["seed"]), focus, concept)
        except Refused as refusal:
            self.say_json({"feasible": False, "message": str(refusal)}) if as_json else self.say(str(refusal))
            raise SystemExit(NO) from refusal
        except Undecided:
            self.give_up(f"Could not decide within {solver.SECONDS:g} seconds.")

        file = replace(file, name=name, content=replace(file.content, choices=built.choices))
        if not options["path"]:
            file = replace(file, play=built_play(rulebook, built.choices))
        if as_json:
            self.say_json(file.as_json())
            return
        evaluation = file.game.rules.evaluate(rulebook, built.choices)
        title = f"{name}, {file.game.rules.title(evaluation)}"
        for line in (title, *file.game.files.sheet_lines(evaluation), "", *built.reasons):
            self.say(line)

    def concept(self, name: str) -> Concept:
        return concept_named(name) or self.give_up(
            f"There is no concept called {quoted(name)}.{did_you_mean(name[:100], CONCEPTS, 0.4)}"
        )

    def start(self, concept: Concept | None, class_name: str | None, path: Path | None) -> CharacterFile:
        if path:
            try:
                file = self.read(path)
            except Unreadable as error:
                self.give_up(str(error))
            return (
                file
                if file.game.id == "mastery"
                else self.give_up(f"{path}: Only a Mastery character can be built.")
            )
        rulebook = bundled_rulebook()
        name = concept.class_key if concept else class_name or ""
        chosen = rulebook.class_named(name) or self.give_up(
            f"The class {quoted(name)} is unknown.{did_you_mean(name[:100], rulebook.classes, 0.5)}"
        )
        content = FileChoices(rulebook, Choices(chosen.key))
        identity = Identity(concept=concept.line if concept else "")
        return CharacterFile(GAMES["mastery"], (concept or chosen).name, {}, "", "", content, [], identity)

    def at_level(self, file: CharacterFile, level: int | None) -> Choices:
        choices: Choices = file.content.choices
        last = file.content.rulebook.house_rules.max_level
        if level is None:
            return choices
        if not 1 <= level <= last:
            self.give_up(f"The level must be from 1 to {last}, not {str(level)[:20]}.")
        return choices.back_at(level)
