"""What changed between two sets of choices, in a player's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from rules.difference import Difference, changed_facts
from rules.mastery.attributes.dice_sets import set_name
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER
from rules.mastery.choices import Adjustment, Choices, Point, Spending
from rules.mastery.equipment.attacks import weapon_name
from rules.mastery.equipment.kit import Details, Item, Weapon
from rules.mastery.items.bonuses import in_words
from rules.mastery.picks.catalog import LISTS
from rules.mastery.rulebook import Rulebook
from rules.mastery.spells.spell import Spell
from rules.words import count, listed


def describe_adjustment(adjustment: Adjustment) -> str:
    sign = "−" if adjustment.points < 0 else "+"
    gives = [f"{sign}{count(abs(adjustment.points), f'{adjustment.pool} point')}"]
    if adjustment.extra_pick:
        gives = [*(gives if adjustment.points else ()), f"an extra pick of {adjustment.extra_pick}"]
    text = f"{listed(gives)} at level {adjustment.level}"
    return f"{text} ({adjustment.reason})" if adjustment.reason else text


def describe_weapon(rulebook: Rulebook, weapon: Weapon) -> str:
    name = weapon_name(rulebook, weapon)
    name += f" no. {weapon.copy + 1}" if weapon.copy else ""
    return name if name == weapon.grip else f"{name} ({weapon.grip.lower()})"


def describe_item(item: Item) -> str:
    return f"{item.called} ×{item.count}" if item.count > 1 else item.called


def _details(details: Details) -> str:
    value = "" if details.value is None else f"worth {details.value:,} cf"
    return ", ".join(filter(None, [details.label, in_words(details.bonuses), details.line, value]))


def _with(name: str, *facts: str) -> str:
    said = ", ".join(filter(None, facts))
    return f"{name} ({said})" if said else name


def describe_spell(rulebook: Rulebook, spell: Spell) -> str:
    parts = (
        f"{rulebook.name_of(spell.form)} {spell.command}".strip(),
        spell.reach,
        spell.scale,
        spell.duration,
        f"condition tier {spell.condition_tier}" if spell.condition_tier > 1 else "",
        f"{spell.effects} effects" if spell.effects > 1 else "",
        f"no {listed(map(str.lower, spell.omitted), 'or')} component" if spell.omitted else "",
    )
    return ", ".join(filter(None, parts))


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[Difference]:
    def changed(
        facts: Callable[[Rulebook, Choices], Mapping[str, object]], missing: str
    ) -> Iterator[Difference]:
        return changed_facts(facts(rulebook, before), facts(rulebook, after), missing)

    yield from changed(_settings, "none")
    yield from _points(rulebook, "Points", before.ledger, after.ledger)
    yield from _points(rulebook, "Points waiting for a yes", before.unconfirmed, after.unconfirmed)
    yield from changed(_attribute_points, "none")
    old = Counter(before.adjustments)
    new = Counter(after.adjustments)
    for how, adjustments in (("added", new - old), ("removed", old - new)):
        yield from ((f"Adjustment of {describe_adjustment(each)}", how) for each in adjustments.elements())
    yield from changed(_dice_and_picks, "none")
    yield from changed(_pairings, "usual")
    yield from changed(_carried, "not carried")
    yield from changed(_spells, "not known")
    yield from changed(_goals, "none")


def _attribute(choices: Choices, name: str) -> str:
    dice = set_name(choices.attribute_dice[name]) if name in choices.attribute_dice else ""
    if name in choices.attribute_rolls:
        return f"{choices.attribute_rolls[name]} points on {dice}"
    if name in choices.attribute_scores:
        known = f"score {choices.attribute_scores[name]}, typed"
    else:
        known = f"tier {choices.attributes.get(name, DEFAULT_TIER)}"
    return f"{known}, with {dice} to roll" if dice else known


def _settings(rulebook: Rulebook, choices: Choices) -> dict[str, object]:
    kit = choices.kit
    return {
        "Class": rulebook.classes[choices.class_key].name,
        "Level": choices.level,
        **{name: _attribute(choices, name) for name in ATTRIBUTES},
        "Swap or reroll": choices.second_chance or "unused",
        "Entropic forms": listed(rulebook.names(choices.entropic_forms)) or "none",
        "Alignment": choices.alignment or "none",
        "Armor": kit.armor,
        "Shield": kit.shield,
        "Armor worn": _with(kit.armor_name or "none", _details(kit.armor_details)),
        "Shield held": _with(kit.shield_name or "none", _details(kit.shield_details)),
    }


def _attribute_points(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    parts = {
        "Attribute points": Spending(attribute_points=choices.attribute_points),
        "Attribute points waiting for a yes": Spending(attribute_points=choices.unconfirmed_attribute_points),
    }
    return {
        f"{what} at level {level}": listed(part.at([level]).names(rulebook))
        for what, part in parts.items()
        for level in part.levels
    }


def _dice_and_picks(_: Rulebook, choices: Choices) -> dict[str, str]:
    return {
        **{f"{pool.title()} dice": ", ".join(map(str, dice)) for pool, dice in choices.pool_dice.items()},
        **{LISTS[name].label: ", ".join(picks) for name, picks in choices.picks.items()},
        **{
            f"Own ability {each.name}": _with(each.note or "has it", in_words(each.bonuses))
            for each in choices.own_abilities
        },
    }


def _spells(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    return {f"Spell {each.name}": describe_spell(rulebook, each) for each in choices.spells}


def _goals(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    return {
        f"Goal of {rulebook.name_of(goal.key)} {goal.aim}": f"by {goal.level}" if goal.level else "soon"
        for goal in choices.all_goals
    }


def _pairings(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    kit = choices.kit
    paired = {rulebook.name_of(key): attribute for key, attribute in kit.pairings.items()}
    paired |= {"defense": kit.defense_attribute, "the hallmark": kit.hallmark_attribute}
    return {f"Attribute for {name}": attribute for name, attribute in paired.items() if attribute}


def _carried(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    found = {}
    for weapon in choices.kit.weapons:
        details = (
            rulebook.name_of(weapon.type) if weapon.name and not weapon.listed else "",
            f"{rulebook.name_of(weapon.style) or 'no'} style",
            weapon.name if weapon.details.label else "",
            weapon.attribute,
            weapon.fixed_dice,
            weapon.ammunition,
            _details(weapon.details),
            f"×{weapon.count}" if weapon.count > 1 else "",
            "" if weapon.enc is None else f"load {weapon.enc}",
        )
        found[describe_weapon(rulebook, weapon)] = ", ".join(filter(None, details))
    for item in choices.kit.gear:
        load = "" if item.enc is None else f", load {item.enc}"
        facts = (
            "packed" if item.packed else "gear",
            _details(item.details),
            f"{item.wear} worn away" if item.wear else "",
            str(item.scroll or ""),
        )
        found[_with(item.name, *facts)] = f"×{item.count}{load}"
    return found


def _points(
    rulebook: Rulebook, what: str, old: frozenset[Point], new: frozenset[Point]
) -> Iterator[Difference]:
    added = new - old
    removed = old - new
    for level in sorted({level for level, _ in added | removed}):
        parts = [
            f"{verb} {names}"
            for verb, points in (("adds", added), ("removes", removed))
            if (names := listed(rulebook.names(key for at, key in points if at == level)))
        ]
        yield f"{what} at level {level}", "; ".join(parts)
