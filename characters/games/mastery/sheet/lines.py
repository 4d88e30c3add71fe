"""The sheet's lines. Its page, its print and its text all draw on them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from characters.games.mastery.looks import ICONS, icon_of, weapon_icon
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.equipment import attacks, defense
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.catalog import DISCIPLINES, MASTERY_SOURCES, Ability
from rules.mastery.picks.maneuvers import maneuver_action, weapons_for
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import Spell
from rules.words import listed

_UNSAID = ("Personal", "Instantaneous")


class Line(NamedTuple):
    name: str
    note: str
    dice: str = ""
    action: str = ""  # The id of its roll.
    spoken: str = ""  # That roll's whole name.
    is_off: bool = False
    icon: str = ""
    page: str = ""  # Where the game describes it.
    is_under: bool = False  # It belongs to the line above.
    dc: int | None = None


@lru_cache(maxsize=2048)
def dice_of(roll: Roll) -> str:
    return str(resolve(roll))


def _joined(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)


def _dc(dc: int | None, resisted_by: Iterable[str] = ()) -> str:
    return "" if dc is None else f"DC {dc} {listed(resisted_by, 'or')}".strip()


def _rolled(action: Action, name: str, *note: object, icon: str = "", is_under: bool = False) -> Line:
    off = bool(action.off)
    dice = dice_of(action.roll)
    return Line(
        name, _joined(note), dice, action.id, action.name, off, icon, "", is_under, None if off else action.dc
    )


def weapon_facts(weapon: Weapon) -> Iterator[str]:
    if listed_weapon := weapon.listed:
        if not listed_weapon.takes_ammunition:
            yield listed(listed_weapon.damage, "or")
        yield listed_weapon.speed
        if listed_weapon.reach:
            yield f"reach {listed_weapon.reach} ft"
        if listed_weapon.reload_ap:
            yield f"reload {listed_weapon.reload_ap} AP"


def attack_lines(evaluation: Evaluation, level: int) -> Iterator[Line]:
    rulebook = evaluation.rulebook
    for weapon in attacks.weapons(evaluation):
        action = attacks.attack_action(evaluation, level, weapon)
        name = attacks.weapon_name(rulebook, weapon)
        yield _rolled(
            action,
            f"{name} ×{weapon.count}" if weapon.count > 1 else name,
            weapon.grip if weapon.type else "",
            action.attribute,
            _dc(action.dc),
            action.off or action.note or rulebook.name_of(weapon.style),
            *weapon_facts(weapon),
            icon=weapon_icon(rulebook, weapon),
        )
        if GRIPS[weapon.grip].is_ranged and not action.off:
            feet = (
                [f"to {each} ft" for each in weapon.listed.ranges]
                if weapon.listed
                else ["near", "far", "farthest"]
            )
            targets = (
                f"{target}+ {at}"
                for target, at in zip(attacks.aiming_targets(evaluation, level), feet, strict=True)
            )
            yield _rolled(attacks.aim_action(evaluation, level), "Aim", ", ".join(targets), is_under=True)


def defense_line(evaluation: Evaluation, level: int) -> Line:
    kit = evaluation.choices.kit
    action = defense.defense_action(evaluation, level)
    bonuses = (f"{each.source} {each.amount}".replace("-", "−") for each in action.roll.bonuses)
    without = "before resistance" if kit.worn_armor else ""
    return _rolled(action, "Defense", action.attribute, *bonuses, without, icon=ICONS["Weapon and Shield"])


def resistance_lines(evaluation: Evaluation, level: int) -> list[Line]:
    """For a named armor: the defense against each type of damage, with the resistance as its note."""
    if not evaluation.choices.kit.worn_armor:
        return []
    resistances = defense.resistances(evaluation, level)
    return [
        _rolled(defense.defense_action(evaluation, level, each), each, resistances[each])
        for each in DAMAGE_TYPES
    ]


def mastery_lines(evaluation: Evaluation, level: int, standing: Standing) -> Iterator[Line]:
    mastery = standing.mastery
    action = actions.trial_action(evaluation, level, standing)
    rank = standing.rank.name
    icon = icon_of(mastery)
    if action.off:
        why = "cannot be cast" if mastery.pool == Pool.SPELL else "its die joins other rolls"
        yield _rolled(action, mastery.name, f"{rank}: {why}", icon=icon)
        return
    held = disciplines(evaluation, level, mastery.key)
    yield _rolled(
        action, mastery.name, rank, action.attribute, _dc(action.dc), action.note, ", ".join(held), icon=icon
    )
    if mastery.pool == Pool.SPELL:
        damage = actions.spell_damage_action(evaluation, level, standing)
        yield _rolled(damage, f"{mastery.name} damage", f"An aura does {standing.rank.number}", is_under=True)
    elif (
        (held or evaluation.choices.picks)
        and standing.points
        and len(held) < len(DISCIPLINES.get(mastery.key, ()))
    ):
        name = "Any other discipline" if held else "Without a discipline"
        yield _rolled(actions.lacking_action(evaluation, level, standing), name, is_under=True)


def disciplines(evaluation: Evaluation, level: int, skill: str) -> list[str]:
    return [each.name for each in evaluation.picks(level).disciplines if each.source == skill]


def attribute_lines(evaluation: Evaluation, level: int) -> Iterator[Line]:
    for name in ATTRIBUTES:
        attribute = evaluation.attribute(name, level)
        tier = attribute.tier
        note = (
            f"Tier {tier.number}"
            if attribute.known_by == "tier"
            else f"{attribute.score} · Tier {tier.number}"
        )
        yield Line(name, note, f"2d{tier.sides}", f"attribute:{name}", f"{name} trial")


def spell_line(evaluation: Evaluation, level: int, spell: Spell) -> Line:
    _, form, dc, off = casting(evaluation, level, spell)
    sample = spell.sample
    cost = "" if spell.cost is None else f"{spell.cost} magan"
    if sample and sample.varies_with:
        cost = f"{cost or 'Cost'}{' or more,' * bool(cost)} by {sample.varies_with}"
    note = _joined(
        (
            off,
            cost,
            spell.speed and spell.speed + ", 2 AP" * spell.takes_two_ap,
            _dc(dc, sample.resisted_by) if sample and sample.resisted_by else _dc(None if sample else dc),
            ", ".join(each for each in (spell.reach, spell.scale, spell.duration) if each not in _UNSAID),
            f"{form.rank.number} damage" if form and spell.kind == "aura" else "",
        )
    )
    line = Line(
        spell.name, note, is_off=bool(off), icon=icon_of(form.mastery) if form else ICONS["Spellcraft"]
    )
    if form and not off and spell.kind == "damage":
        damage = actions.spell_damage_action(evaluation, level, form)
        return line._replace(dice=dice_of(damage.roll), action=damage.id, spoken=f"{spell.name} damage")
    return line


def maneuver_line(evaluation: Evaluation, level: int, maneuver: Ability) -> Line:
    """With the first weapon that can make it."""
    costs = list(costs_of(evaluation, level, maneuver))
    for weapon in weapons_for(evaluation, level, maneuver) if maneuver.rolls or maneuver.resisted_by else ():
        action = maneuver_action(evaluation, level, maneuver, weapon)
        note = (
            *costs,
            attacks.weapon_name(evaluation.rulebook, weapon),
            *(each.title() for each in maneuver.modifiers),
            _dc(action.dc, maneuver.resisted_by) if maneuver.resisted_by else "",
        )
        line = _rolled(action, maneuver.name, *note) if maneuver.rolls else Line(maneuver.name, _joined(note))
        return line._replace(page=maneuver.page, dc=None)
    return Line(maneuver.name, _joined(costs), page=maneuver.page)


def ability_groups(evaluation: Evaluation, level: int) -> dict[str, list[Line]]:
    """By the class or mastery that they come from. Disciplines are beside their skills instead."""
    picks = evaluation.picks(level)
    labels = {each: earned.list.label for earned in picks.earned.values() for each in earned.abilities}
    notes: dict[Ability, list[str]] = {}
    for earned in picks.earned.values():
        for place in earned.places if earned.list.repeats else ():
            if place.name and not place.fault:
                notes.setdefault(earned.list.entries[place.name], []).append(place.earned_by)
    groups: dict[str, list[Line]] = {}
    for ability in picks.abilities:
        if ability.kind == "ability":
            is_of_class = ability.source not in MASTERY_SOURCES
            title = (
                evaluation.character_class.name
                if is_of_class
                else evaluation.rulebook.name_of(ability.source)
            )
            label = labels.get(ability, "")  # A name such as "Small" says nothing by itself.
            label = "" if label.endswith("ability") else label
            note = _joined((listed(notes.get(ability, ())) or label, *costs_of(evaluation, level, ability)))
            groups.setdefault(title, []).append(Line(ability.name, note, page=ability.page))
    if own := evaluation.choices.own_abilities:
        groups["Your own"] = [Line(each.name, each.note) for each in own]
    return groups
