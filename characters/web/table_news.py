"""The figures in the Table's rows, and the news that brings an open Table up to date.

Rolls, the state of play and minor steps do not move the Table's version. A page names the rolls that it has
and a hash of each row, so it can be sent exactly what differs.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from django.http import HttpRequest, QueryDict
from markupsafe import Markup

from characters.core import rolls, sql
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.sql import Watcher
from characters.core.state import AnyState, load_all, rules_of
from characters.models import Foe, LoggedRoll, Membership
from characters.web.pages import play_version
from characters.web.rendering import cached_fragment, fragment

_cells = cached_fragment("campaigns/scene/cells.html", 1024)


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


def _changed_rows(watcher: Watcher, now: Seen, had: Iterable[str]) -> list[Markup]:
    changed = [now.rows[each] for each in now.rows.keys() - set(had)]
    characters = sql.characters([pk for is_quick, pk in changed if not is_quick])
    quick = [pk for is_quick, pk in changed if is_quick]
    return [
        *(character_cells(watcher, each) for each in load_all(characters)),
        *(foe_cells(watcher, each) for each in sql.foes(quick)),
    ]


def _new_rolls(now: Seen, had: Iterable[str]) -> dict[int, LoggedRoll]:
    known = set(had)
    return {each.pk: each for each in sql.rolls([pk for pk in now.rolls if str(pk) not in known])}


def news_for(watcher: Watcher, had: QueryDict) -> Markup:
    """`had` is the query of the page's poll. Empty if the page is up to date, or must be drawn again."""
    if watcher.versions.of_the_table != had.get("seen"):
        return Markup()
    now = seen_by(watcher)
    had_rolls, had_rows = (had.get(name, "").split(".") for name in ("rolls", "rows"))
    rows, new = _changed_rows(watcher, now, had_rows), _new_rolls(now, had_rolls)
    if not (rows or new):
        return Markup()
    return fragment(
        "campaigns/scene/news.html", rows=rows, new=new, ids=now.rolls, **now.polling(watcher.slug)
    )


def news_with_an_answer(request: HttpRequest, me: Membership) -> Markup:
    """Spares the Table that sent a change a poll for what came of it."""
    path, _, query = request.headers.get("Page-Poll", "").partition("?")
    is_this_table = path == address("campaigns:news", me.campaign.slug)
    return news_for(Watcher.of(me), QueryDict(query)) if is_this_table else Markup()
