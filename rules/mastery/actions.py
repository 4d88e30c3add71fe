"""A roll that a character can make at one level, and those of its attributes, skills and forms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.mastery.dice import trials
from rules.mastery.dice.chart import Dice, chart_entry
from rules.mastery.dice.roll import Bonus, DicePool, Modifier, Roll, RollKind
from rules.mastery.equipment.load import worn_load
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import Granted, reasons
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.amounts import added_by, added_to
from rules.mastery.picks.catalog import MASTERY_SOURCES, NO_SOURCE
from rules.mastery.rulebook import Mastery, Pool
from rules.words import folded

MOST_EXTRA_HITS = 10


class ExtraHit(NamedTuple):
    """A die that follows an attack which does damage, as a second hit of its own type."""

    source: str
    dice: Dice
    damage_type: str
    skips_armor: bool = False


@dataclass(frozen=True)
class Action:
    id: str
    name: str
    attribute: str
    roll: Roll
    dc: int | None = None  # A Mastery DC.
    off: str = ""  # Why it cannot be rolled.
    note: str = ""
    why: tuple[str, ...] = ()  # The items, conditions and standing bonuses that change it.
    # A defense in a named armor cannot be rolled until the type of damage says which resistance to add.
    needs_damage_type: bool = False
    extra_hits: tuple[ExtraHit, ...] = ()

    @property
    def is_miscast(self) -> bool:
        return self.id.startswith("miscast:")


@dataclass(frozen=True)
class Hallmark:
    name: str
    tier: int
    sides: int
    attribute: str  # Empty for one that has no DC.
    dc: int | None


def exploding(
    evaluation: Evaluation, kind: RollKind, pools: tuple[DicePool, ...], bonuses: Iterable[Bonus] = ()
) -> Roll:
    return Roll(kind, pools, bonuses=tuple(bonuses), d2_explodes=evaluation.rulebook.house_rules.d2_explodes)


def with_granted(action: Action, granted: Sequence[Granted]) -> Action:
    """The action with these bonuses in its roll, and their sources in its `why`."""
    if not granted:
        return action
    roll = replace(
        action.roll,
        bonuses=(*action.roll.bonuses, *added_by(granted)),
        modifiers=action.roll.modifiers.union(
            Modifier(each.bonus.modifier) for each in granted if each.bonus.modifier
        ),
    )
    hits = (
        ExtraHit(each.source, chart_entry(each.bonus.die), each.bonus.type, each.skips_armor)
        for each in granted
        if each.bonus.die
    )
    why = (*action.why, *reasons(granted))
    return replace(action, roll=roll, why=why, extra_hits=(*action.extra_hits, *hits)[:MOST_EXTRA_HITS])


def on_trials_of(evaluation: Evaluation, name: str) -> list[Granted]:
    return [each for each in evaluation.granted if folded(each.bonus.on) == folded(f"trial:{name}")]


def why_spell_dc(evaluation: Evaluation) -> tuple[str, ...]:
    return reasons(each for each in evaluation.granted if each.adds_to("dc"))


def usual_attributes(evaluation: Evaluation, level: int, mastery: Mastery) -> tuple[str, ...]:
    """The default first. A house-ruled non-caster has no casting attribute, and reasons it out instead."""
    for _, effect in evaluation.picks(level).effects.get(mastery.key, ()):
        if effect.attribute:
            return (effect.attribute,)
    return mastery.attributes or (evaluation.character_class.casting_attribute or "Intelligence",)


def paired_attribute(evaluation: Evaluation, level: int, mastery: Mastery) -> str:
    return evaluation.choices.kit.pairings.get(mastery.key) or usual_attributes(evaluation, level, mastery)[0]


def has_a_trial(mastery: Mastery) -> bool:
    return mastery.pool != Pool.WEAPON and not MASTERY_SOURCES.get(mastery.key, NO_SOURCE).only_lends_its_die


def attribute_action(evaluation: Evaluation, level: int, attribute: str) -> Action:
    roll = trials.attribute_trial(attribute, evaluation.tier(attribute, level))
    action = Action(f"attribute:{attribute}", f"{attribute} trial", attribute, roll)
    return with_granted(action, on_trials_of(evaluation, attribute))


def sheltered_action(evaluation: Evaluation, level: int, attribute: str) -> Action:
    """An attribute trial to which Cover applies."""
    trial = attribute_action(evaluation, level, attribute)
    return replace(trial, id=f"sheltered:{attribute}", name=f"{trial.name} against spell damage")


def mastery_dc(evaluation: Evaluation, level: int, standing: Standing) -> int:
    """Of a skill or form."""
    source = MASTERY_SOURCES.get(standing.mastery.key, NO_SOURCE)
    attribute = source.dc_attribute or paired_attribute(evaluation, level, standing.mastery)
    dc = trials.mastery_dc(standing.rank, evaluation.tier(attribute, level)) + evaluation.circumstances.dc
    if standing.mastery.pool == Pool.SPELL:
        dc += added_to(evaluation, level, "dc")
    return dc - worn_load(evaluation.choices.kit) if attribute == source.dc_loses_worn_load_on else dc


def _modifiers(evaluation: Evaluation, level: int, mastery: Mastery) -> dict[Modifier, str]:
    """Those that a skill's trials always have, each with the ability that gives it."""
    effects = evaluation.picks(level).effects.get(mastery.key, ())
    return {Modifier(effect.modifier): ability.name for ability, effect in effects if effect.modifier}


