"""Everything that a character rolls or sets a DC with, at one level."""

from dataclasses import dataclass, replace

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice import trials
from rules.mastery.dice.roll import Bonus, DicePool, Roll, RollKind
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, GRIPS, SINGLE_WEAPON, TWO_WEAPON, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import Rank
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Pool
from rules.words import a, sentence


@dataclass(frozen=True)
class Action:
    id: str
    name: str
    attribute: str
    roll: Roll
    dc: int | None = None  # A Mastery DC.
    off: str = ""  # Why it cannot be rolled.
    note: str = ""

    @property
    def is_miscast(self) -> bool:
        return self.id.startswith("miscast:")


@dataclass(frozen=True)
class Hallmark:
    name: str
    tier: int
    attribute: str
    dc: int


def usual_attributes(mastery: Mastery, character_class: CharacterClass) -> tuple[str, ...]:
    """The default first. A house-ruled non-caster has no casting attribute, and reasons it out instead."""
    return mastery.attributes or (character_class.casting_attribute or "Intelligence",)


def paired_attribute(evaluation: Evaluation, mastery: Mastery) -> str:
    chosen = evaluation.choices.kit.pairings.get(mastery.key)
    return chosen or usual_attributes(mastery, evaluation.character_class)[0]


def cannot_wield(character_class: CharacterClass, grip: str) -> str:
    if grip in character_class.barred_grips:
        return f"{sentence(a(character_class.name))} cannot wield {grip.lower()} weapons"
    return ""


def attribute_action(evaluation: Evaluation, attribute: str) -> Action:
    roll = trials.attribute_trial(attribute, evaluation.choices.tier(attribute))
    return Action(f"attribute:{attribute}", f"{attribute} trial", attribute, roll)


def trial_action(evaluation: Evaluation, standing: Standing) -> Action:
    """A skill's trial, or a form's miscast trial."""
    mastery = standing.mastery
    rank = standing.rank
    attribute = paired_attribute(evaluation, mastery)
    tier = evaluation.choices.tier(attribute)
    roll = trials.mastery_trial(attribute, tier, mastery.name, rank)
    dc = trials.mastery_dc(rank, tier)
    if mastery.pool != Pool.SPELL:
        return Action(f"trial:{mastery.key}", f"{mastery.name} trial", attribute, roll, dc)
    off = "" if standing.points else "Cannot be cast until Untrained"
    return Action(f"miscast:{mastery.key}", f"{mastery.name} miscast trial", attribute, roll, dc, off)


def spell_damage_action(evaluation: Evaluation, standing: Standing) -> Action:
    """Only a starting point: each spell names its own pools."""
    trial = trial_action(evaluation, standing)
    mastery = standing.mastery
    roll = _exploding(evaluation, RollKind.DAMAGE, trial.roll.pools)
    return replace(trial, id=f"spell:{mastery.key}", name=f"{mastery.name} spell damage", roll=roll)


def attack_action(evaluation: Evaluation, level: int, weapon: Weapon, rank: Rank | None = None) -> Action:
    """`rank` asks what the attack would be at another rank of its weapon type."""
    standing = evaluation.standing(weapon.type, level)
    grip = GRIPS[weapon.grip]
    rank = rank or standing.rank
    name = standing.mastery.name
    attribute = weapon.attribute or grip.attribute
    tier = evaluation.choices.tier(attribute)
    pools = (trials.tier_pool(attribute, tier), DicePool(grip.dice(rank), name, grip.two_handed))
    roll = _exploding(evaluation, RollKind.ATTACK, pools)
    note = ""
    if weapon.style == SINGLE_WEAPON:
        style = evaluation.standing(SINGLE_WEAPON, level)
        roll = replace(roll, bonuses=(Bonus(style.rank.number, style.mastery.name),))
        note = f"{style.mastery.name} adds {style.rank.number}"
    elif weapon.style == TWO_WEAPON:
        note = "Attack with both weapons: roll for each"
    return Action(
        f"attack:{grip.name}:{weapon.type}",
        f"{name} attack, {grip.name.lower()}",
        attribute,
        roll,
        trials.mastery_dc(rank, tier),
        cannot_wield(evaluation.character_class, grip.name),
        note,
    )


def defense_action(evaluation: Evaluation) -> Action:
    choices = evaluation.choices
    attribute = choices.kit.defense_attribute or max(
        DEFENSE_ATTRIBUTES, key=lambda each: choices.tier(each).number
    )
    roll = _exploding(evaluation, RollKind.DEFENSE, (trials.tier_pool(attribute, choices.tier(attribute)),))
    worn = (Bonus(choices.kit.armor, "Armor"), Bonus(choices.kit.shield, "Shield"))
    return Action(
        "defense", "Defense", attribute, replace(roll, bonuses=tuple(each for each in worn if each.amount))
    )


def hallmark(evaluation: Evaluation, level: int) -> Hallmark | None:
    character_class = evaluation.character_class
    if not character_class.hallmark:
        return None
    attribute = evaluation.choices.kit.hallmark_attribute or character_class.hallmark_attribute
    dc = trials.hallmark_dc(level, evaluation.choices.tier(attribute))
    return Hallmark(character_class.hallmark, trials.hallmark_tier(level), attribute, dc)


def weapons(evaluation: Evaluation) -> list[Weapon]:
    """Those of a type that the rulebook knows. The others are kept, and have no dice."""
    masteries = evaluation.rulebook.masteries
    carried = evaluation.choices.kit.weapons
    return [
        each for each in carried if each.type in masteries and masteries[each.type].kind == Kind.WEAPON_TYPE
    ]


def all_actions(evaluation: Evaluation, level: int) -> dict[str, Action]:
    found = [attack_action(evaluation, level, weapon) for weapon in weapons(evaluation)]
    found.append(defense_action(evaluation))
    for standing in evaluation.standings(level):
        if standing.mastery.pool != Pool.WEAPON:
            found.append(trial_action(evaluation, standing))
        if standing.mastery.pool == Pool.SPELL:
            found.append(spell_damage_action(evaluation, standing))
    found += (attribute_action(evaluation, attribute) for attribute in ATTRIBUTES)
    return {action.id: action for action in found}


def _exploding(evaluation: Evaluation, kind: RollKind, pools: tuple[DicePool, ...]) -> Roll:
    return Roll(kind, pools, d2_explodes=evaluation.rulebook.house_rules.d2_explodes)
