"""A party's spreadsheet: its preview and confirmation. The page carries the file, so nothing is stored."""

import base64
import binascii
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from characters.accounts.guests import user_or_new_guest, visitor
from characters.core import access, limits, rate_limits
from characters.core.choices.state import rules_of
from characters.core.games.registry import GAMES
from characters.files import decoding
from characters.files.schema import Unreadable
from characters.models import Membership
from characters.transfer.party import columns, games, saving
from characters.transfer.party.corrections import LEAVE_OUT, Corrections
from characters.transfer.party.preview import Line, Preview
from characters.transfer.party.sheet import PartySheet, Result
from characters.web.form_handling import request_key
from characters.web.slow_work import slow_work
from characters.web.starters import starting_level
from rules.problem import Refused
from rules.words import count, listed, sentence


def _destinations(request: HttpRequest) -> dict[str, Membership]:
    if visitor(request) is None:
        return {}
    mine = access.memberships(request.user).filter(campaign__deleted=None)
    return {each.campaign.slug: each for each in mine.order_by("campaign__name", "pk")}


def _read(
    request: HttpRequest, content: bytes, me: Membership | None, *, afresh: bool
) -> tuple[Preview, str]:
    """With the id of what was corrected just now, if anything was. `afresh` forgets all corrections."""
    is_pasted = not (request.FILES or request.POST.get("source"))
    encoding = "utf_8" if is_pasted else request.POST.get("encoding", "")
    decoding.within(len(content))
    game = GAMES.get(me.campaign.game if me else request.POST.get("game", ""))
    table = games.table_of(content, game, encoding if encoding in decoding.NAMES else "")
    if me and game and table.game is not game:
        raise Unreadable(f"This is a roster of {table.game.name}, and {me.campaign.name} plays {game.name}.")
    try:
        before = Corrections.model_validate_json(request.POST.get("corrections") or "{}")
    except ValidationError as error:
        raise BadRequest("The page has lost its corrections. Upload the file again.") from error
    corrections, changed = (Corrections(), "") if afresh else before.with_fields(request.POST.dict(), table)
    sheet = PartySheet(
        table, rules_of(me.campaign) if me else table.game.rulebook(None, {}), corrections, starting_level(me)
    )
    return Preview(sheet, visitor(request), me, "update" in request.POST), changed


def _is_ticked(request: HttpRequest, line: Line) -> bool:
    """A box that the user changed stays so when the page is drawn again."""
    was_ticked, is_ticked = (
        str(line.result.row) in request.POST.getlist(name) for name in ("offered", "row")
    )
    return line.is_usually_ticked if was_ticked == is_ticked else is_ticked


def _is_shown(request: HttpRequest, me: Membership | None) -> bool:
    """At first only where the GM is alone, so that no player sees what was not meant for them."""
    if me is None or request.POST.get("shown_campaign") == me.campaign.slug:
        return "shown" in request.POST
    return me.campaign.members.count() == 1


def preview(request: HttpRequest, content: bytes, source: str, *, afresh: bool = False) -> HttpResponse:
    """`source` is the file's name, or nothing for pasted cells."""
    destinations = _destinations(request)
    me = destinations.get(request.POST.get("campaign", ""))
    context: dict[str, Any] = {
        "source": source,
        "pasted": "" if source else content.decode(errors="replace"),
        "content": base64.b64encode(content).decode(),
        "encodings": decoding.NAMES if source and not content.startswith((b"PK", b"\xd0\xcf")) else {},
        "encoding": request.POST.get("encoding", ""),
        "chosen_game": request.POST.get("game", ""),
        "corrections": "" if afresh else request.POST.get("corrections", ""),
        "destinations": destinations,
        "me": me,
    }
    try:
        party, changed = _read(request, content, me, afresh=afresh)
        sheet = party.sheet
        lines = list(party.lines(limits.PARTY_SECONDS))
    except Unreadable as error:
        return render(request, "transfer/preview.html", context | {"sheet": None, "error": error}, status=422)
    meanings = {each: each for each in columns.options(sheet.table, sheet.rulebook)}
    context |= {
        "party": party,
        "sheet": sheet,
        "lines": lines,
        "ticked": {each.result.row for each in lines if _is_ticked(request, each)},
        "is_shown": _is_shown(request, me),
        "meanings_of": lambda column: {LEAVE_OUT: "Leave it out"} | sheet.own_options(column) | meanings,
        "spellings": decoding.spellings(word) if (word := sheet.table.decoded.doubtful_word) else {},
        "kept_notes": request.POST.getlist("keep_note"),
        "edited": request.POST.get("edit", ""),
        "changed": changed,
    }
    return render(request, "transfer/preview.html", context)


