"""Health, magan and the armor's durability as they stand, and losing and regaining them."""

from dataclasses import replace
from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions
from rules.mastery.play.catalog import EXHAUSTED, INJURED
from rules.mastery.play.state import Dying, Play, with_count
from rules.mastery.vitals import figures

MOST_LOST = 9999
NAMES = ("health", "magan", "durability")


class Gauge(NamedTuple):
    most: int | None  # None while a die of it is missing. What is lost is counted all the same.
    lost: int

    @property
    def left(self) -> int | None:
        return None if self.most is None else max(0, self.most - self.lost)

    def losing(self, amount: int) -> int:
        """What is lost afterwards. It stops at 0."""
        return max(self.lost, min(self.lost + amount, MOST_LOST if self.most is None else self.most))

    def regaining(self, amount: int) -> int:
        """From 0, even where a lower maximum has left more lost than there is."""
        lost = self.lost if self.most is None or not amount else min(self.lost, self.most)
        return max(0, lost - amount)

    def __str__(self) -> str:
        return f"{self.lost} lost" if self.most is None else f"{self.left} of {self.most}"


def health(evaluation: Evaluation, play: Play) -> Gauge:
    return Gauge(figures.health(evaluation, evaluation.choices.level).value, play.health_lost)


def magan(evaluation: Evaluation, play: Play) -> Gauge:
    return Gauge(figures.magan(evaluation, evaluation.choices.level).value, play.magan_spent)


def durability(evaluation: Evaluation, play: Play) -> Gauge:
    """Armor that is only a typed figure has none."""
    armor = evaluation.choices.kit.worn_armor
    return Gauge(armor.durability, play.armor_wear.get(armor.name, 0)) if armor else Gauge(0, 0)


def all_of(evaluation: Evaluation, play: Play) -> dict[str, Gauge]:
    return {
        name: each(evaluation, play) for name, each in zip(NAMES, (health, magan, durability), strict=True)
    }


def dying(evaluation: Evaluation, play: Play) -> Dying | None:
    """A new maximum can lift a character from 0."""
    return play.dying if health(evaluation, play).left == 0 else None


def hurt(evaluation: Evaluation, play: Play, damage: int) -> Play:
    before = health(evaluation, play)
    play = replace(play, health_lost=before.losing(damage))
    if not before.left or damage < before.left:
        return play
    level = evaluation.choices.level
    has_timer = "no dying timer" not in evaluation.picks(level).effects
    rounds = evaluation.tier("Endurance", level).number if has_timer else None
    return replace(conditions.gained(play, INJURED), dying=Dying(damage, rounds))


def healed(evaluation: Evaluation, play: Play, amount: int) -> Play:
    lost = health(evaluation, play).regaining(amount)
    return replace(play, health_lost=lost, dying=None if amount else play.dying)


def paid(evaluation: Evaluation, play: Play, cost: int) -> Play:
    """With too little magan, the pool is emptied and the caster is a tier more Exhausted."""
    before = magan(evaluation, play)
    play = replace(play, magan_spent=before.losing(cost))
    return conditions.gained(play, EXHAUSTED) if before.left is not None and cost > before.left else play


def recharged(evaluation: Evaluation, play: Play, amount: int) -> Play:
    return replace(play, magan_spent=magan(evaluation, play).regaining(amount))


def worn(evaluation: Evaluation, play: Play, amount: int) -> Play:
    """A negative amount repairs it."""
    before = durability(evaluation, play)
    lost = before.losing(amount) if amount > 0 else before.regaining(-amount)
    return replace(play, armor_wear=with_count(play.armor_wear, evaluation.choices.kit.armor_name, lost))


def moved(evaluation: Evaluation, play: Play, name: str, by: int) -> Play:
    if name == "durability":
        return worn(evaluation, play, -by)
    if name == "health":
        return healed(evaluation, play, by) if by > 0 else hurt(evaluation, play, -by)
    if by > 0:
        return recharged(evaluation, play, by)
    return replace(play, magan_spent=magan(evaluation, play).losing(-by))
