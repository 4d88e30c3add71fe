"""The keys of a character file that hold picks, the alignment and the player's own abilities."""

from typing import Annotated, Any

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Reason, Unreadable
from characters.games.mastery.file_values import by_name, filled
from characters.games.mastery.items.file_keys import Bonuses, read_bonuses, write_bonuses
from rules.mastery.choices import Choices
from rules.mastery.picks.catalog import ALIGNMENTS, LISTS, OwnAbility
from rules.words import did_you_mean, listed, matching, quoted


class _Ability(Part):
    name: Name
    note: Reason = ""
    bonuses: Bonuses = []


class PickKeys(Part):
    alignment: Any = ""  # People write other games' alignments here, so a wrong one is no error.
    picks: dict[str, Annotated[list[Name], Field(max_length=limits.PICKS_IN_A_LIST)]] = {}
    own_abilities: list[_Ability] = Field([], max_length=limits.OWN_ABILITIES)


def read(file: PickKeys, warnings: list[str]) -> Json:
    """As fields of `Choices`. A pick that is not on its list is kept, and flagged once it has a place."""
    text = str(file.alignment or "")[:100]
    alignment = matching(text, ALIGNMENTS) or ""
    if text and not alignment:
        warnings.append(
            f"The alignment {quoted(text)} is not {listed(ALIGNMENTS, 'or')}, and was left out."
            f"{did_you_mean(text, ALIGNMENTS, 0.6)}"
        )
    own: dict[str, OwnAbility] = {}
    for each in file.own_abilities:
        warnings += each.unknown_keys("an own ability")
        ability = OwnAbility(each.name, each.note, read_bonuses(each.bonuses, each.name))
        if own.setdefault(each.name, ability) != ability:
            raise Unreadable(f"There are two own abilities called {quoted(each.name)}.")
    if sum(len(each.bonuses) for each in own.values()) > limits.BONUSES:
        raise Unreadable(f"The own abilities have more than {limits.BONUSES} bonuses.")
    return {
        "alignment": alignment,
        "picks": {
            list_name: tuple(matching(name, LISTS[list_name].entries) or name for name in names)
            for list_name, names in by_name(file.picks, LISTS, "picks", warnings).items()
            if names
        },
        "own_abilities": tuple(own.values()),
    }


def write(choices: Choices) -> Json:
    return filled(
        alignment=choices.alignment,
        picks={name: list(choices.picks[name]) for name in LISTS if name in choices.picks},
        own_abilities=[
            filled(name=each.name, note=each.note, bonuses=write_bonuses(each.bonuses))
            for each in choices.own_abilities
        ],
    )
