"""What changed between two sets of choices, in a player's words."""

from collections import Counter
from collections.abc import Iterator

from rules.difference import Difference, changed_facts
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Adjustment, Choices, Point
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.rulebook import Rulebook
from rules.words import count, listed


def describe_adjustment(adjustment: Adjustment) -> str:
    sign = "−" if adjustment.points < 0 else "+"
    text = f"{sign}{count(abs(adjustment.points), f'{adjustment.pool} point')} at level {adjustment.level}"
    return f"{text} ({adjustment.reason})" if adjustment.reason else text


def describe_weapon(rulebook: Rulebook, weapon: Weapon) -> str:
    return f"{rulebook.name_of(weapon.type)} ({weapon.grip.lower()})"


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[Difference]:
    yield from changed_facts(_settings(rulebook, before), _settings(rulebook, after))
    yield from _points(rulebook, "Points", before.ledger, after.ledger)
    yield from _points(rulebook, "Points waiting for a yes", before.unconfirmed, after.unconfirmed)
    old = Counter(before.adjustments)
    new = Counter(after.adjustments)
    for how, adjustments in (("added", new - old), ("removed", old - new)):
        yield from ((f"Adjustment of {describe_adjustment(each)}", how) for each in adjustments.elements())
    yield from changed_facts(_pairings(rulebook, before.kit), _pairings(rulebook, after.kit), "usual")
    yield from changed_facts(_weapons(rulebook, before.kit), _weapons(rulebook, after.kit), "not carried")
    yield from changed_facts(_goals(rulebook, before), _goals(rulebook, after))


def _settings(rulebook: Rulebook, choices: Choices) -> dict[str, object]:
    return {
        "Class": rulebook.classes[choices.class_key].name,
        "Level": choices.level,
        **{attribute: f"tier {choices.tier(attribute).number}" for attribute in ATTRIBUTES},
        "Entropic forms": listed(rulebook.names(choices.entropic_forms)) or "none",
        "Armor": choices.kit.armor,
        "Shield": choices.kit.shield,
    }


def _goals(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    return {
        f"Goal of {rulebook.name_of(goal.key)} {goal.rank}": f"by {goal.level}" if goal.level else "soon"
        for goal in choices.goals
    }


def _pairings(rulebook: Rulebook, kit: Kit) -> dict[str, str]:
    paired = {rulebook.name_of(key): attribute for key, attribute in kit.pairings.items()}
    paired |= {"defense": kit.defense_attribute, "the hallmark": kit.hallmark_attribute}
    return {f"Attribute for {name}": attribute for name, attribute in paired.items() if attribute}


def _weapons(rulebook: Rulebook, kit: Kit) -> dict[str, str]:
    return {
        describe_weapon(rulebook, each): ", ".join(
            filter(None, [f"{rulebook.name_of(each.style) or 'no'} style", each.attribute])
        )
        for each in kit.weapons
    }


def _points(
    rulebook: Rulebook, what: str, old: frozenset[Point], new: frozenset[Point]
) -> Iterator[Difference]:
    added = new - old
    removed = old - new
    for level in sorted({level for level, _ in added | removed}):
        parts = [
            f"{verb} {names}"
            for verb, points in (("adds", added), ("takes back", removed))
            if (names := listed(rulebook.names(key for at, key in points if at == level)))
        ]
        yield f"{what} at level {level}", "; ".join(parts)
