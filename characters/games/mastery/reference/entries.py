"""The Rulebook's entries, in the groups that its pages show, and the search through them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.data_files import GAME_PAGES, data_file
from rules.mastery.equipment import catalog
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.items.lines import line_of
from rules.mastery.lines import lines
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.catalog import (
    ANY_MELEE_TYPE,
    ANY_RANGED_TYPE,
    CLASS_SOURCES,
    LISTS,
    MASTERY_SOURCES,
    NO_SOURCE,
    Ability,
    PickList,
)
from rules.mastery.play.catalog import CONDITIONS, Condition
from rules.mastery.rulebook import CharacterClass, Mastery, Pool, Rulebook
from rules.mastery.spells.spell import SAMPLES, Spell
from rules.matching import Search, Searchable
from rules.words import a, listed


class Entry(NamedTuple):
    name: str
    line: str
    facts: str = ""  # Such as its cost, and the rank that gives it.
    query: tuple[tuple[str, str], ...] = ()  # Leads to its own page of the Rulebook, if it has one.


class Group(NamedTuple):
    title: str
    entries: list[Entry]
    note: str = ""
    page: str = ""  # The game's own.


class Hit(NamedTuple):
    entry: Entry
    group: Group
    query: tuple[tuple[str, str], ...]  # Leads to the page of the Rulebook that has it.
    text: Searchable


def _facts(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def _ability(ability: Ability) -> Entry:
    comes_with_rank = ability.source in MASTERY_SOURCES and not ability.list_name
    facts = _facts(
        ability.kind.capitalize() if ability.kind != "ability" else "",
        f"from {ability.rank}" if comes_with_rank and (ability.is_maneuver or not ability.requires) else "",
        f"from level {ability.level}" if ability.level > 1 else "",
        *costs_of(None, 0, ability),
        f"needs {listed(ability.requires, 'or')}" if ability.requires else "",
        f"not for {a(listed(ability.barred_for, 'or'))}" if ability.barred_for else "",
        f"only in the {ability.printing} rules version" if ability.printing else "",
    )
    return Entry(ability.name, lines.ability_line(ability), facts)


def _when_picked(pick_list: PickList) -> str:
    if pick_list.one_for_each:
        note = f"Pick one to go with each {LISTS[pick_list.one_for_each].label} that offers any."
    elif pick_list.ranks:
        note = f"Pick one on reaching {listed(pick_list.ranks)}."
    else:
        note = f"Pick one at level {listed(map(str, pick_list.levels))}."
    if pick_list.requires:
        note += f" You need {pick_list.requires}."
    if pick_list.mastery and pick_list.classes:
        note += f" It is only for {a(listed(pick_list.classes, 'or'))}."
    if pick_list.barred_for:
        note += f" It is not for {a(listed(pick_list.barred_for, 'or'))}."
    return note


def _given(title: str, key: str) -> Iterator[Group]:
    source = MASTERY_SOURCES.get(key) or CLASS_SOURCES.get(key, NO_SOURCE)
    if source.gives:
        yield Group(title, [_ability(each) for each in source.gives], page=source.page)


def _picked(pick_lists: Iterable[PickList]) -> Iterator[Group]:
    for each in pick_lists:
        if not each.borrows:
            yield Group(each.label, list(map(_ability, each.entries.values())), _when_picked(each), each.page)


def _spell(spell: Spell) -> Entry:
    cost = "cost varies" if spell.cost is None else f"{spell.cost} magan"
    facts = _facts(cost, f"{spell.speed} phase" if spell.speed else "", "2 AP" if spell.takes_two_ap else "")
    return Entry(spell.name, lines.spell_line(spell), facts)


def class_groups(character_class: CharacterClass) -> Iterator[Group]:
    key = character_class.key
    gives = CLASS_SOURCES.get(key, NO_SOURCE).gives
    yield from _given(f"{character_class.name} abilities", key)
    yield from _picked(each for each in LISTS.values() if not each.mastery and key in each.classes)
    if any(each.name == "Studied Enemy" for each in gives):
        edges = data_file("mastery-lines")["studied_enemy"]
        yield Group("Studied Enemy table", [Entry(f"Roll {roll}", line) for roll, line in edges.items()])


def mastery_groups(mastery: Mastery) -> Iterator[Group]:
    noun = "maneuvers" if mastery.pool == Pool.WEAPON else "by rank"
    yield from _given(f"{mastery.name} {noun}", mastery.key)
    yield from _picked(each for each in LISTS.values() if each.mastery == mastery.key)
    if spells := [_spell(each.spell) for each in SAMPLES.values() if each.spell.form == mastery.key]:
        yield Group(f"{mastery.name} spells", spells, page=f"{GAME_PAGES}magic/index.md")
    if weapons := [_weapon(each) for each in catalog.WEAPONS.values() if each.type == mastery.key]:
        yield Group(f"Weapons: {mastery.name}", weapons, page=f"{GAME_PAGES}equipment/weapons.md")


def _masteries_on_offer(rulebook: Rulebook) -> list[Mastery]:
    return [each for each in rulebook.masteries.values() if not each.archived]


def _mastery_lists(rulebook: Rulebook, pool: Pool) -> Iterator[Group]:
    by_kind: dict[str, list[Entry]] = {}
    for each in _masteries_on_offer(rulebook):
        if each.pool == pool:
            entry = Entry(each.name, lines.mastery_line(each), listed(each.attributes, "or"))
            by_kind.setdefault(each.kind.label, []).append(entry._replace(query=(("mastery", each.key),)))
    return (Group(f"{label.capitalize()}s", entries) for label, entries in by_kind.items())


def _weapon(weapon: catalog.ListedWeapon) -> Entry:
    damage = "damage by its ammunition" if weapon.takes_ammunition else listed(weapon.damage, "or")
    first, _, second = weapon.speed.partition("/")
    speed = f"{first} phase"
    if second:
        speed += f", or {second} {'if not loaded' if weapon.reload_ap else 'in two hands'}"
    line = " ".join(each.line for each in lines.weapon_properties(weapon))
    return Entry(weapon.name, line, _facts(", ".join(weapon.grips), damage, speed, _price_and_load(weapon)))


def _price_and_load(item: catalog.Listed) -> str:
    return _facts(item.price, f"load {item.enc}" + (f" for {item.stack}" if item.stack > 1 else ""))


def _goods() -> Iterator[Group]:
    """The Equipment page has these as tables, so they are entries only for the search."""

    def armor(each: catalog.Armor) -> Entry:
        resisted = zip(each.resistances, catalog.DAMAGE_TYPES, strict=True)
        line = f"Your resistance is {listed(f'{value} to {name}' for value, name in resisted)}."
        facts = _facts(each.weight, f"durability {each.durability}", _price_and_load(each))
        return Entry(each.name, line, facts)

    def shield(each: catalog.Shield) -> Entry:
        line = f"Add {each.defense} to your defense."
        if each.cover:
            line = f"Stand it up as Cover, with a resistance of {each.cover}."
        return Entry(each.name, line, _facts(f"durability {each.durability}", _price_and_load(each)))

    yield Group("Armor", list(map(armor, catalog.ARMOR.values())))
    yield Group("Shields", list(map(shield, catalog.SHIELDS.values())))
    for title, goods in catalog.GOODS.items():
        yield Group(title, [Entry(each.name, line_of(each), _price_and_load(each)) for each in goods])


def _creatures() -> Iterator[Group]:
    """The Bestiary page has its own list, with filters, so these are entries only for the search."""
    entries = [
        Entry(
            each.name,
            f"Its traits: {', '.join(trait.name for trait in each.traits)}.",
            f"{each.title} {each.kind}",
            (("creature", key),),
        )
        for key, each in bestiary().items()
    ]
    yield Group("Bestiary", entries)


def _condition(condition: Condition) -> Iterator[Entry]:
    for tier, effect in enumerate(condition.tiers, 1):
        name = f"{condition.name} {tier}" if len(condition.tiers) > 1 else condition.name
        opposites = f"cancels {listed(condition.opposites)}" if condition.opposites and tier == 1 else ""
        yield Entry(name, lines.condition_line(condition.name, tier), _facts(effect.name, opposites))


def _conditions() -> Iterator[Group]:
    titles = {
        "negative": "Bad conditions",
        "positive": "Good conditions",
        "neutral": "Hiding, cover and flight",
        "simple": "Conditions without tiers",
    }
    for kind, title in titles.items():
        entries = [entry for each in CONDITIONS.values() if each.kind == kind for entry in _condition(each)]
        yield Group(title, entries, page=f"{GAME_PAGES}core/conditions.md")


def chapter_groups(rulebook: Rulebook, chapter: str) -> Iterator[Group]:
    if chapter == "classes":
        classes = rulebook.classes_on_offer
        yield Group(
            "Classes",
            [Entry(each.name, lines.class_line(each), "", (("class", each.key),)) for each in classes],
        )
    elif chapter == "attributes":
        yield Group("The eight attributes", [Entry(name, lines.attribute_line(name)) for name in ATTRIBUTES])
    elif chapter == "weapons":
        yield from _mastery_lists(rulebook, Pool.WEAPON)
        yield from _given("Maneuvers and guards of any melee weapon", ANY_MELEE_TYPE)
        yield from _given("Maneuvers of any ranged weapon", ANY_RANGED_TYPE)
        yield Group("Grips", [Entry(name, lines.grip_line(name)) for name in GRIPS])
    elif chapter == "spells":
        yield from _mastery_lists(rulebook, Pool.SPELL)
    elif chapter == "skills":
        yield from _mastery_lists(rulebook, Pool.SKILL)
    elif chapter == "conditions":
        yield from _conditions()


def _hits(page: tuple[str, str], groups: Iterable[Group]) -> list[Hit]:
    return [
        Hit(entry, group, entry.query or (page,), _searchable(entry, group.title))
        for group in groups
        for entry in group.entries
    ]


@lru_cache(maxsize=2048)  # This saves about 20 ms in each search.
def _searchable(entry: Entry, title: str) -> Searchable:
    return Searchable(f"{entry.name} {entry.line} {entry.facts} {title}")


def _everything(rulebook: Rulebook, chapters: Iterable[str]) -> Iterator[Hit]:
    for mastery in _masteries_on_offer(rulebook):
        yield from _hits(("mastery", mastery.key), mastery_groups(mastery))
    for character_class in rulebook.classes_on_offer:
        yield from _hits(("class", character_class.key), class_groups(character_class))
    for chapter in chapters:
        yield from _hits(("chapter", chapter), chapter_groups(rulebook, chapter))
    yield from _hits(("chapter", "equipment"), _goods())
    yield from _hits(("chapter", "bestiary"), _creatures())


def found(rulebook: Rulebook, chapters: Iterable[str], typed: str) -> list[Hit]:
    """Names come first, and whole words before parts of words: "heal" puts healing before health."""
    search = Search(typed)
    whole = re.compile(rf"\b{re.escape(typed)}(s|ed|ing)?\b", re.IGNORECASE)

    def order(hit: Hit) -> tuple[bool, ...]:
        name, line = hit.entry.name, hit.entry.line
        return name.casefold() != typed.casefold(), not line, not whole.search(name), not whole.search(line)

    return sorted((hit for hit in _everything(rulebook, chapters) if search.finds(hit.text)), key=order)
