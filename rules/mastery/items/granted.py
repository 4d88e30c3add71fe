"""Which bonuses a character has from what it owns, each with the name of its source."""

from collections.abc import Iterable, Iterator

from rules.mastery.choices import Choices
from rules.mastery.equipment.catalog import AMMUNITION
from rules.mastery.equipment.kit import SLOTS, Item, Kit, Weapon
from rules.mastery.items.ammunition import loaded
from rules.mastery.items.bonuses import Granted, ItemBonus, in_words

_OF_ONE_WEAPON = ("attack", "dc")


def _called(weapon: Weapon) -> str:
    return weapon.details.label or weapon.name or weapon.type or weapon.grip


def _granted(source: str, bonuses: Iterable[ItemBonus]) -> Iterator[Granted]:
    return (Granted(source, each) for each in bonuses)


def _in_use(kit: Kit) -> Iterator[Item]:
    """Packed gear gives nothing, and neither does a spare armor or shield."""
    yield from (worn for slot in SLOTS if (worn := kit.worn(slot)))
    yield from (each for each in kit.gear if not (each.packed or each.slot))


def owned_bonuses(choices: Choices) -> Iterator[Granted]:
    """All but those that only one weapon has. An entry counts once, whatever its count and its grips."""
    for weapon in {each.piece: each for each in choices.kit.weapons}.values():
        bonuses = (each for each in weapon.details.bonuses if each.on not in _OF_ONE_WEAPON)
        yield from _granted(_called(weapon), bonuses)
    for item in _in_use(choices.kit):
        only_when_shot = _OF_ONE_WEAPON if item.name in AMMUNITION else ()
        yield from _granted(
            item.called, (each for each in item.details.bonuses if each.on not in only_when_shot)
        )
    for ability in choices.own_abilities:
        yield from _granted(ability.name, ability.bonuses)


def weapon_bonuses(kit: Kit, weapon: Weapon) -> Iterator[Granted]:
    """What the weapon itself and its ammunition add to its attack and its DC."""
    yield from _granted(
        _called(weapon), (each for each in weapon.details.bonuses if each.on in _OF_ONE_WEAPON)
    )
    if shot := loaded(kit, weapon):
        if listed_bonus := AMMUNITION[shot.name].attack_bonus:
            yield Granted(shot.called, ItemBonus("attack", listed_bonus))
        yield from _granted(shot.called, (each for each in shot.details.bonuses if each.on in _OF_ONE_WEAPON))


def _sources(choices: Choices) -> list[tuple[str, tuple[ItemBonus, ...], str]]:
    """Each with its name, its bonuses, and when they count if that is not always."""
    kit = choices.kit
    found = [
        (_called(each), each.details.bonuses, "") for each in {one.piece: one for one in kit.weapons}.values()
    ]
    found += [(worn.called, worn.details.bonuses, "") for slot in SLOTS if (worn := kit.worn(slot))]
    for item in kit.gear:
        if item.name in AMMUNITION:
            unless = "when shot"
        elif item.slot:
            unless = "when worn"
        else:
            unless = "when unpacked" if item.packed else ""
        found.append((item.called, item.details.bonuses, unless))
    found += [(each.name, each.bonuses, "") for each in choices.own_abilities]
    return found


def trials_named(choices: Choices) -> list[str]:
    """Every mastery or attribute on whose trials something has a bonus."""
    targets = (each.on for _, bonuses, _ in _sources(choices) for each in bonuses)
    return list(dict.fromkeys(on.removeprefix("trial:") for on in targets if on.startswith("trial:")))


def bonuses_in_words(choices: Choices) -> list[tuple[str, str]]:
    """The name of everything that has bonuses, and what they are."""
    return [
        (name, f"{in_words(bonuses)} ({unless})" if unless else in_words(bonuses))
        for name, bonuses, unless in _sources(choices)
        if bonuses
    ]
