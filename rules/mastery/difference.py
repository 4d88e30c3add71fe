"""What changed between two sets of choices, in a player's words."""

from collections import Counter
from collections.abc import Iterator

from rules.mastery.attributes import ATTRIBUTES
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.kit import Kit, Weapon
from rules.mastery.rulebook import Rulebook
from rules.words import count, listed


def describe_adjustment(adjustment: Adjustment) -> str:
    sign = "−" if adjustment.points < 0 else "+"
    text = f"{sign}{count(abs(adjustment.points), f'{adjustment.pool} point')} at level {adjustment.level}"
    return f"{text} ({adjustment.reason})" if adjustment.reason else text


def describe_weapon(rulebook: Rulebook, weapon: Weapon) -> str:
    return f"{rulebook.name_of(weapon.type)} ({weapon.grip.lower()})"


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[str]:
    if before.class_key != after.class_key:
        yield f"Class: {rulebook.classes[before.class_key].name} → {rulebook.classes[after.class_key].name}"
    if before.level != after.level:
        yield f"Level: {before.level} → {after.level}"
    for attribute in ATTRIBUTES:
        old, new = before.tier(attribute).number, after.tier(attribute).number
        if old != new:
            yield f"{attribute}: tier {old} → {new}"
    if set(before.entropic_forms) != set(after.entropic_forms):
        was, now = (listed(rulebook.names(each.entropic_forms)) or "none" for each in (before, after))
        yield f"Entropic forms: {was} → {now}"
    yield from _points(rulebook, before, after)
    for adjustment in (Counter(after.adjustments) - Counter(before.adjustments)).elements():
        yield f"Adjustment added: {describe_adjustment(adjustment)}"
    for adjustment in (Counter(before.adjustments) - Counter(after.adjustments)).elements():
        yield f"Adjustment removed: {describe_adjustment(adjustment)}"
    yield from _kit(rulebook, before.kit, after.kit)


def _kit(rulebook: Rulebook, before: Kit, after: Kit) -> Iterator[str]:
    def settings(kit: Kit) -> dict[str, object]:
        found: dict[str, object] = {
            "Armor": kit.armor,
            "Shield": kit.shield,
            "Defense attribute": kit.defense_attribute or "usual",
            "Hallmark attribute": kit.hallmark_attribute or "usual",
        }
        for key in rulebook.in_order({*before.pairings, *after.pairings}):
            found[f"{rulebook.name_of(key)} attribute"] = kit.pairings.get(key, "usual")
        for weapon in kit.weapons:
            how = filter(None, [rulebook.name_of(weapon.style) or "no style", weapon.attribute])
            found[describe_weapon(rulebook, weapon)] = ", ".join(how)
        return found

    old, new = settings(before), settings(after)
    for name in old | new:
        if old.get(name) != new.get(name):
            yield f"{name}: {old.get(name, 'not carried')} → {new.get(name, 'not carried')}"


def _points(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[str]:
    for level in sorted({level for level, _ in before.ledger ^ after.ledger}):
        old, new = set(before.by_level.get(level, ())), set(after.by_level.get(level, ()))
        parts = [
            f"{verb} {listed(rulebook.names(keys))}"
            for verb, keys in (("adds", new - old), ("takes back", old - new))
            if keys
        ]
        yield f"Level {level} {'; '.join(parts)}"
