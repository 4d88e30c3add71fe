"""The keys that make an item its owner's own: "label", "line", "value", "bonuses" and "scroll"."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Reason, Unreadable
from characters.games.mastery.file_values import filled
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Choices
from rules.mastery.dice.chart import chart_entry
from rules.mastery.equipment.kit import Details
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.items.checking import checked_bonus
from rules.mastery.items.granted import trials_named
from rules.mastery.items.scrolls import Scroll
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Refused
from rules.words import did_you_mean, matching, quoted

_MOST_GUESSES = 20  # Guessing is slow.


class BonusPart(Part):
    on: Name
    add: int | None = Field(None, ge=-limits.ITEM_BONUS, le=limits.ITEM_BONUS)
    die: Name | None = None
    type: Name | None = None
    modifier: Name | None = None


Bonuses = Annotated[list[BonusPart], Field(max_length=limits.BONUSES_ON_AN_ITEM)]


class DetailsPart(Part):
    label: Name | None = None
    line: Reason = ""
    value: int | None = Field(None, ge=0, le=limits.ITEM_VALUE)
    bonuses: Bonuses = []

    def warnings(self, place: str) -> Iterator[str]:
        yield from self.unknown_keys(place)
        for each in self.bonuses:
            yield from each.unknown_keys("a bonus")


class ScrollPart(Part):
    spell: Name
    magan: int = Field(1, ge=1, le=limits.SCROLL_NUMBER)
    dc: int = Field(0, ge=0, le=limits.SCROLL_NUMBER)
    dice: list[Name] = Field([], max_length=limits.SCROLL_POOLS)
    heals: bool = False


def read_bonuses(parts: Iterable[BonusPart], owner: str) -> tuple[ItemBonus, ...]:
    try:
        bonuses = tuple(
            bonus
            for each in parts
            for bonus in checked_bonus(
                each.on, each.add, each.die or "", each.type or "", each.modifier or ""
            )
        )
    except Refused as error:
        raise Unreadable(f"A bonus of {quoted(owner)} cannot be read. {error}") from None
    if len(bonuses) > limits.BONUSES_ON_AN_ITEM:
        raise Unreadable(
            f"{quoted(owner)} has more than {limits.BONUSES_ON_AN_ITEM} bonuses. "
            "Each “add”, “die” and “modifier” counts as one."
        )
    return bonuses


def read_details(part: DetailsPart, name: str) -> Details:
    return Details(part.label or "", part.line, read_bonuses(part.bonuses, part.label or name), part.value)


def read_scroll(part: ScrollPart) -> Scroll:
    try:
        dice = tuple(str(chart_entry(each)) for each in part.dice)
    except Refused as error:
        raise Unreadable(f"The dice of the scroll of {quoted(part.spell)} cannot be read. {error}") from None
    return Scroll(part.spell, part.magan, part.dc, dice, part.heals)


def unknown_trials(rulebook: Rulebook, choices: Choices) -> Iterator[str]:
    """Such a bonus is kept, because a campaign may have a homebrew mastery of that name."""
    known = [*ATTRIBUTES, *(each.name for each in rulebook.masteries.values() if each.pool != Pool.WEAPON)]
    for name in [each for each in trials_named(choices) if not matching(each, known)][:_MOST_GUESSES]:
        guess = did_you_mean(name, known)
        yield f"No trial is called {quoted(name)}, so the bonus on it does nothing.{guess}"


def write_bonuses(bonuses: Iterable[ItemBonus]) -> list[Json]:
    return [
        filled(on=each.on, die=each.die, type=each.type, modifier=each.modifier)
        if each.die or each.modifier
        else {"on": each.on, "add": each.add}
        for each in bonuses
    ]


def write_details(details: Details) -> Json:
    written = filled(label=details.label, line=details.line, bonuses=write_bonuses(details.bonuses))
    return written if details.value is None else written | {"value": details.value}


def write_scroll(scroll: Scroll) -> Json:
    return filled(
        spell=scroll.spell, magan=scroll.magan, dc=scroll.dc, dice=list(scroll.dice), heals=scroll.heals
    )
