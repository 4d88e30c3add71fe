"""Choosing weapons, armor and gear that a character can use and carry."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import mean

from rules.mastery.choices import Choices
from rules.mastery.equipment import defense
from rules.mastery.equipment.attacks import attribute_of, cannot_wield, wielded
from rules.mastery.equipment.catalog import AMMUNITION, ARMOR, SHIELDS, WEAPONS
from rules.mastery.equipment.fitting import mean_damage
from rules.mastery.equipment.grips import GRIPS, RANGED, TWO_WEAPON, WEAPON_AND_SHIELD
from rules.mastery.equipment.kit import Item, Kit, Weapon
from rules.mastery.equipment.load import load_of
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.ammunition import fitting, loaded
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.catalog import MASTERY_SOURCES, NO_SOURCE, PROJECTILES
from rules.mastery.quick.concepts import GEAR_FOR, Wishes
from rules.mastery.rulebook import Kind
from rules.mastery.trade.holdings import worth_of
from rules.mastery.trade.wealth import wealth_of

_MADE_UP_GRIPS = ("Versatile in one hand", "Versatile in two hands", "Light one-handed", "Light thrown")
_QUIET_LOAD = 1


def _best_first(evaluation: Evaluation, wishes: Wishes, kind: Kind) -> list[Standing]:
    standings = (each for each in evaluation.standings(evaluation.choices.level) if each.mastery.kind == kind)
    return sorted(standings, key=lambda each: (-each.rank.number, wishes.order.index(each.mastery.key)))


def _usable(evaluation: Evaluation, wishes: Wishes, weapon_type: str) -> Iterator[Weapon]:
    """No crossbow or lance: rank does nothing for the one, and the other needs a horse."""
    listed = [WEAPONS[name] for name in wishes.by_liking(WEAPONS) if WEAPONS[name].type == weapon_type]
    found = [
        Weapon(weapon_type, grip, name=each.name, count=each.stack if GRIPS[grip].is_thrown else 1)
        for each in listed
        for grip in each.grips
        if not (each.fixed_dice or each.is_for_riders)
    ]
    for weapon in found if listed else (Weapon(weapon_type, grip) for grip in _MADE_UP_GRIPS):
        if not cannot_wield(evaluation.character_class, weapon.grip):
            yield weapon


def best_weapons(
    evaluation: Evaluation, wishes: Wishes, weapon_type: str, *, melee: bool = False
) -> list[Weapon]:
    """Those in the best style that any weapon of the type fits, with the best mean damage first."""
    level = evaluation.choices.level
    flies = not melee and (weapon_type == PROJECTILES or RANGED in wishes.named)
    everything = list(_usable(evaluation, wishes, weapon_type))
    usable = [each for each in everything if GRIPS[each.grip].is_ranged == flies]
    if not (usable or melee):
        usable = everything

    def worth(weapon: Weapon) -> float:
        """One that is carried to defend with is worth its attribute's die too."""
        defends = evaluation.tier(attribute_of(evaluation, level, weapon), level).sides * melee
        return round(mean_damage(evaluation, level, weapon), 2) + defends

    styles = sorted(
        (each.mastery.key for each in _best_first(evaluation, wishes, Kind.COMBAT_STYLE)),
        key=lambda key: key == WEAPON_AND_SHIELD and not evaluation.character_class.shield,
    )
    for style in styles:
        fitting = [
            replace(each, style=style, count=2 if style == TWO_WEAPON else each.count)
            for each in usable
            if not GRIPS[each.grip].needed_by(style)
        ]
        if fitting:
            return sorted(fitting, key=worth, reverse=True)
    return []


def best_weapon(
    evaluation: Evaluation, wishes: Wishes, weapon_type: str, *, melee: bool = False
) -> Weapon | None:
    return next(iter(best_weapons(evaluation, wishes, weapon_type, melee=melee)), None)


def main_weapon(evaluation: Evaluation, wishes: Wishes) -> Weapon | None:
    """Of its best weapon type: the one that it carries, or else the one that it should."""
    for standing in _best_first(evaluation, wishes, Kind.WEAPON_TYPE):
        key = standing.mastery.key
        carried = (each for each in wielded(evaluation) if each.type == key)
        if weapon := next(carried, None) or best_weapon(evaluation, wishes, key):
            return weapon
    return None


