from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from characters.files.base_command import AnsweringCommand
from characters.files.schema import Unreadable
from characters.games.mastery.play import storage
from rules.mastery.combat.combatant import Combatant
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import MOST_HEADS
from rules.mastery.evaluation import evaluate
from rules.mastery.odds.builds import with_average_dice
from rules.mastery.odds.fight import MOST_RUNS, RUNS, check_size, exchanges, fight_odds, warnings
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.wording import LEFT_OUT, simulated_percent
from rules.mastery.vitals.figures import health, magan
from rules.problem import Refused
from rules.words import count, did_you_mean, matching, quoted


class Command(AnsweringCommand):
    help = "The odds of a plain fight between Mastery characters and creatures of the bestiary."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE", type=Path)
        parser.add_argument(
            "--foe",
            action="append",
            required=True,
            dest="typed",
            metavar="NAME[=COUNT]",
            help="once for each kind; for a minion, the count is the heads of one group",
        )
        parser.add_argument("--runs", type=int, default=RUNS, metavar="N", help=f"{RUNS:,} by default")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        super().add_arguments(parser)

    def handle(
        self, *args: str, paths: list[Path], typed: list[str], runs: int, seed: int, as_json: bool, **_: Any
    ) -> None:
        if not 1 <= runs <= MOST_RUNS:
            self.give_up(f"The number of runs must be from 1 to {MOST_RUNS:,}, not {str(runs)[:20]}.")
        try:
            check_size(len(paths), len(typed))
            foes = self.foes(typed)
            party = [self.character(path) for path in paths]
            odds = fight_odds(party, foes, runs, seed % 2**128)  # NumPy takes no negative seed.
        except (Refused, Unreadable) as error:
            self.give_up(str(error))
        by_character = exchanges(party, foes)
        if as_json:
            characters = [
                {
                    "name": each.name,
                    "falls": round(falls, 6),
                    "deals": {foe.name: round(its.deals, 4) for foe, its in by_character[each].items()},
                    "takes": {foe.name: round(its.takes, 4) for foe, its in by_character[each].items()},
                }
                for each, falls in zip(party, odds.falls, strict=True)
            ]
            chances = {"win": round(odds.win, 6), "someone_falls": round(odds.someone_falls, 6)}
            self.say_json(
                chances | {"rounds": odds.rounds, "verdict": odds.verdict, "characters": characters}
            )
            return
        self.say(f"{odds.verdict}. The party wins: {simulated_percent(odds.win)}.")
        self.say(f"Someone falls: {simulated_percent(odds.someone_falls)}.")
        self.say(f"Likely length: {count(odds.rounds, 'round')}.")
        for each, falls in zip(party, odds.falls, strict=True):
            if not each.health:
                self.say(f"{each.name} is already at 0 health, and counts as fallen.")
                continue
            self.say(f"{each.name} falls: {simulated_percent(falls)}.")
            for foe, (deals, takes) in by_character[each].items():
                unit = " heads" if foe.combatant.is_group else ""
                self.say(f"  Against {foe.name}: deals {deals:.1f}{unit} and takes {takes:.1f} a round.")
        for warning in warnings(odds, by_character):
            self.say(warning)
        self.say(f"Fights simulated: {runs:,}. {LEFT_OUT} The method is in docs/odds.md.")

    def character(self, path: Path) -> Fighter:
        file = self.read(path)
        if file.game.id != "mastery":
            raise Refused(f"{path}: Only a Mastery character can fight.")
        evaluation = evaluate(file.content.rulebook, file.content.choices)
        level = evaluation.choices.level
        if health(evaluation, level).value is None:
            raise Refused(f"{path}: {file.name}’s health is unknown, because not all of its dice are rolled.")
        for problem in file.content.problems[:1]:
            self.warn(str(path), [f"The character is not legal. {problem.message}"])
        if magan(evaluation, level).value is None:
            self.warn(str(path), ["Magan is not rolled yet, so its average counts."])
        play = storage.from_json(file.play)
        return Fighter.of(file.name, Combatant(with_average_dice(evaluation, level), play))

    def foes(self, typed: list[str]) -> list[Fighter]:
        creatures = {each.name: each for each in bestiary().values()}
        counts: dict[str, int] = {}
        for text in typed:
            asked, has_count, digits = (part.strip() for part in text.partition("="))
            name = matching(asked[:100], creatures)
            if name is None:
                near = did_you_mean(asked[:100], creatures, 0.3)
                raise Refused(f"The bestiary has no creature called {quoted(asked)}.{near}")
            if name in counts:
                raise Refused(f"{name} is named twice. Give each kind once, as in --foe “{name}=2”.")
            if has_count and not (digits.isdecimal() and len(digits) < 19 and int(digits)):
                raise Refused(f"The count of {name} must be a whole number from 1, not {quoted(digits)}.")
            usual = creatures[name].health if creatures[name].is_group else 1
            counts[name] = int(digits) if has_count else usual
        check_size(foes=sum(1 if creatures[name].is_group else number for name, number in counts.items()))
        foes = []
        for name, number in counts.items():
            if not creatures[name].is_group:
                foes += [Fighter.of_creature(creatures[name])] * number
            elif number <= MOST_HEADS:
                foes.append(Fighter.of_creature(replace(creatures[name], health=number)))
            else:
                raise Refused(f"A group of minions has at most {MOST_HEADS} heads, not {number:,}.")
        return foes