def _plain_trial_roll(evaluation: Evaluation, level: int, standing: Standing) -> Roll:
    mastery = standing.mastery
    attribute = paired_attribute(evaluation, level, mastery)
    modifiers = frozenset(_modifiers(evaluation, level, mastery))
    return trials.mastery_trial(
        attribute, evaluation.tier(attribute, level), mastery.name, standing.rank, modifiers
    )


def _plain_trial(evaluation: Evaluation, level: int, standing: Standing) -> Action:
    mastery = standing.mastery
    roll = _plain_trial_roll(evaluation, level, standing)
    attribute = roll.pools[0].label
    if not has_a_trial(mastery):
        off = f"{mastery.name} has no trial of its own: its die joins other rolls"
        die = replace(roll, pools=roll.pools[1:])
        return Action(f"trial:{mastery.key}", f"{mastery.name} die", attribute, die, off=off)
    dc = mastery_dc(evaluation, level, standing)
    if mastery.pool == Pool.SPELL:
        off = "" if standing.points else "Cannot be cast until Untrained"
        return Action(
            f"miscast:{mastery.key}",
            f"{mastery.name} miscast trial",
            attribute,
            roll,
            dc,
            off,
            why=why_spell_dc(evaluation),
        )
    note = ", ".join(
        f"{name} gives {each.title()}" for each, name in _modifiers(evaluation, level, mastery).items()
    )
    return Action(f"trial:{mastery.key}", f"{mastery.name} trial", attribute, roll, dc, note=note)


def trial_action(evaluation: Evaluation, level: int, standing: Standing) -> Action:
    """A skill's trial, or a form's miscast trial."""
    granted = on_trials_of(evaluation, standing.mastery.name)
    return with_granted(_plain_trial(evaluation, level, standing), granted)


def trial_roll(evaluation: Evaluation, level: int, standing: Standing) -> Roll:
    """With both dice, also for a mastery that only lends its die."""
    plain = Action("", "", "", _plain_trial_roll(evaluation, level, standing))
    return with_granted(plain, on_trials_of(evaluation, standing.mastery.name)).roll


def lacking_action(evaluation: Evaluation, level: int, standing: Standing) -> Action:
    """A skill's trial in a discipline that the character lacks."""
    trial = trial_action(evaluation, level, standing)
    attribute, mastery = trial.roll.pools
    roll = replace(trial.roll, pools=(attribute, mastery._replace(dice=Dice(1, RANKS[0].sides))))
    name = f"{trial.name}, without the discipline"
    return replace(trial, id=f"lacking:{standing.mastery.key}", name=name, roll=roll, dc=None)


def spell_damage_action(evaluation: Evaluation, level: int, standing: Standing) -> Action:
    """The casting die and the form's. An aura does the form's rank number instead."""
    trial = _plain_trial(evaluation, level, standing)
    mastery = standing.mastery
    roll = exploding(evaluation, RollKind.DAMAGE, trial.roll.pools)
    return replace(trial, id=f"spell:{mastery.key}", name=f"{mastery.name} spell damage", roll=roll)


def healing_action(evaluation: Evaluation, level: int, standing: Standing) -> Action:
    damage = spell_damage_action(evaluation, level, standing)
    return replace(damage, id=f"healing:{standing.mastery.key}", name=f"{standing.mastery.name} healing")


def hallmark(evaluation: Evaluation, level: int) -> Hallmark | None:
    character_class = evaluation.character_class
    if not character_class.hallmark:
        return None
    tier = trials.hallmark_tier(level)
    usual = character_class.hallmark_attribute
    attribute = usual and (evaluation.choices.kit.hallmark_attribute or usual)
    dc = trials.hallmark_dc(level, evaluation.tier(attribute, level)) if attribute else None
    return Hallmark(character_class.hallmark, tier, RANKS[tier - 1].sides, attribute, dc)
