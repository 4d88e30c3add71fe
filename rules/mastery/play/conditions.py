"""Gaining and losing conditions, and what they do to a character's figures."""

from collections.abc import Iterator
from dataclasses import replace

from rules.mastery.circumstances import RESTED, Circumstances, Influence
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.play.state import Active, Play
from rules.mastery.vitals import figures

_ALL = frozenset(["all"])


def at_tier(play: Play, name: str, tier: int) -> Play:
    """It keeps its place among the others, and goes at 0."""
    condition = CONDITIONS[name]
    found = {each.name: each for each in play.conditions}
    found[name] = replace(
        found.get(name, Active(name, held=condition.starts_held)), tier=min(tier, condition.most)
    )
    return replace(play, conditions=tuple(each for each in found.values() if each.tier > 0))


def gained(play: Play, name: str, tiers: int = 1) -> Play:
    """Opposites cancel tier for tier. Meeting two, it lowers each in full and nothing of it is left."""
    met = {each: tier for each in CONDITIONS[name].opposites if (tier := play.tier_of(each))}
    for opposite, tier in met.items():
        play = at_tier(play, opposite, tier - tiers)
    left = 0 if len(met) > 1 else max(0, tiers - sum(met.values()))
    return at_tier(play, name, play.tier_of(name) + left)


def eased(play: Play, name: str, tiers: int = 1) -> Play:
    return at_tier(play, name, play.tier_of(name) - tiers)


def holding(play: Play, name: str, held: bool) -> Play:
    found = (replace(each, held=held) if each.name == name else each for each in play.conditions)
    return replace(play, conditions=tuple(found))


def changes(before: Play, after: Play) -> list[str]:
    """Each condition that differs, in words."""
    old, new = ({each.name: each for each in play.conditions} for play in (before, after))
    return [
        str(new[name]) if name in new else f"no longer {name}"
        for name in {**old, **new}
        if before.tier_of(name) != after.tier_of(name)
    ]


def _influences(play: Play) -> Iterator[Influence]:
    for active in play.conditions:
        effect = active.effect
        for modifier, kinds in effect.modifiers.items():
            yield Influence(active.name, frozenset(kinds), modifier)
        if effect.bonus:
            times = active.tier if active.condition.stacks else 1
            yield Influence(active.name, frozenset(effect.to), bonus=effect.bonus * times)
    yield from (Influence("", _ALL, each) for each in play.modifiers)
    yield from (Influence(each.source, _ALL, bonus=each.amount) for each in play.bonuses)


def circumstances_of(evaluation: Evaluation, play: Play) -> Circumstances:
    armor = evaluation.choices.kit.worn_armor
    return Circumstances(
        tuple(_influences(play)),
        tuple((each.effect.raises, each.name) for each in play.conditions if each.effect.raises),
        sum(each.effect.dc for each in play.conditions),
        bool(armor and play.armor_wear.get(armor.name, 0) >= armor.durability),
    )


def in_play(evaluation: Evaluation, play: Play) -> Evaluation:
    """The character as it is now, and not as it is when rested."""
    circumstances = circumstances_of(evaluation, play)
    return evaluation if circumstances == RESTED else replace(evaluation, circumstances=circumstances)


def speed(evaluation: Evaluation, play: Play) -> int:
    effects = [each.effect for each in play.conditions]
    squares = figures.speed(in_play(evaluation, play), evaluation.choices.level)
    squares += sum(each.speed for each in effects)
    if any(each.halves_speed for each in effects):
        squares //= 2
    return min([squares, *(each.top_speed for each in effects if each.top_speed is not None)])
