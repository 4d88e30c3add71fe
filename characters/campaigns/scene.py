"""Who is in the scene at the Table."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from characters.core import access, foes, lifecycle, seats
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.looks import Look
from characters.core.sql import Watcher
from characters.core.state import AnyState, load_all
from characters.core.turns import Steps, in_turns
from characters.models import Character, Membership
from characters.web.table_news import character_cells, foe_cells

FOE_LOOK = Look("orc-head", "olive")


class Place(NamedTuple):
    slug: str
    name: str
    look: Look | None
    title: str
    cells: Markup
    is_hidden: bool = False
    is_quick: bool = False
    url: str = ""


class Scene(NamedTuple):
    party: list[Place]
    foes: list[Place]
    kept: list[Place]
    characters: list[Character]  # Those on the table.
    states: list[AnyState]  # Of those that this member may see into.


def scene_for(me: Membership) -> Scene:
    watcher = Watcher.of(me)
    seated = access.party_to_show(me)
    playing = [each for each in seated if each.seat and not each.seat.retired]
    states = load_all(playing)
    found = Scene([], [], [], playing, [each for each in states if access.may_read(me, each.character)])
    for state in states:
        character = state.character
        seat = seats.seat_of(state)
        is_open = access.may_read(me, character)
        url = address("campaigns:character", me.campaign.slug, character.slug) * is_open
        cells = character_cells(watcher, state) if is_open else Markup()
        title = state.title if is_open or not seat.is_apart else ""
        place = Place(character.slug, character.label, state.look, title, cells, seat.hidden, url=url)
        (found.foes if seat.is_apart else found.party).append(place)
    for each in seated if me.is_gm else ():
        if each.seat and each.seat.retired and each.seat.is_apart:
            found.kept.append(Place(each.slug, each.label, None, "", Markup()))
    quick = me.campaign.foes.all() if me.is_gm else me.campaign.foes.filter(hidden=False, kept=False)
    for foe in quick.order_by("pk"):
        cells = foe_cells(watcher, foe) if me.is_gm and not foe.kept else Markup()
        place = Place(foe.slug, foe.name, FOE_LOOK, "Quick foe" * me.is_gm, cells, foe.hidden, is_quick=True)
        (found.kept if foe.kept else found.foes).append(place)
    return found


def copy_character(gm: Membership, character: Character, number: int, request_key: str) -> None:
    """The copies are the GM's, rested and hidden."""

    def steps() -> Steps:
        for position in range(number):
            key = request_key and fingerprint((request_key, position))
            if not lifecycle.made_by(gm.user, key):
                name = next(foes.numbered(character.name, access.roster(gm).values_list("name", flat=True)))
                copy = lifecycle.with_receipt(lifecycle.copy_of(character, gm.user, name), key)
                seats.seat(copy, gm, hidden=True)
                seats.forget_copies(copy, gm.campaign)
            yield

    in_turns(steps(), partial(seats.still_a_member, gm))
