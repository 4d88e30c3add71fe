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

from characters.accounts.guests import user_or_new_guest, visitor
from characters.core import access, limits, rate_limits
from characters.core.state import rules_of
from characters.files import decoding
from characters.files.schema import Unreadable
from characters.models import Membership
from characters.transfer import importing, party_sheet
from characters.transfer.party_sheet import PartySheet, party_game
from characters.web.form_handling import request_key
from characters.web.slow_work import slow_work
from rules.problem import Refused
from rules.words import count, folded


def _destinations(request: HttpRequest) -> dict[str, Membership]:
    if visitor(request) is None:
        return {}
    mine = access.memberships(request.user).filter(campaign__game=party_game().id, campaign__deleted=None)
    return {each.campaign.slug: each for each in mine.order_by("campaign__name")}


def _read(request: HttpRequest, content: bytes, me: Membership | None) -> PartySheet:
    rulebook = rules_of(me.campaign) if me else party_game().rulebook(None, {})
    encoding = request.POST.get("encoding", "")
    decoding.within(len(content))
    return party_sheet.read(content, rulebook, encoding if encoding in decoding.NAMES else "")


def preview(request: HttpRequest, content: bytes, source: str) -> HttpResponse:
    """`source` is the file's name, or nothing for pasted cells."""
    destinations = _destinations(request)
    me = destinations.get(request.POST.get("campaign", ""))
    context: dict[str, Any] = {
        "source": source,
        "pasted": "" if source else content.decode(errors="replace"),
        "content": base64.b64encode(content).decode(),
        "encodings": decoding.NAMES if source and not content.startswith((b"PK", b"\xd0\xcf")) else {},
        "encoding": request.POST.get("encoding", ""),
        "destinations": destinations,
        "me": me,
        "shown": "shown" in request.POST,
    }
    try:
        sheet = _read(request, content, me)
    except Unreadable as error:
        return render(request, "transfer/preview.html", context | {"sheet": None, "error": error}, status=422)
    game = sheet.game
    results = [
        (each, each.choices and game.rules.summarise(game.rules.evaluate(sheet.rulebook, each.choices)))
        for each in sheet.results(seconds=limits.PARTY_SECONDS)
    ]
    there = _already_there(request, me)
    known = {each.row for each, _ in results if folded(each.name) in there}
    ticked = {each.row for each, _ in results if _is_ticked(request, each.row, usually=each.row not in known)}
    context |= {"sheet": sheet, "results": results, "ticked": ticked, "known": known}
    return render(request, "transfer/preview.html", context)


def _is_ticked(request: HttpRequest, row: int, *, usually: bool) -> bool:
    """A box that the user changed stays so when the page is drawn again."""
    was_ticked, is_ticked = (str(row) in request.POST.getlist(name) for name in ("offered", "row"))
    return usually if was_ticked == is_ticked else is_ticked


def _already_there(request: HttpRequest, me: Membership | None) -> set[str]:
    """The names on the campaign's roster or, without one, of the user's own characters."""
    if visitor(request) is None:
        return set()
    characters = (
        access.roster(me) if me else access.owned(request.user).filter(deleted=None, game=party_game().id)
    )
    return set(map(folded, characters.values_list("name", flat=True)))


def _confirm(request: HttpRequest, content: bytes) -> HttpResponse:
    wanted = request.POST.get("campaign", "")
    if (wanted, request.POST.get("encoding", "")) != (
        request.POST.get("shown_campaign"),
        request.POST.get("shown_encoding"),
    ):
        raise Refused("The campaign or encoding was changed, so check the rows again.")
    me = _destinations(request).get(wanted)
    if wanted and me is None:
        raise Refused("You are no longer in that campaign.")
    sheet = _read(request, content, me)
    chosen = set(request.POST.getlist("row"))
    results = list(
        sheet.results([row for row in sheet.rows if str(row[0]) in chosen], 2 * limits.PARTY_SECONDS)
    )
    if not results:
        raise Refused("Tick at least one character.")
    if failed := [each for each in results if each.choices is None]:
        raise Refused(f"Row {failed[0].row} can no longer come in.")
    user = user_or_new_guest(request)
    shown = "shown" in request.POST
    if me and not me.is_gm and (secret := [each for each in results if each.is_hidden]):
        raise Refused(f"Row {secret[0].row} is Hidden, and only a GM can hide a character. Untick it.")
    if importing.bring_in_party(user, sheet.game, results, me, request_key(request), shown=shown):
        hidden = "" if shown else ", and hidden from the players until you show them"
        hand_over = f" They are yours until you hand them over{hidden}." if me and me.is_gm else ""
        messages.success(request, f"Brought in {count(len(results), 'character')}.{hand_over}")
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
        except (Refused, Unreadable) as refusal:
            messages.error(request, f"Nothing was saved. {refusal}")
    return preview(request, content, request.POST.get("source", "")[:200])
