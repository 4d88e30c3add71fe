"""The Table: everyone in the scene, the shared log, and rolls that a GM makes or asks for."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.guests import user_of
from characters.campaigns import asks, given, scene
from characters.campaigns.forms import AnswerForm, WhoForm
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.operations import Notice
from characters.core.party_work import for_each
from characters.core.sql import Watcher
from characters.core.state import AnyState, load_each, rules_of
from characters.models import Character, LoggedRoll, Membership
from characters.web.form_handling import announce, back, checked, pressed, read_only, request_id
from characters.web.pages import campaign_page, is_live, parts, poll_answer
from characters.web.table_news import news_for, seen_by
from rules.problem import Refused

MOST_NOTICES = 8
MOST_OUTCOMES = 12


def _in_the_party(characters: Sequence[Character]) -> list[Character]:
    return [each for each in characters if each.seat and not each.seat.is_apart]


def _first_values(form: Form) -> dict[str, Any]:
    """What a form would send untouched."""

    def first(choices: Any) -> Any:
        value, label = next(iter(choices))
        return first(label) if isinstance(label, list) else value

    menus = {name: first(each.choices) for name, each in form.fields.items() if hasattr(each, "choices")}
    return menus | {name: each.initial for name, each in form.fields.items() if each.initial is not None}


def _for_a_gm(request: HttpRequest, gm: Membership, shown: scene.Scene) -> dict[str, Any]:
    game = GAMES[gm.campaign.game]
    party = _in_the_party(shown.characters)
    trial_form = partial(game.party.trial_form, rules_of(gm.campaign))
    blank = trial_form(None)
    chances = None  # An open page keeps those of whatever its form has come to say.
    if not is_live(request) and (usual := trial_form(_first_values(blank))).is_valid():
        chances = asks.chances(shown.states, usual.cleaned_data)
    return {
        "gifts": given.recent(party),
        "asked": asks.recent(shown.characters),
        "trial_form": blank,
        "has_difficulties": bool(game.party.difficulties(rules_of(gm.campaign))),
        "chances": chances,
        "award_form": game.awards and game.awards.form(None),
        "trial_who": WhoForm(shown.characters, None, "trial"),
        **{f"{name}_who": WhoForm(party, None, name) for name in ("level", "award")},
    }


def table_page(request: HttpRequest, me: Membership, status: int = 200, **sent: Any) -> HttpResponse:
    seen = seen_by(Watcher.of(me))  # First, so that it is never newer than the page.
    shown = scene.scene_for(me)
    log = access.campaign_log(me)
    older = Paginator(log, rolls.ON_A_PAGE).get_page(request.GET["page"]) if "page" in request.GET else None
    context: dict[str, Any] = {"scene": shown, "page": older}
    context |= {"logged": older or log.filter(pk__in=seen.rolls)}
    context |= seen.polling(me.campaign.slug) if status == 200 and older is None else {}
    context |= _for_a_gm(request, me, shown) | sent if me.is_gm else {}
    here = address("campaigns:table", me.campaign.slug) if sent else ""
    return campaign_page(request, me, "Table", "campaigns/table.html", context, here=here, status=status)


@read_only
def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return table_page(request, access.member(request.user, campaign))


@require_safe
def news(request: HttpRequest, campaign: str) -> HttpResponse:
    """A poll that brings new rolls and changed rows with it."""
    watcher = access.watcher(request.user, campaign)
    found = news_for(watcher, request.GET)
    return HttpResponse(found) if found else poll_answer(request, watcher.versions.of_the_table)


def report(request: HttpRequest, notices: Sequence[Notice]) -> None:
    notices = sorted(dict.fromkeys(notices), key=lambda notice: notice.tone != "warning")
    announce(request, notices[:MOST_NOTICES])
    if len(notices) > MOST_NOTICES:
        messages.info(
            request, f"And {len(notices) - MOST_NOTICES} more. The Review page has what needs attention."
        )


def batch_of(request: HttpRequest) -> str:
    return fingerprint((request.path, request_id(request)))


def _trial_forms(request: HttpRequest, gm: Membership) -> tuple[WhoForm, Form]:
    form = GAMES[gm.campaign.game].party.trial_form(rules_of(gm.campaign), request.POST)
    return WhoForm(access.playing(gm), request.POST, "trial"), form


@require_POST
def chances(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who, form = _trial_forms(request, gm)
    found = asks.chances(load_each(who.party), form.cleaned_data) if form.is_valid() else {}
    if is_live(request):
        return parts(request, "campaigns/scene/chances.html", {"chances": found, "characters": who.party})
    return table_page(request, gm, trial_who=who, trial_form=form, chances=found)


@require_POST
def ask_for_a_roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who, form = _trial_forms(request, gm)
    if not all([who.is_valid(), form.is_valid()]):
        return table_page(request, gm, 422, trial_who=who, trial_form=form)
    is_secret = "secret_difficulty" in request.POST
    report(
        request,
        asks.ask(gm, who.cleaned_data["who"], form.cleaned_data, batch_of(request), is_secret=is_secret),
    )
    return redirect("campaigns:table", campaign)


@require_POST
def dismiss_ask(request: HttpRequest, campaign: str) -> HttpResponse:
    asks.dismiss(access.gm(request.user, campaign), pressed(request, ["batch"])[1])
    return redirect("campaigns:table", campaign)


@require_POST
def answer_ask(request: HttpRequest, slug: str) -> HttpResponse:
    announce(
        request, [asks.answer(user_of(request), slug, checked(AnswerForm(request.POST)).cleaned_data["ask"])]
    )
    return back(request, address("character", slug))


@require_POST
def roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    game = GAMES[gm.campaign.game]
    secret = "secret" in request.POST
    who, form = _trial_forms(request, gm)
    if not all([who.is_valid(), form.is_valid()]):
        return table_page(request, gm, 422, trial_who=who, trial_form=form)
    roll_for = partial(rolls.make, gm.user, request_id(request), game.id, by_gm=True, secret=secret)
    notices = []

    def roll_one(state: AnyState) -> LoggedRoll | None:
        try:
            trial = game.party.trial(state.in_play, form.cleaned_data)
        except Refused as refusal:
            notices.append(Notice(f"No roll for {state.character.label}: {refusal}", "warning"))
            return None
        return roll_for(trial.label, trial.throw, state.character)

    if made := [each for each in for_each(gm, who.chosen, roll_one) if each]:
        outcomes = [
            f"{each.character_name}: {game.party.outcome(each.result)}" for each in made[:MOST_OUTCOMES]
        ]
        more = f" The log has {len(made) - len(outcomes)} more." * (len(made) > len(outcomes))
        notices.append(Notice(f"{'In secret' if secret else made[0].label}. {', '.join(outcomes)}.{more}"))
    report(request, notices)
    return redirect("campaigns:table", campaign)
