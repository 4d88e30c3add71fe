"""Mastery's keys under `play` in a file. A wrong one is left out, with a warning."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from characters.core import limits
from characters.core.games.values import Json
from characters.files.play_keys import known_keys
from characters.files.schema import Name, Part, Reason, Text, Unreadable, parse
from characters.games.mastery.creatures import storage as creatures
from characters.games.mastery.play.storage import from_json, to_json
from characters.games.mastery.rolling.tuning import FIELDS
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.companions.armor import ARMOR_NAMES
from rules.mastery.companions.bonds import BONDS, SPEED_BY_SIZE, WAYS_OF_MOVING
from rules.mastery.creatures.creature import (
    CREATURE_ARMOR,
    CREATURE_SHIELD,
    HIT_TYPES,
)
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.equipment.catalog import ARMOR, COINS, DAMAGE_TYPES, SHIELDS
from rules.mastery.items.checking import checked_bonus
from rules.mastery.play.catalog import CONDITIONS, WARD_TYPES
from rules.mastery.play.conditions import MOST_DOSES
from rules.mastery.play.gauges import MOST_ROLLS_DUE
from rules.mastery.play.uses import REFILLS
from rules.problem import Refused
from rules.words import did_you_mean, matching, quoted

T = TypeVar("T")


def _one_of(known: Iterable[str]) -> AfterValidator:
    def spelt(name: str) -> str:
        if (found := matching(name, known)) is None:
            hint = did_you_mean(name[:100], known).removesuffix("?")
            raise ValueError(f"has the unknown name {quoted(name)}{f'.{hint}' if hint else ''}")
        return found

    return AfterValidator(spelt)


def _each_once(name_of: Callable[[Any], str] = str) -> AfterValidator:
    def checked(entries: list[T]) -> list[T]:
        if len({name_of(each) for each in entries}) < len(entries):
            raise ValueError("has one entry twice")
        return entries

    return AfterValidator(checked)


Count = Annotated[int, Field(ge=0, le=limits.STORED_COUNT)]
LineId = Annotated[Text, StringConstraints(max_length=4 * limits.NAME_LENGTH)]
_SHORT = Field(max_length=limits.PLAY_ENTRIES)
_Pins = Annotated[list[LineId], _SHORT, AfterValidator(lambda pins: [each for each in pins if each])]
_BY_NAME = _each_once(lambda each: each.name)


class _Dose(Part):
    amount: Count
    type: Annotated[str, _one_of(["", *HIT_TYPES])] = ""


class _Condition(Part):
    name: Annotated[str, _one_of(CONDITIONS)]
    tier: Annotated[int, Field(ge=1)] = 1
    held: bool = False
    held_tiers: Count = 0
    held_for_fight: Count = 0
    startled: Count = 0
    by: Name = ""
    is_new: bool = False
    doses: Annotated[list[_Dose], Field(max_length=MOST_DOSES)] = []


def _within_its_tiers(given: _Condition) -> _Condition:
    if given.tier > (most := CONDITIONS[given.name].most):
        raise ValueError(f"has {given.name} above its highest tier, {most}")
    return given


_Conditions = Annotated[list[Annotated[_Condition, AfterValidator(_within_its_tiers)]], _BY_NAME]


class _Dying(Part):
    target: Count
    rounds: Count | None = None
    trial_due: bool = False
    traumas_due: Annotated[int, Field(ge=0, le=MOST_ROLLS_DUE)] = 0
    below: Count = 0


class _Declared(Part):
    name: Name
    form: Name
    kind: Annotated[str, _one_of(["", "damage", "heal"])] = ""
    miscast_dc: Count = 0
    losses: Annotated[list[Count], Field(max_length=MOST_ROLLS_DUE)] = []
    is_miscast: bool = False


_Wards = dict[Annotated[str, _one_of(WARD_TYPES)], Count]


class _Bonus(Part):
    amount: Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] = 0
    source: Name
    on: Reason = ""
    die: Reason = ""
    type: Reason = ""
    modifier: Reason = ""
    weapon: Reason = ""
    skips_armor: bool = False
    for_fight: bool = False


def _limited_as_an_items(given: _Bonus) -> _Bonus:
    amount = None if (given.die or given.modifier) and not given.amount else given.amount
    try:
        bonus, *more = checked_bonus(
            given.on, amount, given.die, given.type, given.modifier, is_standing=True
        )
    except Refused as refusal:
        raise ValueError(f"cannot be read. {str(refusal).rstrip('.?')}") from refusal
    if more:
        raise ValueError("has more than one of “amount”, “die” and “modifier”")
    given.on, given.die, given.type, given.modifier = bonus.on, bonus.die, bonus.type, bonus.modifier
    return given


class _Counter(Part):
    name: Name
    value: Count = 0
    most: Count | None = None
    refills: Annotated[str, _one_of(REFILLS)] = ""


class _SavedRoll(Part):
    name: Name
    what: LineId
    tuning: dict[Annotated[str, _one_of(FIELDS)], Name] = {}


class _Play(Part):
    health_lost: Count = 0
    magan_spent: Count = 0
    armor_wear: dict[Annotated[str, _one_of([*ARMOR, CREATURE_ARMOR])], Count] = {}
    conditions: _Conditions = []
    shield_wear: dict[Annotated[str, _one_of([*SHIELDS, CREATURE_SHIELD])], Count] = {}
    wards: _Wards = {}
    dying: _Dying | None = None
    traumas: Annotated[list[Name], _SHORT] = []
    declared: _Declared | None = None
    round: Count = 0
    modifiers: Annotated[list[Annotated[str, _one_of([each.value for each in Modifier])]], _each_once()] = []
    bonuses: Annotated[
        list[Annotated[_Bonus, AfterValidator(_limited_as_an_items)]],
        Field(max_length=limits.STANDING_BONUSES),
        _each_once(lambda each: each.source),
    ] = []
    used: Annotated[dict[Name, Count], Field(max_length=limits.PICKS_IN_A_LIST)] = {}
    counters: Annotated[list[_Counter], _SHORT, _BY_NAME] = []
    xp: Count = 0
    purse: dict[Annotated[str, _one_of(COINS)], Count] = {}
    wealth_taken: bool = False
    pinned: _Pins = []
    unpinned: _Pins = []
    saved_rolls: Annotated[list[_SavedRoll], _SHORT, _BY_NAME] = []
    armed_with: Count = 0


def _creature(given: Json) -> Json:
    name = parse(_Named, {"name": given.get("name")}).name
    if "\\u0000" in json.dumps(given).replace("\\\\", ""):
        raise ValueError("holds a null character")
    try:
        return creatures.read(given) | {"name": name}
    except Refused as refusal:
        raise ValueError(f"is not a stat block. {str(refusal).rstrip('.')}") from refusal


def _possible_rolls(totals: list[int]) -> list[int]:
    for total, tier in zip(totals, TIERS.values(), strict=False):
        if total and not 2 <= total <= 2 * tier.sides:
            raise ValueError(f"has {total}, which 2d{tier.sides} cannot roll")
    return totals


class _Named(Part):
    name: Name


class _Companion(Part):
    id: Annotated[str, StringConstraints(pattern=f"^[a-z0-9]{{1,{limits.COMPANION_ID_LENGTH}}}$")] = ""
    name: Name = ""
    bond: Annotated[str, _one_of(BONDS)] = ""
    creature: Annotated[Json, AfterValidator(_creature)] | None = None
    size: Annotated[str, _one_of(SPEED_BY_SIZE)] = "Average"
    moves: Annotated[str, _one_of(WAYS_OF_MOVING)] = "Walks"
    damage: Annotated[str, _one_of(DAMAGE_TYPES)] = "Piercing"
    health_rolls: Annotated[list[Count], Field(max_length=len(TIERS)), AfterValidator(_possible_rolls)] = []
    armor: Annotated[str, _one_of(ARMOR_NAMES)] = ""
    health_lost: Count = 0
    armor_wear: Count = 0
    shield_wear: Count = 0
    wards: _Wards = {}
    conditions: _Conditions = []
    armed_with: Count = 0


def _companion(given: object, number: int, earlier: list[Json]) -> _Companion:
    if not isinstance(given, dict):
        raise Unreadable("It must be an object.")
    found = parse(_Companion, given)
    found.id = found.id or str(number)
    if bool(found.bond) == bool(found.creature):
        raise Unreadable("It needs either a “bond” or a “creature”.")
    for key in ("id", "bond"):
        if (value := getattr(found, key)) and any(each[key] == value for each in earlier):
            raise Unreadable(f"An earlier one has the {key} {quoted(value)}.")
    return found


def _companions(given: object, warnings: list[str]) -> list[Json]:
    """Each companion stands or falls by itself."""
    if not isinstance(given, list):
        warnings.append("Left out of “play”: “companions” must be a list.")
        return []
    if len(given) > limits.COMPANIONS:
        warnings.append(f"Left out of “play”: all but the first {limits.COMPANIONS} companions.")
    found: list[Json] = []
    for number, each in enumerate(given[: limits.COMPANIONS], 1):
        try:
            companion = _companion(each, number, found)
        except Unreadable as error:
            warnings.append(f"Left out of “play”: companion {number}. {error}")
        else:
            warnings += companion.unknown_keys(f"companion {number}")
            found.append(companion.model_dump(include=set(_Companion.model_fields)))
    return found


def read(given: object) -> tuple[Json, list[str]]:
    """Each key stands or falls by itself."""
    keys, warnings = known_keys(given, [*_Play.model_fields, "companions"])
    found: Json = {"companions": _companions(keys.pop("companions", []), warnings)}
    for key, value in keys.items():
        try:
            found |= parse(_Play, {key: value}).model_dump(include={key})
        except Unreadable as error:
            warnings.append(f"Left out of “play”: {error}")
    return to_json(from_json(found)), warnings
