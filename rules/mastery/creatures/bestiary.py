"""The game's own creatures."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from rules.mastery.creatures.creature import RANKS, Attack, Creature, Trait
from rules.mastery.creatures.rolls import attribute_tier
from rules.mastery.data_files import data_file
from rules.matching import is_found


def _trait(creature: Creature, row: Mapping[str, Any]) -> Trait:
    lines = data_file("mastery-creature-lines")
    name = row["name"]
    line = lines["own"].get(creature.name, {}).get(name) or lines["shared"].get(name, "")
    tiers = {attribute: attribute_tier(score) for attribute, score in creature.attributes.items()}
    filled = line.format(
        DC="the group’s DC" if creature.is_group else f"DC {creature.dc}",
        attack=row.get("using"),
        rank=RANKS.index(creature.rank) + 1,
        tier=creature.tier,
        agility_tier=tiers.get("Agility"),
        attrition=max(tiers["Strength"], tiers["Physique"]) if tiers else creature.tier,
    )
    return Trait(name, filled, row["kind"], row.get("ap", 0))


def _creature(row: Mapping[str, Any]) -> Creature:
    figures = {key: value for key, value in row.items() if key not in ("price", "attacks", "traits")}
    creature = Creature(**figures, attacks=tuple(Attack(**each) for each in row["attacks"]))
    return replace(creature, traits=tuple(_trait(creature, each) for each in row["traits"]))


@cache
def bestiary() -> Mapping[str, Creature]:
    """By a key such as "wolf-alpha", in the game's order. It is read on first use, to keep startup short."""
    return {key: _creature(row) for key, row in data_file("mastery-creatures").items()}


def prices() -> Mapping[str, str]:
    """What each animal that is for sale costs, as a number and a coin's code, by its key in the bestiary."""
    return {key: row["price"] for key, row in data_file("mastery-creatures").items() if "price" in row}


def searched_text(creature: Creature) -> str:
    return " ".join([creature.name, creature.kind, *(trait.name for trait in creature.traits)])


def matches(creature: Creature, text: str = "", tier: int | None = 0, rank: str = "", kind: str = "") -> bool:
    """A filter that is left empty keeps every creature."""
    return (
        (not tier or creature.tier == tier)
        and rank in ("", creature.rank)
        and kind in ("", creature.kind)
        and is_found(text, searched_text(creature))
    )
