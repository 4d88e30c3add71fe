"""Rolling: one tap from the sheet, or tuned on a page that shows the odds."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.games.values import Json
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.rolling.chart import chart_of
from characters.games.mastery.rolling.results import difficulty_of, result_of
from characters.games.mastery.rolling.tuning import MOST_EXTRA_DICE, POOL_ROWS, Tuning
from characters.games.mastery.state import MasteryState
from characters.models import Character, LoggedRoll
from characters.web.form_handling import request_id
from characters.web.pages import character_page, is_live, live_page
from rules.mastery.actions import Action
from rules.mastery.all_actions import action_named, actions_like
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.dice import trials
from rules.mastery.dice.chart import CHART, Dice
from rules.mastery.dice.roll import DicePool, Roll, RollKind, remarks, resolve
from rules.mastery.rulebook import HouseRules
from rules.problem import Refused

FIRST_ROLL = Roll(RollKind.TRIAL, (DicePool(Dice(1, 6)), DicePool(Dice(1, 6))))
GONE = "The character no longer has that roll."


def log(
    request: HttpRequest, label: str, roll: Roll, printing: str, character: Character | None = None
) -> LoggedRoll:
    sent = request_id(request)
    throw = partial(result_of, roll, printing)
    return rolls.make(user_or_new_guest(request), sent, "mastery", label, throw, character)


def label_of(state: MasteryState, level: int, action: Action) -> str:
    return action.name if level == state.choices.level else f"{action.name} (as at level {level})"


@require_POST
def quick_roll(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    level = level_asked(request, state.evaluation)
    action = action_named(state.evaluation, level, request.POST.get("what", ""))
    if action is None or action.off:
        raise BadRequest(f"{action.off}." if action else GONE)
    printing = state.rulebook.house_rules.printing
    logged = log(request, label_of(state, level, action), action.roll, printing, state.character)
    if is_live(request):
        return render(request, "rolled.html", {"rolled": logged})
    return redirect("roll_log", slug)


@require_form
def tuned_roll(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    data = request.POST or request.GET
    level = level_asked(request, state.evaluation)
    alike = actions_like(state.evaluation, level, data.get("what", ""))
    action = next((each for each in alike if each.id == data["what"]), None)
    if action is None:
        messages.warning(request, GONE)
        return redirect("mastery:sheet", slug)
    tuning = Tuning.read(data)
    picks_pools = action.roll.kind == RollKind.DAMAGE
    base = tuning.picked_pools(action.roll) if picks_pools else action.roll
    printing = state.rulebook.house_rules.printing
    roll = tuning.applied_to(base, printing, miscast=action.is_miscast)
    context = tray(request, tuning, base, roll, printing, action.off)
    if "roll" in request.POST and not context["off"]:
        context["rolled"] = log(request, label_of(state, level, action), roll, printing, state.character)

    elsewhen = {} if level == state.choices.level else {"level": level}
    here = f"{request.path}?{tuning.query(what=action.id, **elsewhen)}"
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    dc = None if action.dc is None else action.dc + tuning.values.get("dc_change", 0)
    context |= {
        "action": action,
        "variants": [
            each for each in alike if each != action and each.id.startswith(("maneuver:", "lacking:"))
        ],
        "heading": label_of(state, level, action),
        "level": elsewhen.get("level"),
        "picks_pools": picks_pools,
        "dc": dc,
        "resisting": [] if dc is None else [(dc, trials.resisting(dc))],
        "recent": access.rolls_of(request.user, state.character)[: rolls.RECENT],
    }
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
        context["rolled"] = log(request, base.kind.title(), context["roll"], rules.printing)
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
