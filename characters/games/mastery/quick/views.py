"""Building a character for its player, and spending the rest for one that is begun."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of, user_or_new_guest
from characters.core import access, rate_limits, rolls
from characters.core.choices.operations import Change
from characters.core.choices.state import rules_of
from characters.core.fingerprint import fingerprint
from characters.core.games.looks import Identity
from characters.core.games.values import Json
from characters.games.mastery.classes import cards
from characters.games.mastery.levels.starting import starting_play
from characters.games.mastery.own_characters import own
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.quick import operations
from characters.games.mastery.quick.forms import QuickBuildForm
from characters.games.mastery.state import MasteryState
from characters.models import Membership
from characters.web.form_handling import announce, request_id, request_key
from characters.web.pages import character_page, flags
from characters.web.slow_work import slow_work
from characters.web.starters import starting_level
from rules.mastery.choices import Choices
from rules.mastery.difference import differences
from rules.mastery.masteries.ranks import Rank
from rules.mastery.masteries.todos import outlook
from rules.mastery.planning.program import Undecided
from rules.mastery.quick.build import build, finish
from rules.mastery.quick.concepts import concept_named
from rules.mastery.rulebook import Rulebook
from rules.mastery.trade import money
from rules.mastery.trade.wealth import is_unstarted
from rules.problem import Refused
from rules.store import official_rules
from rules.words import a

UNDECIDED = "That took too long to work out. Try again."
LAST_BUILD = "last_quick_build"  # In the session: its step in the history, and its reasons.


@login_not_required
@require_form
def quick_build(request: HttpRequest) -> HttpResponse:
    return _quick_build(request, official_rules("mastery"), None)


@require_form
def quick_build_in_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign, "mastery")
    return _quick_build(request, rules_of(me.campaign), me)


def _quick_build(request: HttpRequest, rulebook: Rulebook, me: Membership | None) -> HttpResponse:
    concept = concept_named(request.GET.get("concept", ""))
    key = concept.class_key if concept else request.GET.get("class")
    character_class = next((each for each in rulebook.classes_on_offer if each.key == key), None)
    if character_class is None:  # An old bookmark, or a class that was withdrawn: choose again.
        return redirect("campaigns:bring", me.campaign.slug) if me else redirect("new_character")
    data = request.POST if request.method == "POST" else None
    form = QuickBuildForm(data, rulebook, character_class, concept, can_hide=bool(me and me.is_gm))
    form.initial = {name: request.GET[name] for name in ("name", "level") if name in request.GET}
    form.initial.setdefault("level", starting_level(me))
    if form.is_valid():
        blank = Choices(character_class.key, form.cleaned_data["level"])
        try:
            with slow_work(request, rate_limits.PLANS):
                built = build(rulebook, blank, rolls.dice().randbytes(8).hex(), form.focus, concept)
        except (Refused, Undecided) as error:
            form.add_error(None, str(error) or UNDECIDED)
        else:
            outcome = operations.start(
                user_or_new_guest(request),
                me,
                form.cleaned_data["name"] or (concept or character_class).name,
                blank,
                built.choices,
                Identity(concept=concept.line if concept else ""),
                play=starting_play(rulebook, blank),
                summary=f"Started as {a(character_class.name)} at level {blank.level}",
                hidden=form.cleaned_data.get("hidden", False),
                request_key=request_key(request),
                request_id=request_id(request),
            )
            announce(request, outcome.notices)
            # A repeated request rolled other dice, and its reasons are not the character's.
            if outcome.state.choices == built.choices:
                request.session[LAST_BUILD] = {
                    "step": outcome.state.character.cursor_id,
                    "reasons": built.reasons,
                }
            return redirect("mastery:sheet", outcome.state.character.slug)
    context = {"form": form, "concept": concept, "card": cards.card(rulebook, character_class), "me": me}
    return render(request, "mastery/quick_build.html", context, status=422 if form.is_bound else 200)


@require_safe
def why_built(request: HttpRequest, slug: str) -> HttpResponse:
    """The reasons are shown only while the character is exactly as it was built."""
    state = own.load(request, slug)
    last = request.session.get(LAST_BUILD)
    if not last or last["step"] != state.character.cursor_id:
        messages.info(request, "The reasons for a build are shown only until the character changes.")
        return redirect("mastery:sheet", slug)
    return character_page(request, state, "Build", "mastery/why_built.html", {"reasons": last["reasons"]})


def _proposal(request: HttpRequest, state: MasteryState, only_points: bool) -> Json:
    # The same dice however often it is asked, so that nobody can look until they like them.
    seed = salted_hmac("spend the rest", state.character.slug).hexdigest()
    play = play_of(state)
    funds = None if is_unstarted(state.choices.kit, play) else money.worth(play.purse)
    try:
        with slow_work(request, rate_limits.PLANS):
            built = finish(state.rulebook, state.choices, seed, only_points=only_points, funds=funds)
    except (Refused, Undecided) as error:
        return {"built": None, "refusal": str(error) or UNDECIDED}
    changes = list(differences(state.rulebook, state.choices, built.choices))
    waiting = outlook(state.evaluation, unbegun=not only_points).waiting
    todos = [
        each
        for each in waiting
        if not only_points or each.code in ("unspent", "free_point", "attribute_points")
    ]
    return {
        "built": built,
        "changes": changes,
        "seen": fingerprint(sorted(changes)),
        "todos": flags(state, todos),
    }


@require_form
def spend_the_rest(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    only_points = "points" in request.GET
    context = _proposal(request, state, only_points) | {"only_points": only_points}
    built: Any = context["built"]
    if request.method == "POST" and built:
        is_as_shown = request.POST.get("seen") == context["seen"]
        version = state.character.version if is_as_shown else -1
        outcome = operations.take(
            user_of(request), slug, built.choices, "Spent the rest", request_id(request), version
        )
        announce(request, outcome.notices)
        if outcome.refused:
            return redirect(request.get_full_path())
        return redirect("mastery:sheet", slug)
    return character_page(request, state, "Build", "mastery/spend_the_rest.html", context)


def raise_to_rank(request: HttpRequest, slug: str, level: int, key: str, rank: Rank) -> None:
    state = own.load(request, slug)
    try:
        with slow_work(request, rate_limits.PLANS):
            change = operations.raise_to(state, level, key, rank)
    except (Refused, Undecided) as error:
        messages.error(request, str(error) or UNDECIDED)
        return

    def take(now: MasteryState) -> Change[Choices]:
        if now.character.version != state.character.version:
            raise Refused(f"Nothing was done: {now.character.name} changed meanwhile. Try again.")
        return change

    own.perform(request, slug, take)
