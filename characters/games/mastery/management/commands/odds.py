from argparse import ArgumentParser
from typing import Any

from characters.files.base_command import AnsweringCommand
from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Bonus, DicePool, Modifier, Roll, RollKind, remarks, resolve
from rules.problem import Refused


class Command(AnsweringCommand):
    help = "The mean of a Mastery roll, and its chance of meeting a target."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "pools", nargs="+", metavar="POOL", help="an entry of the die chart, such as 1d8 or 2d6"
        )
        parser.add_argument(
            "--kind", type=str.lower, choices=[each.value for each in RollKind], default="trial"
        )
        for modifier in Modifier:
            parser.add_argument(f"--{modifier}", action="store_true")
        parser.add_argument(
            "--two-handed", action="store_true", help="the last pool adds a die and drops its lowest"
        )
        parser.add_argument(
            "--bonus", type=int, action="append", default=[], metavar="N", help="negative for a penalty"
        )
        parser.add_argument("--target", type=int, metavar="N")
        super().add_arguments(parser)

    def handle(self, *args: str, pools: list[str], as_json: bool, **options: Any) -> None:
        try:
            *first, last = (DicePool(chart_entry(text)) for text in pools)
            roll = Roll(
                RollKind(options["kind"]),
                (*first, last._replace(two_handed=options["two_handed"])),
                frozenset(modifier for modifier in Modifier if options[modifier]),
                tuple(map(Bonus, options["bonus"])),
                options["target"],
            )
            throw = resolve(roll)
        except Refused as refusal:
            self.give_up(str(refusal))
        odds = odds_of(throw)
        if as_json:
            entries = [str(handful.entry) for handful in throw.handfuls]
            self.say_json({"pools": entries, "mean": round(odds.mean, 6), "chance": odds.chance})
            return
        self.say(f"{roll.kind.title()}: {throw}")
        self.say(f"Mean: {odds.mean:.2f}")
        if odds.chance is not None:
            self.say(f"Chance to meet {throw.target}: {odds.chance:.2%}")
        for remark in remarks(roll):
            self.say(remark)