def _news(results: list[Result], me: Membership | None, *, shown: bool) -> str:
    updated = sum(bool(each.updates) for each in results)
    new = len(results) - updated
    deeds = [
        f"{deed} {count(n, 'character')}" for deed, n in (("brought in", new), ("updated", updated)) if n
    ]
    hidden = "" if shown else ", and wait under Foes, hidden from the players"
    hand_over = f" They are yours until you hand them over{hidden}." if new and me and me.is_gm else ""
    undo = " An update is one step in its character’s history, and can be undone." if updated else ""
    return f"{sentence(listed(deeds))}.{hand_over}{undo}"


def _confirm(request: HttpRequest, content: bytes) -> HttpResponse:
    wanted = request.POST.get("campaign", "")
    for name in ("campaign", "encoding", "game"):
        if request.POST.get(name, "") != request.POST.get(f"shown_{name}", ""):
            raise Refused(f"The {name} was changed, so check the rows again.")
    me = _destinations(request).get(wanted)
    if wanted and me is None:
        raise Refused("You are no longer in that campaign.")
    party, changed = _read(request, content, me, afresh=False)
    if changed:
        raise Refused("Something was corrected, so check the rows again.")
    if party.sheet.table.decoded.doubtful_word:
        raise Refused("First choose which spelling is right.")
    results = party.results(2 * limits.PARTY_SECONDS, set(request.POST.getlist("row")))
    if not results:
        raise Refused("Tick at least one character.")
    for each in results:
        each.keeps_old_note = str(each.row) in request.POST.getlist("keep_note")
    of_row = party.sheet.table.of_row
    if failed := [each for each in results if each.choices is None]:
        raise Refused(f"{sentence(of_row(failed[0].row))} can no longer come in.")
    if me and not me.is_gm and (secret := [each for each in results if each.is_hidden and not each.updates]):
        raise Refused(
            f"{sentence(of_row(secret[0].row))} is Hidden, and only a GM can hide a character. Untick it."
        )
    user, shown, bases = user_or_new_guest(request), "shown" in request.POST, request.POST.getlist("basis")
    if saving.save(user, party.sheet.game, results, me, request_key(request), shown=shown, bases=bases):
        messages.success(request, _news(results, me, shown=shown))
    else:
        messages.info(request, "Those characters were already saved.")
    return redirect(me.campaign if me else "characters")


@login_not_required
@require_POST
def party(request: HttpRequest) -> HttpResponse:
    with slow_work(request, rate_limits.UPLOADS):
        return _preview_or_confirm(request)


def _preview_or_confirm(request: HttpRequest) -> HttpResponse:
    if "content" not in request.POST:
        return preview(request, request.POST.get("cells", "").encode(), "")
    try:
        content = base64.b64decode(request.POST.get("content", ""), validate=True)
    except (binascii.Error, ValueError) as error:
        raise BadRequest("The page has lost the file. Upload it again.") from error
    edited = request.POST.get("cells", "").encode() if "cells" in request.POST else content
    was_edited = edited.splitlines() != content.splitlines()
    content = edited
    if "confirm" in request.POST:
        try:
            if was_edited:
                raise Refused("The cells were changed, so check the rows again.")
            return _confirm(request, content)
        except saving.CutShort as news:
            messages.warning(request, str(news))
        except (Refused, Unreadable) as refusal:
            messages.error(request, f"Nothing was saved. {refusal}")
    return preview(request, content, request.POST.get("source", "")[:200], afresh=was_edited)
