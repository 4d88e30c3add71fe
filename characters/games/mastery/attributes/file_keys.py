"""The keys of a character file that hold attributes, and the dice of health and magan."""

from typing import Annotated, Any

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable, by_level
from characters.games.mastery.file_values import by_name, filled, one_of
from rules.mastery.attributes.dice_sets import COSTS, set_name
from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER, TIERS
from rules.mastery.choices import AttributePoints, Choices
from rules.mastery.vitals.pools import POOLS
from rules.words import listed

_SETS = {set_name(sides): sides for sides in COSTS}
# What no die can roll is a fault of the character, and not of the file.
Result = Annotated[int, Field(ge=-limits.ATTRIBUTE_POINTS, le=limits.ATTRIBUTE_POINTS)]
Points = dict[str, dict[str, Annotated[int, Field(ge=0, le=limits.ATTRIBUTE_POINTS)]]]


class AttributeKeys(Part):
    attributes: dict[str, Annotated[int, Field(ge=min(TIERS), le=max(TIERS))]] = {}
    attribute_scores: dict[str, Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]] = {}
    attribute_dice: dict[str, Name] = {}
    attribute_rolls: dict[str, Result] = {}
    second_chance: Name | None = None
    attribute_points: Points = {}
    unconfirmed_attribute_points: Points = {}
    pool_dice: dict[str, Annotated[list[Result], Field(max_length=len(TIERS))]] = {}


def read(file: AttributeKeys, last_level: int, warnings: list[str]) -> Json:
    """As fields of `Choices`."""

    def named(key: str) -> dict[str, Any]:
        return by_name(getattr(file, key), ATTRIBUTES, key, warnings)

    def points(key: str) -> frozenset[AttributePoints]:
        return frozenset(
            (level, name, number)
            for level, spent in by_level(getattr(file, key), key, last_level).items()
            for name, number in by_name(spent, ATTRIBUTES, key, warnings).items()
            if number
        )

    dice = {
        name: _SETS[one_of(text.replace(" ", ""), _SETS, f"The dice for {name}")]
        for name, text in named("attribute_dice").items()
    }
    rolls = named("attribute_rolls")
    if lacking := [name for name in rolls if name not in dice]:
        raise Unreadable(f"“attribute_rolls” has {listed(lacking)}, so “attribute_dice” must too.")
    scores = named("attribute_scores")
    spent = points("attribute_points")
    if idle := [name for name in ATTRIBUTES if name not in rolls and any(name in each for each in spent)]:
        warnings.append(
            f"The attribute points in {listed(idle)} count for nothing without “attribute_rolls”."
        )
    pools = by_name(file.pool_dice, POOLS, "pool_dice", warnings)
    return {
        "attributes": {
            name: tier
            for name, tier in named("attributes").items()
            if tier != DEFAULT_TIER and name not in rolls and name not in scores
        },
        "attribute_scores": scores,
        "attribute_dice": dice,
        "attribute_rolls": rolls,
        "second_chance": one_of(file.second_chance, ("swap", "reroll"), "“second_chance”"),
        "attribute_points": spent,
        "unconfirmed_attribute_points": points("unconfirmed_attribute_points"),
        "pool_dice": {name: tuple(results) for name, results in pools.items() if results},
    }


def _by_level(points: frozenset[AttributePoints]) -> Json:
    levels: Json = {}
    for level, name, number in sorted(points, key=lambda each: (each[0], ATTRIBUTES.index(each[1]))):
        levels.setdefault(str(level), {})[name] = number
    return levels


def write(choices: Choices) -> Json:
    """With today's tiers under "attributes", for programs that read only those."""
    ledger = attribute_ledger(choices)
    known = {**choices.attributes, **choices.attribute_scores, **choices.attribute_rolls}

    def in_order(values: Any) -> Json:
        return {name: values[name] for name in ATTRIBUTES if name in values}

    return filled(
        attributes={name: ledger.attribute(name, choices.level).tier.number for name in in_order(known)},
        attribute_scores=in_order(choices.attribute_scores),
        attribute_dice={name: set_name(sides) for name, sides in in_order(choices.attribute_dice).items()},
        attribute_rolls=in_order(choices.attribute_rolls),
        second_chance=choices.second_chance,
        attribute_points=_by_level(choices.attribute_points),
        unconfirmed_attribute_points=_by_level(choices.unconfirmed_attribute_points),
        pool_dice={name: list(choices.pool_dice[name]) for name in POOLS if name in choices.pool_dice},
    )
