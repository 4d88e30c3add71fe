"""Health, magan and the armor's durability as they stand, and losing and regaining them."""

from dataclasses import replace
from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions
from rules.mastery.play.catalog import ATTRITION, EXHAUSTED, INJURED, UNCONSCIOUS
from rules.mastery.play.state import Dying, Play, with_count
from rules.mastery.vitals import figures

MOST_LOST = 9999
MOST_ROLLS_DUE = 20
NAMES = ("health", "magan", "durability", "shield")


class Gauge(NamedTuple):
    most: int | None  # It is None until its first die is rolled. What is lost is counted all the same.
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
    evaluation = conditions.with_standing_bonuses(evaluation, play)
    return Gauge(figures.health(evaluation, evaluation.choices.level).so_far, play.health_lost)


def magan(evaluation: Evaluation, play: Play) -> Gauge:
    evaluation = conditions.with_standing_bonuses(evaluation, play)
    return Gauge(figures.magan(evaluation, evaluation.choices.level).so_far, play.magan_spent)


def durability(evaluation: Evaluation, play: Play) -> Gauge:
    armor, most = evaluation.armor
    return Gauge(most, play.armor_wear.get(armor, 0))


def shield(evaluation: Evaluation, play: Play) -> Gauge:
    name, most = evaluation.shield
    return Gauge(most, play.shield_wear.get(name, 0))


def all_of(evaluation: Evaluation, play: Play) -> dict[str, Gauge]:
    gauges = (health, magan, durability, shield)
    return {name: each(evaluation, play) for name, each in zip(NAMES, gauges, strict=True)}


def dying(evaluation: Evaluation, play: Play) -> Dying | None:
    """A new maximum can lift a character from 0."""
    return play.dying if health(evaluation, play).left == 0 else None


def has_a_dying_timer(evaluation: Evaluation) -> bool:
    return "no dying timer" not in evaluation.picks(evaluation.choices.level).effects


def hurt(evaluation: Evaluation, play: Play, damage: int, *, is_magic: bool = False) -> Play:
    """Takes `damage` from health, and notes the rolls that this calls for."""
    before = health(evaluation, play)
    if evaluation.shares_health and before.left:
        # This does not stop at 0, because the owner's Endurance trial is against all of the damage.
        return replace(play, health_lost=before.lost + damage)
    was_dying = dying(evaluation, play)
    play = replace(play, health_lost=before.losing(damage))
    if damage and play.declared:
        losses = (*play.declared.losses, damage)[:MOST_ROLLS_DUE]
        play = replace(play, declared=replace(play.declared, losses=losses))
    if evaluation.creature or not damage or before.left is None or damage < before.left:
        return play
    if before.left:
        play = conditions.gained(play, INJURED)
    if not has_a_dying_timer(evaluation):
        old = was_dying or Dying(damage)
        below = min(old.below + damage - before.left, MOST_LOST)
        return replace(play, dying=replace(old, below=below, trial_due=old.trial_due or is_magic))
    is_awake = not play.tier_of(UNCONSCIOUS)
    if before.left:
        rounds = evaluation.tier("Endurance", evaluation.choices.level).number
        return replace(play, dying=Dying(damage, rounds, trial_due=is_awake))
    if was_dying and is_awake:
        traumas = min(was_dying.traumas_due + 1, MOST_ROLLS_DUE)
        return replace(play, dying=replace(was_dying, target=damage, trial_due=True, traumas_due=traumas))
    return play


def healed(evaluation: Evaluation, play: Play, amount: int) -> Play:
    """Any healing cancels Attrition. At 0 health it also stops the timer, and wakes the character."""
    if not amount:
        return play
    before = health(evaluation, play)
    play = conditions.at_tier(play, ATTRITION, 0)
    if (was_dying := dying(evaluation, play)) and was_dying.below:
        if amount <= was_dying.below:
            return replace(play, dying=replace(was_dying, below=was_dying.below - amount))
        amount -= was_dying.below
    if before.left == 0:
        play = conditions.at_tier(play, UNCONSCIOUS, 0)
    return replace(play, health_lost=before.regaining(amount), dying=None)


def paid(evaluation: Evaluation, play: Play, cost: int) -> Play:
    """With too little magan, the pool is emptied and the caster is a tier more Exhausted."""
    before = magan(evaluation, play)
    play = replace(play, magan_spent=before.losing(cost))
    if before.left is not None and cost > before.left:
        return conditions.gained(play, EXHAUSTED, held=True)
    return play


def recharged(evaluation: Evaluation, play: Play, amount: int) -> Play:
    return replace(play, magan_spent=magan(evaluation, play).regaining(amount))


def worn(evaluation: Evaluation, play: Play, amount: int) -> Play:
    """A negative amount repairs it."""
    before = durability(evaluation, play)
    lost = before.losing(amount) if amount > 0 else before.regaining(-amount)
    return replace(play, armor_wear=with_count(play.armor_wear, evaluation.armor[0], lost))


def shield_worn(evaluation: Evaluation, play: Play, amount: int) -> Play:
    """A negative amount repairs the shield."""
    before = shield(evaluation, play)
    lost = before.losing(amount) if amount > 0 else before.regaining(-amount)
    return replace(play, shield_wear=with_count(play.shield_wear, evaluation.shield[0], lost))


def moved(evaluation: Evaluation, play: Play, name: str, by: int) -> Play:
    if name == "shield":
        return shield_worn(evaluation, play, -by)
    if name == "durability":
        return worn(evaluation, play, -by)
    if name == "health":
        return healed(evaluation, play, by) if by > 0 else hurt(evaluation, play, -by)
    if by > 0:
        return recharged(evaluation, play, by)
    return replace(play, magan_spent=magan(evaluation, play).losing(-by))
