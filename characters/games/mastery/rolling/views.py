"""Rolling: one tap from the sheet, or tuned on a page that shows the odds."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.core import access, limits, rolls
from characters.core.addresses import address
from characters.core.games.values import Json, PlayChange
from characters.core.play import PlayOutcome
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.play import keeping, page
from characters.games.mastery.play.drawers import CLOSED, Drawer
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.play.views import perform, refused
from characters.games.mastery.rolling.chart import chart_of
from characters.games.mastery.rolling.prepared import prepare, with_the_other_hand
from characters.games.mastery.rolling.results import action_result, difficulty_of, result_of, shown
from characters.games.mastery.rolling.tuning import MOST_EXTRA_DICE, POOL_ROWS, Tuning
from characters.games.mastery.state import MasteryState
from characters.web.fields import OneLine
from characters.web.form_handling import request_id
from characters.web.pages import character_page, is_for_the_drawer, is_live, live_page
from rules.mastery.actions import Action
from rules.mastery.all_actions import actions_like
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.dice import trials
from rules.mastery.dice.chart import CHART, Dice
from rules.mastery.dice.roll import DicePool, Roll, RollKind, remarks, resolve
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.state import Play
from rules.mastery.rulebook import HouseRules
from rules.problem import Refused

FIRST_ROLL = Roll(RollKind.TRIAL, (DicePool(Dice(1, 6)), DicePool(Dice(1, 6))))


def _as_at(request: HttpRequest, state: MasteryState) -> tuple[Evaluation, int]:
    """At any other level than today's, the character is rested."""
    level = level_asked(request, state.evaluation)
    is_today = level == state.choices.level
    return state.in_play if is_today else state.evaluation, level


def _label(state: MasteryState, level: int, name: str) -> str:
    return name if level == state.choices.level else f"{name} (as at level {level})"


def _roll(request: HttpRequest, slug: str) -> PlayOutcome:
    def throw(state: MasteryState) -> PlayChange:
        evaluation, level = _as_at(request, state)
        what = request.POST.get("what", "")
        first = prepare(evaluation, level, play_of(state), what, Tuning.read(request.POST))
        results = [
            (_label(state, level, each.name), action_result(evaluation, each, rolls.dice()))
            for each in with_the_other_hand(evaluation, level, first)
        ]
        return PlayChange(state.character.play, rolls=results)

    return perform(request, slug, throw)


@require_POST
def quick_roll(request: HttpRequest, slug: str) -> HttpResponse:
    outcome = _roll(request, slug)
    state = outcome.state
    level = level_asked(request, state.evaluation)
    elsewhen = {} if level == state.choices.level else {"level": level}
    again = {"what": request.POST.get("what", ""), **elsewhen, **Tuning.read(request.POST).typed}
    drawer = Drawer("rolled", shown(outcome.rolled) | {"again": again})
    return page.answer(request, outcome, drawer if outcome.rolled else None, level)


