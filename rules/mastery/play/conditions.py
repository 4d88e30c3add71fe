"""Gaining and losing conditions, and what they do to a character's figures."""

from collections.abc import Iterator
from dataclasses import replace

from rules.mastery.circumstances import RESTED, Circumstances, Influence
from rules.mastery.creatures.creature import PASSING_TYPES, WEARING_TYPES
from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import KINDS_OF_ROLL, Granted
from rules.mastery.play.catalog import ATTRITION, CONDITIONS, MAGIC, MUNDANE
from rules.mastery.play.state import Active, Dose, Play, with_count
from rules.mastery.vitals import figures

MOST_DOSES = 20
_ALL = frozenset(["all"])
_TYPES = {MUNDANE: DAMAGE_TYPES, MAGIC: (*WEARING_TYPES, *PASSING_TYPES)}


def with_active(play: Play, changed: Active) -> Play:
    """The condition keeps its place among the others, and goes at tier 0."""
    found = {each.name: each for each in play.conditions} | {changed.name: changed}
    return replace(play, conditions=tuple(each for each in found.values() if each.tier > 0))


def at_tier(play: Play, name: str, tier: int) -> Play:
    """Lowering a condition takes its unheld tiers first."""
    old = play.active(name) or Active(name, 0)
    new = replace(old, tier=min(tier, old.condition.most), startled=min(old.startled, tier))
    return with_active(play, new.holding(old.tiers_held))


def gained(
    play: Play,
    name: str,
    tiers: int = 1,
    *,
    by: str = "",
    held: bool = False,
    for_fight: bool = False,
    is_new: bool = True,
) -> Play:
    """`by` is the inflicter's id, and `held` says that a source holds the added tiers: until the fight
    ends with `for_fight`, or else until someone lets them go.

    Pass `is_new=False` for tiers added before the inflicter's own turn, so that they fall when it ends.
    Opposites cancel tier for tier. A condition that meets two lowers each in full, and none of it is left.
    """
    met = {each: tier for each in CONDITIONS[name].opposites if (tier := play.tier_of(each))}
    for opposite, tier in met.items():
        play = at_tier(play, opposite, tier - tiers)
    left = 0 if len(met) > 1 else max(0, tiers - sum(met.values()))
    play = at_tier(play, name, play.tier_of(name) + left)
    active = play.active(name)
    if not (left and active and active.condition.can_fall):
        return play
    if held:
        active = replace(active, held_for_fight=active.held_for_fight + (left if for_fight else 0))
        active = active.holding(active.tiers_held + left)
    return with_active(play, replace(active, by=by, is_new=is_new and active.falls))


def with_attrition(play: Play, dose: Dose) -> Play:
    active = play.active(ATTRITION) or Active(ATTRITION)
    return with_active(play, replace(active, doses=(*active.doses, dose)[:MOST_DOSES]))


def eased(play: Play, name: str, tiers: int = 1) -> Play:
    return at_tier(play, name, play.tier_of(name) - tiers)


def holding(play: Play, name: str, tiers: int) -> Play:
    active = play.active(name)
    return with_active(play, active.holding(tiers)) if active else play


def warded(play: Play, against: str, pool: int) -> Play:
    """A new ward replaces the one against that form, and a pool of 0 ends it."""
    return replace(play, wards=with_count(play.wards, against, pool))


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
    for each in play.bonuses:
        if each.on in KINDS_OF_ROLL:
            standing = Modifier(each.modifier) if each.modifier else None
            yield Influence(each.source, frozenset([KINDS_OF_ROLL[each.on]]), standing, each.amount)


def _granted(play: Play) -> tuple[Granted, ...]:
    limited = (each for each in play.bonuses if each.on not in KINDS_OF_ROLL)
    return tuple(Granted(each.source, each.bonus, each.weapon, each.skips_armor) for each in limited)


def with_standing_bonuses(evaluation: Evaluation, play: Play) -> Evaluation:
    """For maximum health and magan, which a standing bonus changes and a condition does not."""
    granted = _granted(play)
    if granted == evaluation.circumstances.granted:
        return evaluation
    return replace(evaluation, circumstances=evaluation.circumstances._replace(granted=granted))


def _resistances(play: Play) -> Iterator[tuple[str, int]]:
    for effect in play.effects:
        for name in effect.resists:
            yield from ((each, effect.resistance) for each in _TYPES.get(name, (name,)))


def circumstances_of(evaluation: Evaluation, play: Play) -> Circumstances:
    armor, durability = evaluation.armor
    shield, shield_durability = evaluation.shield
    return Circumstances(
        tuple(_influences(play)),
        tuple((each.effect.raises, each.name) for each in play.conditions if each.effect.raises),
        sum(each.dc for each in play.effects),
        is_armor_broken=bool(armor and play.armor_wear.get(armor, 0) >= durability),
        is_shield_broken=bool(shield and play.shield_wear.get(shield, 0) >= shield_durability),
        is_helpless=any(each.is_helpless for each in play.effects),
        resistances=tuple(_resistances(play)),
        granted=_granted(play),
    )


def in_play(evaluation: Evaluation, play: Play) -> Evaluation:
    """The character as it is now, and not as it is when rested."""
    circumstances = circumstances_of(evaluation, play)
    return evaluation if circumstances == RESTED else replace(evaluation, circumstances=circumstances)


def speed(evaluation: Evaluation, play: Play) -> int:
    effects = play.effects
    squares = figures.speed(in_play(evaluation, play), evaluation.choices.level)
    squares += sum(each.speed for each in effects)
    if any(each.halves_speed for each in effects):
        squares //= 2
    return min([squares, *(each.top_speed for each in effects if each.top_speed is not None)])
