"""The `play` key of a file. Earlier releases took any value there, so a wrong one is only left out."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Text, Unreadable, fold_keys, parse, unknown_keys
from characters.games.mastery.play.storage import from_json, to_json
from characters.games.mastery.rolling.tuning import FIELDS
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.equipment.catalog import ARMOR, COINS
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.play.uses import REFILLS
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
_BY_NAME = _each_once(lambda each: each.name)


class _Condition(Part):
    name: Annotated[str, _one_of(CONDITIONS)]
    tier: Annotated[int, Field(ge=1)] = 1
    held: bool = False


def _within_its_tiers(given: _Condition) -> _Condition:
    if given.tier > (most := CONDITIONS[given.name].most):
        raise ValueError(f"has {given.name} above its highest tier, {most}")
    return given


class _Dying(Part):
    target: Count
    rounds: Count | None = None


class _Bonus(Part):
    amount: Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
    source: Name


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
    armor_wear: dict[Annotated[str, _one_of(ARMOR)], Count] = {}
    conditions: Annotated[list[Annotated[_Condition, AfterValidator(_within_its_tiers)]], _BY_NAME] = []
    dying: _Dying | None = None
    round: Count = 0
    modifiers: Annotated[list[Annotated[str, _one_of([each.value for each in Modifier])]], _each_once()] = []
    bonuses: Annotated[
        list[_Bonus], Field(max_length=limits.STANDING_BONUSES), _each_once(lambda each: each.source)
    ] = []
    used: Annotated[dict[Name, Count], Field(max_length=limits.PICKS_IN_A_LIST)] = {}
    counters: Annotated[list[_Counter], _SHORT, _BY_NAME] = []
    xp: Count = 0
    purse: dict[Annotated[str, _one_of(COINS)], Count] = {}
    pinned: Annotated[list[LineId], _SHORT] = []
    unpinned: Annotated[list[LineId], _SHORT] = []
    saved_rolls: Annotated[list[_SavedRoll], _SHORT, _BY_NAME] = []


def read(given: object) -> tuple[Json, list[str]]:
    """Each key stands or falls by itself."""
    if not isinstance(given, dict):
        return {}, ["“play” was left out: it must be an object."]
    given = fold_keys(given)
    known = list(_Play.model_fields)
    warnings = list(unknown_keys([key for key in given if key not in known], known, "play"))
    found: Json = {}
    for key in filter(given.__contains__, known):
        try:
            found |= parse(_Play, {key: given[key]}).model_dump(include={key})
        except Unreadable as error:
            warnings.append(f"Left out of “play”: {error}")
    return to_json(from_json(found)), warnings
