"""Everything that leaves as a file, or as text to paste."""

from collections.abc import Sequence

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters import access, files, guards
from characters.accounts.guests import user_of
from characters.addresses import address
from characters.games import GAMES
from characters.public_pages import remembered_sheet
from characters.state import AnyState, load
from characters.transfer import leaving
from characters.transfer.archives import file_stem
from characters.transfer.party_sheet import party_game
from characters.transfer.spreadsheets import KINDS, Record


def _attachment(content: bytes | str, content_type: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_stem(name)}.{suffix}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def _spreadsheet(records: Sequence[Record], headings: Sequence[str], name: str, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    write, content_type = KINDS[kind]
    return _attachment(write(records, headings), content_type, name, kind)


@require_safe
def character(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request, slug))
    text = files.as_text(files.write(state, private=True))
    return _attachment(text, "application/json; charset=utf-8", state.character.name, "json")


@login_not_required
@require_safe
def template(request: HttpRequest, kind: str) -> HttpResponse:
    game = party_game()
    headings = ["Name", *game.roster_headings(game.rulebook(None, {}))]
    return _spreadsheet([game.party_example], headings, f"{game.name} party", kind)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    played = set(access.owned(request).filter(deleted=None).values_list("game", flat=True))
    context = {
        "played": [game for game in GAMES.values() if game.id in played],
        "memberships": access.memberships(request).filter(campaign__deleted=None).order_by("campaign__name"),
    }
    return render(request, "transfer/downloads.html", context)


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    user, running = user_of(request), access.memberships(request).filter(is_gm=True)
    with guards.slow_work(request, guards.DOWNLOADS):
        content = leaving.archive(user, access.owned(request).order_by("pk"), running)
    return _attachment(content, "application/zip", f"Pointwright, {user}", "zip")


@require_safe
def own_roster(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    characters = get_list_or_404(access.owned(request).order_by("name", "pk"), deleted=None, game=game)
    with guards.slow_work(request, guards.DOWNLOADS):
        return _spreadsheet(
            *leaving.own_table(GAMES[game], characters), f"{GAMES[game].name} characters", kind
        )


@require_safe
def roster(request: HttpRequest, campaign: str, kind: str) -> HttpResponse:
    me = access.member(request, campaign)
    with guards.slow_work(request, guards.DOWNLOADS):
        return _spreadsheet(*leaving.roster_table(me), me.campaign.name, kind)


@require_safe
def whole_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request, campaign)
    with guards.slow_work(request, guards.DOWNLOADS):
        content = leaving.archive(me.user, access.sheets(me), [me])
    return _attachment(content, "application/zip", me.campaign.name, "zip")


def _text(state: AnyState) -> str:
    rules = [
        f"{rule.label}: {rule.label_in(state.house_rules)}"
        for rule in state.game.house_rules
        if rule.key in state.house_rules
    ]
    lines = [f"{state.character.name}, {state.title}", *state.game.sheet_lines(state.evaluation)]
    lines += [f"House rules: {'; '.join(rules)}"] if rules else []
    lines += dict.fromkeys(f"Not legal: {each.message}" for each in state.evaluation.problems[:5])
    return "\n".join(lines) + "\n"


def _text_page(request: HttpRequest, state: AnyState, back: str) -> HttpResponse:
    return render(
        request, "transfer/as_text.html", {"character": state.character, "text": _text(state), "back": back}
    )


@require_safe
def own_text(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request, slug))
    return _text_page(request, state, state.game.pages(state.character)[-1].url)


@require_safe
def members_text(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    state = load(get_object_or_404(access.sheets(access.member(request, campaign)), slug=slug))
    return _text_page(request, state, address("campaigns:character", campaign, slug))


@login_not_required
@require_safe
def shared_text(request: HttpRequest, token: str) -> HttpResponse:
    return remembered_sheet(
        request, token, lambda state: HttpResponse(_text(state), "text/plain; charset=utf-8")
    )
