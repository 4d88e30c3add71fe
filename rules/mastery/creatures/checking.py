"""What a stat block must satisfy, whether it was typed or read from a file."""

import re
from collections.abc import Collection, Iterator

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import (
    HIGHEST_TIER,
    HIT_TYPES,
    KINDS,
    MOST_HEADS,
    NO_DEFENSE,
    PHASES,
    RANKS,
    SIZES,
    Creature,
)
from rules.mastery.creatures.rolls import typed_roll
from rules.mastery.dice.roll import LARGEST_NUMBER, RollKind
from rules.problem import Refused
from rules.words import listed

MOST_ATTACKS = 12
MOST_TRAITS = 20
NAME_LENGTH = 60
LINE_LENGTH = 500
HIGHEST_SCORE = 99


def _number(label: str, value: int, least: int = 0, most: int = LARGEST_NUMBER) -> Iterator[str]:
    if not least <= value <= most:
        yield f"{label} must be from {least} to {most:,}."


def _one_of(label: str, value: str, options: Collection[str]) -> Iterator[str]:
    if value and value not in options:
        yield f"{label} must be {listed(options, 'or')}."


def _text(label: str, value: str, length: int = NAME_LENGTH) -> Iterator[str]:
    if len(value) > length:
        yield f"{label} can have at most {length} characters."
    if "\0" in value:
        yield f"{label} cannot hold a null character."


def _dice(label: str, value: str, *, of_a_head: bool = False) -> Iterator[str]:
    yield from _text(label, value)
    try:
        pools = typed_roll(RollKind.TRIAL, value[:NAME_LENGTH]).pools
    except Refused as refusal:
        yield f"{label}: {refusal}"
    else:
        if of_a_head and [each.dice.number for each in pools] != [1]:
            yield f"{label}: a minion rolls one die for each head, such as d2."


def _of_attacks(creature: Creature) -> Iterator[str]:
    if len(creature.attacks) > MOST_ATTACKS:
        yield f"A creature can have at most {MOST_ATTACKS} attacks."
    for attack in creature.attacks[:MOST_ATTACKS]:
        name = attack.name[:NAME_LENGTH]
        if not (name and attack.damage):
            yield "An attack needs a name and a type of damage."
        for text in (attack.name, attack.grip, attack.range):
            yield from _text(f"The name, grip or range of {name}", text)
        yield from _text(f"The note of {name}", attack.note, LINE_LENGTH)
        yield from _dice(name, attack.dice, of_a_head=creature.is_group)
        if attack.defense not in ("", NO_DEFENSE):
            yield from _dice(f"The defense with {name}", attack.defense, of_a_head=creature.is_group)
        yield from _one_of(f"The damage of {name}", attack.damage, HIT_TYPES)
        yield from _one_of(f"The phase of {name}", attack.phase, PHASES)
        yield from _number(f"The reach of {name}", attack.reach)


def _of_traits(creature: Creature) -> Iterator[str]:
    if len(creature.traits) > MOST_TRAITS:
        yield f"A creature can have at most {MOST_TRAITS} traits."
    for trait in creature.traits[:MOST_TRAITS]:
        if not trait.name:
            yield "A trait needs a name."
        for text in (trait.name, trait.kind):
            yield from _text("The name or kind of a trait", text)
        yield from _text(f"The line of {trait.name[:NAME_LENGTH]}", trait.line, LINE_LENGTH)
        yield from _number("The AP of a trait", trait.ap)


def problems(creature: Creature) -> Iterator[str]:
    if creature.is_group:
        yield from _number("The number of heads", creature.health, 1, MOST_HEADS)
    else:
        yield from _number("Health", creature.health, 1)
    yield from _number("The tier", creature.tier, 0, HIGHEST_TIER)
    yield from _one_of("The rank", creature.rank, RANKS)
    yield from _one_of("The kind", creature.kind, KINDS)
    yield from _one_of("The size", creature.size, SIZES)
    yield from _dice("The trial", creature.trial)
    if creature.defense:
        yield from _dice("The defense", creature.defense, of_a_head=creature.is_group)
    if creature.attributes and set(creature.attributes) != set(ATTRIBUTES):
        yield "A creature has all eight attributes, or none."
    for name, score in creature.attributes.items():
        yield from _number(name[:NAME_LENGTH], score, 0, HIGHEST_SCORE)
    for name, amount in creature.resistances.items():
        yield from _one_of("A type of damage", name or "?", HIT_TYPES)
        yield from _number("A resistance", amount)
    for name in (creature.connected, creature.immune, creature.vulnerable):
        yield from _one_of("A type of damage", name, HIT_TYPES)
    if not set(creature.phases) <= set(PHASES) or len(creature.phases) > len(PHASES):
        yield f"The phases are {listed(PHASES)}."
    for name in ("durability", "shield_durability", "dc", "ap", "speed", "fly", "swim"):
        yield from _number(f"“{name.replace('_', ' ')}”", getattr(creature, name))
    for name in ("health_dice", "armor", "shield"):
        yield from _text(f"“{name.replace('_', ' ')}”", getattr(creature, name))
    yield from _text("The senses", creature.senses, LINE_LENGTH)
    if not re.fullmatch(r"[a-z-]{0,60}", creature.page):
        yield "The page is not one of the game's."
    yield from _of_attacks(creature)
    yield from _of_traits(creature)
