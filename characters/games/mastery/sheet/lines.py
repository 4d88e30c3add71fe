"""The sheet's lines. Its page, its print and its text all draw on them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from characters.games.mastery.looks import ICONS, icon_of, weapon_icon
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.combat.combatant import Combatant
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.equipment import attacks, defense
from rules.mastery.equipment.catalog import AMMUNITION, DAMAGE_TYPES
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.items import ammunition
from rules.mastery.items.bonuses import in_words, reasons_for
from rules.mastery.lines import lines as wording
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.catalog import DISCIPLINES, MASTERY_SOURCES, Ability
from rules.mastery.picks.maneuvers import improvements, maneuver_action, weapons_for
from rules.mastery.play.state import Play
from rules.mastery.play.uses import can_be_used
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import Spell
from rules.words import listed

_SPELL_ROLLS = {"damage": actions.spell_damage_action, "heal": actions.healing_action}
_BRIEF = 2  # Disciplines, on the first screen.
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
    brief: str = ""  # The note, for the first screen.
    why: str = ""  # Why its dice are not those of a rested character.
    effect: str = ""  # What it does, in a sentence or two.
    does: str = ""  # "cast" or "use", for a line whose button does more than roll.

    @property
    def id(self) -> str:
        return f"{self.does or 'ability'}:{self.name}" if self.does or not self.action else self.action


def dice_of(roll: Roll) -> str:
    return str(resolve(roll))


def _joined(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)


def _dc(dc: int | None, resisted_by: Iterable[str] = ()) -> str:
    return "" if dc is None else f"DC {dc} {listed(resisted_by, 'or')}".strip()


def rolled(evaluation: Evaluation, action: Action, name: str, *note: object, **more: Any) -> Line:
    return line_for(affected(evaluation, action), name, *note, **more)


def line_for(action: Action, name: str, *note: object, **more: Any) -> Line:
    off = bool(action.off)
    dc = None if off else action.dc
    dice = dice_of(action.roll)
    return Line(
        name, _joined(note), dice, action.id, action.name, off, dc=dc, why=_joined(action.why), **more
    )


def what_it_shoots(weapon: Weapon, kit: Kit) -> str:
    """Empty for a weapon that needs no ammunition."""
    if shot := ammunition.loaded(kit, weapon):
        return f"{AMMUNITION[shot.name].damage} ({shot.called} ×{ammunition.left_of(kit, shot)})"
    return "No ammunition" if weapon.listed and weapon.listed.takes_ammunition else ""


def weapon_facts(weapon: Weapon, kit: Kit | None = None) -> Iterator[str]:
    """With the kit, a launcher says what it shoots."""
    if kit and (shoots := what_it_shoots(weapon, kit)):
        yield shoots
    if listed_weapon := weapon.listed:
        if not listed_weapon.takes_ammunition:
            yield listed(listed_weapon.damage, "or")
        yield listed_weapon.speed
        if listed_weapon.reach:
            yield f"reach {listed_weapon.reach} ft"
        if listed_weapon.reload_ap:
            yield f"reload {listed_weapon.reload_ap} AP"


def _in_brief(evaluation: Evaluation, weapon: Weapon) -> str:
    return (
        "Both weapons"
        if attacks.other_hand(evaluation, weapon)
        else next(weapon_facts(weapon, evaluation.choices.kit), weapon.grip)
    )


def attack_lines(evaluation: Evaluation, level: int) -> Iterator[Line]:
    rulebook = evaluation.rulebook
    for weapon in attacks.weapons(evaluation):
        action = attacks.attack_action(evaluation, level, weapon)
        name = attacks.weapon_name(rulebook, weapon)
        yield rolled(
            evaluation,
            action,
            f"{name} ×{weapon.count}" if weapon.count > 1 else name,
            weapon.grip if weapon.type else "",
            action.attribute,
            _dc(action.dc),
            action.off or action.note or rulebook.name_of(weapon.style),
            *weapon_facts(weapon, evaluation.choices.kit),
            icon=weapon_icon(rulebook, weapon),
            brief=_joined([_dc(action.dc), _in_brief(evaluation, weapon)]),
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
            yield rolled(
                evaluation, attacks.aim_action(evaluation, level), "Aim", ", ".join(targets), is_under=True
            )


def defense_line(evaluation: Evaluation, level: int) -> Line:
    action = defense.defense_action(evaluation, level)
    bonuses = (f"{each.source} {each.amount}".replace("-", "−") for each in action.roll.bonuses)
    without = "the armor adds more" if action.needs_damage_type else ""
    brief = ""
    if action.needs_damage_type:
        resistances = defense.resistances(evaluation, level).values()
        least, most = min(resistances), max(resistances)
        brief = f"Armor adds {least} more" if least == most else f"Armor adds {least} to {most} more"
    brief = _joined([brief, reasons_for(evaluation.granted, "defense")])
    icon = ICONS["Weapon and Shield"]
    return rolled(evaluation, action, "Defense", action.attribute, *bonuses, without, icon=icon, brief=brief)


def resistance_lines(evaluation: Evaluation, level: int) -> list[Line]:
    """For a named armor: the defense against each type of damage, with the resistance as its note."""
    if not defense.depends_on_damage_type(evaluation, level):
        return []
    resistances = defense.resistances(evaluation, level)
    return [
        rolled(evaluation, defense.defense_action(evaluation, level, each), each, resistances[each])
        for each in DAMAGE_TYPES
    ]


def against_magic(evaluation: Evaluation, level: int) -> list[str]:
    """The resistances to forms that are not 0, and then any immunity and weakness."""
    combatant = Combatant(evaluation, Play())
    return [
        *(
            f"{form} resistance {value}"
            for form, value in defense.form_resistances(evaluation, level).items()
            if value
        ),
        *(f"immune to {form}" for form in combatant.immunities),
        *(f"smaller dice (Impotence) to resist {form} damage" for form in combatant.weaknesses),
    ]


def mastery_lines(evaluation: Evaluation, level: int, standing: Standing) -> Iterator[Line]:
    mastery = standing.mastery
    action = actions.trial_action(evaluation, level, standing)
    rank = standing.rank.name
    icon = icon_of(mastery)
    if action.off:
        why = "cannot be cast" if mastery.pool == Pool.SPELL else "its die joins other rolls"
        yield rolled(evaluation, action, mastery.name, f"{rank}: {why}", icon=icon)
        return
    held = disciplines(evaluation, level, mastery.key)
    first = [*held[:_BRIEF], f"{len(held) - _BRIEF} more"] if len(held) > _BRIEF + 1 else held
    yield rolled(
        evaluation,
        action,
        mastery.name,
        rank,
        action.attribute,
        _dc(action.dc),
        action.note,
        ", ".join(held),
        icon=icon,
        brief=", ".join(first) or _joined([rank, _dc(action.dc)]),
    )
    if mastery.pool == Pool.SPELL:
        damage = actions.spell_damage_action(evaluation, level, standing)
        yield rolled(
            evaluation,
            damage,
            f"{mastery.name} damage",
            f"A spell that is an aura rolls nothing, and does {standing.rank.number} damage.",
            is_under=True,
        )
    elif (
        (held or evaluation.choices.picks)
        and standing.points
        and len(held) < len(DISCIPLINES.get(mastery.key, ()))
    ):
        name = "Any other discipline" if held else "Without a discipline"
        yield rolled(evaluation, actions.lacking_action(evaluation, level, standing), name, is_under=True)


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
        line = rolled(evaluation, actions.attribute_action(evaluation, level, name), name, note)
        yield line._replace(dice=re.sub(r"^(d\d+) \+ \1", r"2\1", line.dice))


def spell_line(evaluation: Evaluation, level: int, spell: Spell, *, usable: bool = False) -> Line:
    _, form, dc, off = casting(evaluation, level, spell)
    sample = spell.sample
    cost = spell.cost_in_words.capitalize()
    note = _joined(
        (
            off,
            cost,
            f"{spell.speed}, 2 AP" if spell.takes_two_ap else spell.speed,
            _dc(dc, sample.resisted_by) if sample and sample.resisted_by else _dc(None if sample else dc),
            ", ".join(each for each in (spell.reach, spell.scale, spell.duration) if each not in _UNSAID),
            f"{form.rank.number} damage" if form and spell.kind == "aura" else "",
        )
    )
    icon = icon_of(form.mastery) if form else ICONS["Spellcraft"]
    brief = _joined([cost, _dc(dc, sample.resisted_by) if sample and sample.resisted_by else spell.reach])
    more: dict[str, Any] = {"icon": icon, "does": "cast" if usable and not off else "", "brief": brief}
    more["effect"] = wording.spell_line(spell, evaluation, level)
    if form and not off and spell.kind in _SPELL_ROLLS:
        action = _SPELL_ROLLS[spell.kind](evaluation, level, form)
        spoken = f"{spell.name} {'damage' if spell.kind == 'damage' else 'healing'}"
        return rolled(evaluation, action, spell.name, note, **more)._replace(spoken=spoken, dc=None)
    why = "" if off else _joined(actions.why_spell_dc(evaluation))
    return Line(spell.name, note, is_off=bool(off), why=why, **more)


def _does(ability: Ability, usable: bool) -> str:
    return "use" if usable and can_be_used(ability) else ""


def maneuver_line(
    evaluation: Evaluation,
    level: int,
    maneuver: Ability,
    weapon: Weapon | None = None,
    *,
    usable: bool = False,
) -> Line:
    """With that weapon, or the first that can make it."""
    costs = list(costs_of(evaluation, level, maneuver))
    more: dict[str, Any] = {
        "page": maneuver.page,
        "effect": wording.ability_line(maneuver, evaluation, level),
    }
    does = _does(maneuver, usable)
    needs_one = maneuver.rolls or maneuver.resisted_by
    weapon = weapon or next(iter(weapons_for(evaluation, level, maneuver)), None)
    if not (weapon and (needs_one or improvements(maneuver, weapon))):
        return Line(maneuver.name, _joined(costs), does=does, **more)
    action = maneuver_action(evaluation, level, maneuver, weapon)
    note = (
        *costs,
        attacks.weapon_name(evaluation.rulebook, weapon),
        *(each.title() for each in maneuver.modifiers),
        _dc(action.dc, maneuver.resisted_by) if maneuver.resisted_by else "",
        *(f"+{amount} to its {what}" for what, amount in improvements(maneuver, weapon).items()),
    )
    if maneuver.rolls:
        return rolled(evaluation, action, maneuver.name, *note, **more)._replace(dc=None)
    return Line(maneuver.name, _joined(note), does=does, **more)


def ability_groups(evaluation: Evaluation, level: int, *, usable: bool = False) -> dict[str, list[Line]]:
    """By the class or mastery that they come from."""
    picks = evaluation.picks(level)
    labels = {each: earned.list.label for earned in picks.earned.values() for each in earned.abilities}
    notes: dict[Ability, list[str]] = {}
    for earned in picks.earned.values():
        for place in earned.places if earned.list.repeats else ():
            if place.name and not place.fault:
                notes.setdefault(earned.list.entries[place.name], []).append(place.earned_by)
    groups: dict[str, list[Line]] = {}
    for ability in picks.abilities:
        if not ability.is_maneuver:
            is_of_class = ability.source not in MASTERY_SOURCES
            title = (
                evaluation.character_class.name
                if is_of_class
                else evaluation.rulebook.name_of(ability.source)
            )
            label = labels.get(ability, "")  # A name such as "Small" says nothing by itself.
            label = "" if label.endswith("ability") else label
            note = _joined((listed(notes.get(ability, ())) or label, *costs_of(evaluation, level, ability)))
            groups.setdefault(title, []).append(
                Line(
                    ability.name,
                    note,
                    page=ability.page,
                    does=_does(ability, usable),
                    effect=wording.ability_line(ability, evaluation, level),
                )
            )
    if own := evaluation.choices.own_abilities:
        groups["Your own"] = [Line(each.name, in_words(each.bonuses), effect=each.note) for each in own]
    return groups
