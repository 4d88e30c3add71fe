"""The rows of the Table, and the news that an open one polls for.

Rolls, the state of play and minor steps do not move the Table's version. A page names the rolls that it has
and a hash of each row, so a poll can bring exactly what differs.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from markupsafe import Markup

from characters.core import access, foes, lifecycle, rolls, seats, sql
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.looks import Look
from characters.core.sql import Watcher
from characters.core.state import AnyState, load_all, rules_of
from characters.core.turns import Steps, in_turns
from characters.models import Character, Foe, LoggedRoll, Membership
from characters.web.pages import play_version
from characters.web.rendering import cached_fragment

FOE_LOOK = Look("orc-head", "olive")
_cells = cached_fragment("campaigns/scene/cells.html", 1024)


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


def _drawn(watcher: Watcher, slug: str, name: str, row: object, basis: str = "") -> Markup:
    game = GAMES[watcher.game]
    template = game.scene.row_template if game.scene else ""
    return _cells(
        part=template, slug=slug, name=name, row=row, basis=basis, campaign=watcher.slug, acts=watcher.is_gm
    )


def _basis_of_chances(state: AnyState) -> str:
    """Differs whenever a roll's chance may. Most changes of health leave it alone."""
    in_play = state.in_play is not state.evaluation and play_version(state.character)
    # With the time, because chances may have been asked for between a step and its undo.
    return fingerprint((state.version, state.character.changed.timestamp(), in_play))


def character_cells(watcher: Watcher, state: AnyState) -> Markup:
    scene = state.game.scene
    character = state.character
    row = scene.row(state.evaluation, character.play) if scene else " · ".join(state.summary.best)
    return _drawn(watcher, character.slug, character.name, row, _basis_of_chances(state))


def foe_cells(watcher: Watcher, foe: Foe) -> Markup:
    scene = GAMES[watcher.game].scene
    assert scene
    return _drawn(watcher, foe.slug, foe.name, scene.foe_row(rules_of(foe.campaign), foe.stats, foe.play))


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


class Seen(NamedTuple):
    """What a page shows of a scene."""

    version: str
    rolls: Sequence[int]
    rows: dict[str, tuple[bool, int]]  # By its hash, whether each is a quick foe, and its id.

    def polling(self, campaign: str) -> dict[str, str]:
        rows = ".".join(self.rows)
        query = urlencode({"seen": self.version, "rolls": ".".join(map(str, self.rolls)), "rows": rows})
        return {"poll": f"{address('campaigns:news', campaign)}?{query}", "page_version": self.version + rows}


def seen_by(watcher: Watcher) -> Seen:
    states, newest_rolls = sql.at_the_table(watcher, rolls.AT_THE_TABLE)
    rows = {
        f"{crc32(f'{is_quick}{pk}{state}'.encode()):x}": (bool(is_quick), pk)
        for is_quick, pk, state in states
    }
    return Seen(watcher.versions.of_the_table, newest_rolls, rows)


def changed_rows(watcher: Watcher, now: Seen, had: Iterable[str]) -> list[Markup]:
    changed = [now.rows[each] for each in now.rows.keys() - set(had)]
    characters = sql.characters([pk for is_quick, pk in changed if not is_quick])
    quick = [pk for is_quick, pk in changed if is_quick]
    return [
        *(character_cells(watcher, each) for each in load_all(characters)),
        *(foe_cells(watcher, each) for each in sql.foes(quick)),
    ]


def new_rolls(now: Seen, had: Iterable[str]) -> dict[int, LoggedRoll]:
    known = set(had)
    return {each.pk: each for each in sql.rolls([pk for pk in now.rolls if str(pk) not in known])}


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