def _second_weapon(evaluation: Evaluation, wishes: Wishes, main: Weapon) -> Weapon | None:
    """Something to defend with beside a bow, or a trained bow beside a blade."""
    wants_melee = GRIPS[main.grip].is_ranged
    for each in _best_first(evaluation, wishes, Kind.WEAPON_TYPE):
        is_bow = each.mastery.key == PROJECTILES
        if (wants_melee and not is_bow) or (not wants_melee and is_bow and each.rank.number > 2):
            return best_weapon(evaluation, wishes, each.mastery.key, melee=wants_melee)
    return None


def best_armors(evaluation: Evaluation, wishes: Wishes) -> list[str]:
    """The best first, of those that its starting wealth, once for each level, would buy."""
    choices = evaluation.choices
    relied_on = (*wishes.focus, *evaluation.character_class.granted_skills)
    sneaks = any(MASTERY_SOURCES.get(key, NO_SOURCE).dc_loses_worn_load_on for key in relied_on)
    wearable = [
        each
        for each in ARMOR.values()
        if not defense.is_too_heavy(evaluation.character_class, each)
        and each.farthings <= wealth_of(choices.class_key).farthings * choices.level
        and not (sneaks and each.enc > _QUIET_LOAD)
    ]
    added = {each.weight: defense.added_to_armor(evaluation, choices.level, each) for each in wearable}
    return [
        each.name for each in sorted(wearable, key=lambda each: -mean(each.resistances) - added[each.weight])
    ]


def _gear(evaluation: Evaluation, wishes: Wishes) -> Iterator[str]:
    character_class = evaluation.character_class
    for key in (*wishes.focus, *character_class.granted_skills, "casters" * character_class.casts):
        yield from GEAR_FOR.get(key, ())


def _ammunition(kit: Kit, weapons: Iterable[Weapon]) -> list[Item]:
    """A bundle for each launcher that has none."""
    usual = [AMMUNITION[name] for name in GEAR_FOR["ammunition"]]
    empty = (fitting(each) for each in weapons if not loaded(kit, each))
    sorts = dict.fromkeys(each for fits in empty for each in usual if each in fits)
    return [Item(each.name, each.sold_in, packed=True) for each in sorts]


def with_equipment(evaluation: Evaluation, wishes: Wishes, funds: int | None = None) -> Choices:
    """It keeps what it has. But for its main weapon, it takes nothing that it cannot carry or pay for.

    `funds` are in farthings. With none given, they are its starting wealth, once for each level.
    """
    choices = evaluation.choices
    kit = choices.kit
    limit = evaluation.load(choices.level).limit
    if funds is None:
        funds = wealth_of(choices.class_key).farthings * choices.level
    most = worth_of(kit) + funds
    gear = [] if kit.gear else list(dict.fromkeys(_gear(evaluation, wishes)))
    basics = [] if kit.gear else [Item(name, packed=True) for name in GEAR_FOR["all"]]
    main = main_weapon(evaluation, wishes)
    for_gear = worth_of(Kit(gear=(*map(Item, gear), *basics, *_ammunition(kit, [main] if main else []))))

    def first_that_fits(*kits: Kit) -> Kit:
        return next(
            (each for each in kits if load_of(each) <= limit and worth_of(each) + for_gear <= most), kit
        )

    if main and not kit.weapon(main.id):
        kit = replace(kit, weapons=(*kit.weapons, main))
    elif main and not main.style:
        styles = (
            each.mastery.key for each in _best_first(evaluation, wishes, Kind.COMBAT_STYLE) if each.points
        )
        styled = replace(main, style=next((key for key in styles if key in GRIPS[main.grip].styles), ""))
        kit = replace(kit, weapons=tuple(styled if each == main else each for each in kit.weapons))
    if basics:
        kit = first_that_fits(replace(kit, gear=tuple(map(Item, GEAR_FOR["container"]))))
    if main and not choices.kit.weapons and (second := _second_weapon(evaluation, wishes, main)):
        kit = first_that_fits(replace(kit, weapons=(*kit.weapons, second)))
    if any(each.style == WEAPON_AND_SHIELD for each in kit.weapons) and not (kit.shield_name or kit.shield):
        shield = max(SHIELDS.values(), key=lambda each: each.defense).name
        kit = first_that_fits(replace(kit, shield_name=shield)) if evaluation.character_class.shield else kit
    if not (kit.armor_name or kit.armor):
        kit = first_that_fits(*(replace(kit, armor_name=name) for name in best_armors(evaluation, wishes)))
    for item in (*_ammunition(kit, kit.weapons), *map(Item, gear), *basics):
        carried, packed = (
            replace(kit, gear=(*kit.gear, each)) for each in (item, replace(item, packed=True))
        )
        if worth_of(carried) <= most:
            kit = carried if load_of(carried) <= limit else packed
    return replace(choices, kit=kit)
