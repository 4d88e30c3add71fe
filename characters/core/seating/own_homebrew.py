"""What a character has of its own in a campaign. The same name is a reason to ask, never to merge."""

from typing import Any, NamedTuple

from characters.core.addresses import address
from characters.core.choices.operations import Change, Notice
from characters.core.choices.state import AnyState
from characters.core.games.values import Link
from rules.homebrew import Own
from rules.problem import Refused


class Holding(NamedTuple):
    """An `Own`, worded for a page."""

    own: Own
    noun: str
    mine: str
    theirs: str
    is_kept: bool  # The player has chosen it over the campaign's.

    @property
    def id(self) -> str:
        return f"{self.own.id}:{self.own.rival.key if self.own.rival else ''}"

    @property
    def is_open_clash(self) -> bool:
        return self.own.rival is not None and not self.is_kept


def holdings(state: AnyState) -> list[Holding]:
    homebrew = state.game.homebrew
    seat = state.character.seat
    campaign = state.campaign_entries
    if seat is None or campaign is None:
        return []
    found = (
        Holding(
            own,
            homebrew.parts[own.part].noun,
            homebrew.describe(state.rulebook, own.entry) if own.entry else "Only a name",
            homebrew.describe(state.rulebook, own.rival) if own.rival else "",
            is_kept=False,
        )
        for own in homebrew.own_in(state.own_entries, campaign, state.choices)
    )
    return [each._replace(is_kept=each.id in seat.kept_own) for each in found]


def holding(state: AnyState, wanted: str) -> Holding:
    for each in holdings(state):
        if each.id == wanted:
            return each
    raise Refused("That has been settled or changed meanwhile.")


def archived(state: AnyState) -> list[str]:
    entries = state.game.homebrew.archived_in(state.campaign_entries or {}, state.choices)
    return [each.name for each in entries]


def notices(state: AnyState) -> list[Notice]:
    """For a character that has just joined."""
    choose = Link("Choose", address("seat", state.character.slug))
    clashes = [each.own.name for each in holdings(state) if each.is_open_clash]
    return [
        *(
            Notice(f"The campaign has another {name}. Yours is kept.", "warning", choose)
            for name in clashes[:3]
        ),
        *(
            Notice(f"{name} is archived in this campaign. It is kept, and the GM is told.", "warning")
            for name in archived(state)[:3]
        ),
    ]


def switch(state: AnyState, own: Own) -> Change[Any]:
    """The operation that takes the campaign's entry in place of the character's own."""
    if own.rival is None:
        raise Refused(f"The campaign has no {own.name}.")
    choices = state.game.homebrew.switched(state.choices, own, own.rival.key)
    return Change(choices, f"Switched from their own {own.name} to the campaign’s {own.rival.name}")