@require_POST
def save_roll(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        name = OneLine(max_length=limits.PLAY_NAME_LENGTH).clean(request.POST.get("saved_as"))
    except ValidationError:
        return refused(
            request, slug, f"Give the roll a name of at most {limits.PLAY_NAME_LENGTH} characters."
        )

    def save(state: MasteryState) -> PlayChange:
        play = play_of(state)
        what = request.POST.get("what", "")
        wanted = prepare(state.evaluation, state.choices.level, play, what, Tuning.read(request.POST))
        tuning = {key: " ".join(text.split())[:100] for key, text in wanted.tuning.typed.items()}
        return keeping.save_roll(state.evaluation, play, name, wanted.tuned.id, tuning)

    return page.answer(request, perform(request, slug, save), CLOSED)


def _variants(evaluation: Evaluation, level: int, play: Play, action: Action) -> list[Action]:
    kinds = ("maneuver:", "lacking:", *["sheltered:"] * bool(play.tier_of("Cover")))
    return [
        each
        for each in actions_like(evaluation, level, action.id)
        if each.id != action.id and each.id.startswith(kinds)
    ]


@require_form
def tuned_roll(request: HttpRequest, slug: str) -> HttpResponse:
    """A page of its own, or a drawer over the sheet."""
    state = own.load(request, slug)
    data = request.POST or request.GET
    evaluation, level = _as_at(request, state)
    play = play_of(state)
    try:
        action, tuning, base, roll, saved_as = prepare(
            evaluation, level, play, data.get("what", ""), Tuning.read(data)
        )
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("mastery:sheet", slug)
    context = tray(request, tuning, base, roll, state.rulebook.house_rules.printing, action.off)
    if "roll" in request.POST and not context["off"]:
        context["rolled"] = _roll(request, slug).rolled

    elsewhen = {} if level == state.choices.level else {"level": level}
    here = f"{request.path}?{tuning.query(what=action.id, **elsewhen)}"
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    dc = None if action.dc is None else action.dc + tuning.values.get("dc_change", 0)
    context |= {
        "action": action,
        "variants": _variants(evaluation, level, play, action),
        "heading": _label(state, level, action.name),
        "level": elsewhen.get("level"),
        "picks_pools": action.roll.kind == RollKind.DAMAGE,
        "dc": dc,
        "resisting": [] if dc is None else [(dc, trials.resisting(dc))],
        "recent": access.rolls_of(request.user, state.character)[: rolls.RECENT],
    }
    if is_for_the_drawer(request):
        named = {"saved_as": data.get("saved_as", saved_as)[: limits.PLAY_NAME_LENGTH]}
        drawer = Drawer("tuning", context | named, f"{here}&{urlencode(named)}")
        return page.only_parts(request, state, {"drawer": drawer})
    return character_page(request, state, "Play", "mastery/roll.html", context, here=here)


@login_not_required
@require_form
def dice(request: HttpRequest) -> HttpResponse:
    tuning = Tuning.read(request.POST or request.GET)
    rules = HouseRules.of({key: value for key, value in tuning.values.items() if key == "printing"})
    kind = RollKind(tuning.values.get("kind", "trial"))
    base = tuning.picked_pools(replace(FIRST_ROLL, kind=kind, d2_explodes=rules.d2_explodes))
    context = tray(request, tuning, base, tuning.applied_to(base, rules.printing), rules.printing)
    if "roll" in request.POST and not context["off"]:
        sent = request_id(request)
        throw = partial(result_of, context["roll"], rules.printing)
        context["rolled"] = [
            rolls.make(user_or_new_guest(request), sent, "mastery", base.kind.title(), throw)
        ]
    here = f"{address('mastery:dice')}?{tuning.query()}".removesuffix("?")
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    recent = access.rolls_of(request.user, None)[: rolls.ON_A_PAGE] if request.user.is_authenticated else []
    context |= {"action": None, "picks_pools": True, "kinds": RollKind, "recent": recent}
    return live_page(request, "mastery/dice.html", context, here=here)


def tray(request: HttpRequest, tuning: Tuning, base: Roll, roll: Roll, printing: str, off: str = "") -> Json:
    """The controls and the odds. `off` ends up as the reason, if any, that there can be no roll."""
    throw = None
    problem = next(iter(tuning.errors.values()), "")
    try:
        throw = None if problem else resolve(roll)
    except Refused as refusal:
        problem = str(refusal)
    return {
        "only_odds": is_live(request) and request.method == "POST" and "roll" not in request.POST,
        "tuning": tuning,
        "base": base,
        "roll": roll,
        "throw": throw,
        "chart": throw and chart_of(throw),
        "remarks": remarks(roll),
        "difficulty": difficulty_of(roll, printing),
        "printing": printing,
        "off": problem or off,
        "die_chart": [str(entry) for entry in CHART],
        "difficulties": trials.TARGETS[printing],
        "pool_rows": POOL_ROWS,
        "most_extra": MOST_EXTRA_DICE,
        "tiers": TIERS.values(),
    }
