"""Everything that leaves as a file, or as text to paste."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters.accounts.guests import user_of
from characters.core import access, rate_limits
from characters.core.addresses import address
from characters.core.choices.state import AnyState, load
from characters.core.db.locks import consistent_read
from characters.core.games.registry import GAMES
from characters.files import character_file
from characters.models import Character, Membership
from characters.transfer import exporting, packing
from characters.transfer.archives import file_stem
from characters.transfer.party.layout import usual_game
from characters.transfer.spreadsheets import KINDS, Record
from characters.web.form_handling import read_only
from characters.web.pages import unlisted
from characters.web.slow_work import slow_work


def _attachment(content: bytes | str, content_type: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_stem(name)}.{suffix}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def _spreadsheet(records: Sequence[Record], headings: Sequence[str], name: str, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    write, content_type = KINDS[kind]
    return _attachment(write(records, headings), content_type, name, kind)


@read_only
def character(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request.user, slug))
    text = character_file.as_text(character_file.write(state, private=True))
    return _attachment(text, "application/json; charset=utf-8", state.character.name, "json")


@login_not_required
@require_safe
def template(request: HttpRequest, kind: str) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", "")) or usual_game()
    example = {**game.party_rows.example, **({} if game is usual_game() else {"Game": game.name})}
    headings = list(dict.fromkeys(["Name", *game.files.roster_headings(game.rulebook(None, {})), *example]))
    return _spreadsheet([example], headings, f"{game.name} party", kind)


@read_only
def index(request: HttpRequest) -> HttpResponse:
    played = set(access.owned(request.user).filter(deleted=None).values_list("game", flat=True))
    context = {
        "played": [game for game in GAMES.values() if game.id in played],
        "memberships": access.memberships(request.user)
        .filter(campaign__deleted=None)
        .order_by("campaign__name", "pk"),
    }
    return render(request, "transfer/downloads.html", context)


@contextmanager
def _downloading(request: HttpRequest) -> Iterator[None]:
    with slow_work(request, rate_limits.DOWNLOADS), consistent_read():
        yield


def _zip(
    request: HttpRequest,
    characters: Iterable[Character],
    memberships: Iterable[Membership],
    name: str,
    *,
    with_library: bool = False,
) -> HttpResponse:
    asked = request.GET.get("part", "")
    part = int(asked) if asked.isdecimal() and len(asked) < 6 else 1
    with _downloading(request):
        download = packing.pack(user_of(request), characters, memberships, part, with_library=with_library)
    if download.parts == 1 and part == 1:
        return _attachment(download.content, "application/zip", name, "zip")
    if request.GET.get("of") == download.cuts and 1 <= part <= download.parts:
        return _attachment(download.content, "application/zip", f"{name[:40]}, part {part}", "zip")
    return render(request, "transfer/parts.html", {"download": download, "has_changed": "of" in request.GET})


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    running = access.memberships(request.user).filter(is_gm=True).order_by("pk")
    return _zip(
        request,
        access.owned(request.user).order_by("pk"),
        running,
        f"Pointwright, {user_of(request)}",
        with_library=True,
    )


@require_safe
def whole_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    return _zip(request, access.sheets(me), [me], me.campaign.name)


@require_safe
def own_roster(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    with _downloading(request):
        characters = get_list_or_404(
            access.owned(request.user).order_by("name", "pk"), deleted=None, game=game
        )
        table = exporting.own_table(GAMES[game], characters)
        return _spreadsheet(*table, f"{GAMES[game].name} characters", kind)


@require_safe
def roster(request: HttpRequest, campaign: str, kind: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    with _downloading(request):
        return _spreadsheet(*exporting.roster_table(me), me.campaign.name, kind)


def _text(state: AnyState) -> str:
    rules = [
        f"{rule.label}: {rule.label_in(state.house_rules)}"
        for rule in state.game.rules.house_rules
        if rule.key in state.house_rules
    ]
    lines = [f"{state.character.name}, {state.title}", *state.game.files.sheet_lines(state.evaluation)]
    if companions := state.companions:
        lines += ["", "Companions:", *(f"- {each}" for each in companions)]
    lines += [f"House rules: {'; '.join(rules)}"] if rules else []
    lines += dict.fromkeys(f"Not legal: {each.message}" for each in state.evaluation.problems[:5])
    return "\n".join(lines) + "\n"


def _text_page(request: HttpRequest, state: AnyState, back: str) -> HttpResponse:
    return render(
        request, "transfer/as_text.html", {"character": state.character, "text": _text(state), "back": back}
    )


@read_only
def own_text(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request.user, slug))
    back = state.game.pages.tabs(state.character)[0].url
    levels = state.game.levels
    level = request.GET.get("level", "")
    if levels and level.isdecimal() and len(level) < 3 and 1 <= int(level) <= levels.last(state.evaluation):
        state = state.with_choices(levels.at(state.choices, int(level)))
        back += f"?level={level}"
    return _text_page(request, state, back)


@read_only
def members_text(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    state = load(get_object_or_404(access.sheets(access.member(request.user, campaign)), slug=slug))
    return _text_page(request, state, address("campaigns:character", campaign, slug))


@login_not_required
@read_only
def shared_text(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(HttpResponse(_text(load(access.shared_sheet(token))), "text/plain; charset=utf-8"))
