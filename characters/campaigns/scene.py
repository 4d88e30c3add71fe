"""Who is in the scene at the Table."""

from typing import NamedTuple

from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.choices.state import AnyState, load_all
from characters.core.fingerprint import fingerprint
from characters.core.games.looks import FOE_LOOK, Look
from characters.core.games.parts import Board
from characters.core.games.registry import GAMES
from characters.core.playing import foes
from characters.core.seating import seats
from characters.core.seating.party import party_transaction
from characters.models import Character, Membership


class Place(NamedTuple):
    """One row of the Table."""

    id: str
    name: str
    look: Look
    title: str = ""
    best: str | None = None  # What it is best at. It is None for a member who may not read the sheet.
    is_hidden: bool = False
    url: str = ""
    play: object = None  # Its state of play, which is as secret as `best`.


class SimpleBoard(NamedTuple):
    party: list[Place]
    foes: list[Place]
    states: list[AnyState]  # These are the characters in play that the member knows of.


def _place(me: Membership, state: AnyState) -> Place:
    character, playing = state.character, state.game.playing
    place = Place(
        character.slug, character.label, state.look, state.title, is_hidden=seats.seat_of(state).hidden
    )
    if not access.may_read(me, character):
        return place
    return place._replace(
        play=playing.shown(character.play) if playing else None,
        best=" · ".join(state.summary.best),
        url=address("campaigns:character", me.campaign.slug, character.slug),
    )


def board_for(me: Membership) -> Board:
    """A game without a `Scene` has no rounds and no creatures, so its Table lists only the two sides."""
    if scene := GAMES[me.campaign.game].scene:
        return scene.board(me)
    seated = access.labelled(me, access.roster(me))
    found = SimpleBoard([], [], load_all(each for each in seated if each.seat and not each.seat.retired))
    for state in found.states:
        (found.party if seats.seat_of(state).in_party else found.foes).append(_place(me, state))
    for slug, name, emblem, colour, digest in () if me.is_gm else access.foes_in_sight(me):
        portrait = address("portrait", slug, digest) if digest else ""
        look = Look(emblem or FOE_LOOK.emblem, colour or FOE_LOOK.colour, portrait)
        found.foes.append(Place(slug, name, look))
    return found


@party_transaction()
def copy_character(gm: Membership, character: Character, number: int, request_id: str) -> None:
    """The copies are the GM's, rested and hidden."""
    seats.still_a_member(gm)
    for position in range(number):
        receipt = fingerprint((request_id, position))
        if not lifecycle.made_by(gm.user, receipt):
            name = next(foes.numbered(character.name, access.roster(gm).values_list("name", flat=True)))
            copy = lifecycle.with_receipt(lifecycle.copy_of(character, gm.user, name), receipt)
            seats.seat(copy, gm, hidden=True)
            seats.forget_copies(copy, gm.campaign)
