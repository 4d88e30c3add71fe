"""What a rest gives back."""

from random import Random
from typing import NamedTuple

from rules.mastery.data_files import data_file
from rules.mastery.dice.chart import Dice
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.amounts import added_to
from rules.mastery.play import conditions, fights, gauges, uses
from rules.mastery.play.catalog import EXHAUSTED, RESTS, Rest
from rules.mastery.play.state import Play
from rules.real_dice import possible, typed_total


class Recovery(NamedTuple):
    dice: Dice
    flat: int

    def __str__(self) -> str:
        parts = [self.dice.short if self.dice.number else "", str(self.flat or "")]
        return " + ".join(filter(None, parts)) or "0"

    def rolled(self, random: Random, typed: int | None) -> tuple[int, str]:
        """The amount and, if dice gave it, the working."""
        number, sides = self.dice
        if not number:
            return self.flat, ""
        if typed is not None:
            amount = possible(typed, str(self), number + self.flat, number * sides + self.flat)
            return amount, f"{self} came to {amount} with real dice"
        faces = [random.randint(1, sides) for _ in range(number)]
        amount = sum(faces) + self.flat
        return amount, f"{self} rolled {' and '.join(map(str, faces))}, for {amount}"


class Rested(NamedTuple):
    play: Play
    news: list[str]
    rolled: list[str]  # The dice, in words.


def sleeps_well_outdoors(evaluation: Evaluation) -> bool:
    return bool(
        data_file("mastery-classes").get(evaluation.character_class.key, {}).get("sleeps_well_outdoors")
    )


def rest_had(evaluation: Evaluation, name: str, is_safe: bool) -> Rest:
    rest = RESTS[name]
    return RESTS[rest.when_safe] if rest.when_safe and is_safe and sleeps_well_outdoors(evaluation) else rest


def _recovery(evaluation: Evaluation, rest: Rest, attribute: str) -> Recovery:
    level = evaluation.choices.level
    sides = rest.sides or evaluation.tier(attribute, level).sides
    return Recovery(Dice(rest.dice, sides), rest.flat + level * rest.adds_level)


def recoveries(evaluation: Evaluation, play: Play, rest: Rest) -> dict[str, Recovery]:
    """Of health and, for a caster, magan."""
    found: dict[str, Recovery] = {}
    level = evaluation.choices.level
    if rest.is_a_rest and (rest.heals_the_fallen or gauges.health(evaluation, play).left != 0):
        dice, flat = _recovery(evaluation, rest, "Endurance")
        if "highest rest dice" in evaluation.picks(level).effects:
            dice, flat = Dice(0, dice.sides), flat + dice.number * dice.sides
        found["health"] = Recovery(dice, flat + added_to(evaluation, level, "rest health"))
    if rest.is_a_rest and evaluation.character_class.casts:
        found["magan"] = _recovery(evaluation, rest, evaluation.character_class.casting_attribute)
    return found


def _with_exhaustion(evaluation: Evaluation, play: Play, rest: Rest) -> Play:
    if rest.exhausted > 0:
        return conditions.gained(play, EXHAUSTED, rest.exhausted, held=True)
    tier = play.tier_of(EXHAUSTED)
    usual = min(tier, max(tier + rest.exhausted, rest.least_exhausted))
    at_least = added_to(evaluation, evaluation.choices.level, "rest Exhausted")
    return conditions.at_tier(play, EXHAUSTED, min(usual, tier - at_least))


def rested(evaluation: Evaluation, play: Play, rest: Rest, random: Random) -> Rested:
    """A night also ends any fight."""
    after = _with_exhaustion(evaluation, fights.over(play), rest)
    after, back = uses.refilled(evaluation, after, uses.AT_A_REST if rest.is_a_rest else uses.AT_DAWN)
    news, rolled = [], []
    ways = {"health": (gauges.healed, gauges.health), "magan": (gauges.recharged, gauges.magan)}
    # The form has a box for health and, for a caster, one for magan, whether or not this rest rolls them.
    typed = {"health": typed_total(random)}
    if evaluation.character_class.casts:
        typed["magan"] = typed_total(random)
    for what, recovery in recoveries(evaluation, play, rest).items():
        regain, gauge = ways[what]
        if not gauge(evaluation, play).lost:
            continue
        amount, working = recovery.rolled(random, typed[what])
        had = gauge(evaluation, after)
        after = regain(evaluation, after, amount)
        news.append(f"+{min(amount, had.lost, had.most or amount)} {what}, now {gauge(evaluation, after)}")
        if working:
            rolled.append(f"{what.title()}: {working}")
    return Rested(after, [*news, *fights.news_of(play, after, back)], rolled)
