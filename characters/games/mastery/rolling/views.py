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
from characters.core import access, limits, rolls
from characters.core.addresses import address
from characters.core.games.values import Json, PlayChange
from characters.core.playing.play import PlayOutcome
from characters.games.mastery.items import attacking
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.play import keeping, operations, page
from characters.games.mastery.play.drawers import CLOSED, Drawer, damage_type_drawer
from characters.games.mastery.play.storage import from_json, play_of
from characters.games.mastery.play.views import perform, refused
from characters.games.mastery.rolling.chart import chart_of
from characters.games.mastery.rolling.prepared import prepare, with_the_other_hand
from characters.games.mastery.rolling.results import (
    ASK_THE_TYPE,
    action_result,
    difficulty_of,
    result_of,
    shown,
)
from characters.games.mastery.rolling.tuning import MOST_EXTRA_DICE, POOL_ROWS, Tuning
from characters.games.mastery.state import MasteryState
from characters.web.fields import OneLine
from characters.web.form_handling import announce
from characters.web.pages import character_page, is_for_the_drawer, is_live, live_page
from characters.web.play_forms import dice_for, roll_and_log
from rules.mastery.actions import Action
from rules.mastery.all_actions import actions_like
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.dice import trials
from rules.mastery.dice.chart import CHART, Dice
from rules.mastery.dice.roll import DicePool, Roll, RollKind, remarks, resolve
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import ability_line
from rules.mastery.picks.maneuvers import maneuver_behind
from rules.mastery.play.state import Play
from rules.mastery.play.uses import has_a_price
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


def _roll(request: HttpRequest, slug: str) -> tuple[MasteryState, PlayOutcome]:
    def throw(state: MasteryState) -> PlayChange:
        evaluation, level = _as_at(request, state)
        play = play_of(state)
        first = prepare(evaluation, level, play, request.POST.get("what", ""), Tuning.read(request.POST))
        if first.action.needs_damage_type:
            return PlayChange(state.character.play)
        random = dice_for(request.POST)
        hands = with_the_other_hand(evaluation, level, first)
        results = [
            (_label(state, level, each.name), action_result(evaluation, each, random)) for each in hands
        ]
        results += attacking.extra_rolls(evaluation, hands, random)
        change = PlayChange(state.character.play, rolls=results)
        if level != state.choices.level:
            return change
        maneuver = maneuver_behind(evaluation, level, first.action.id)
        if maneuver and has_a_price(maneuver):
            change = operations.use_ability(state.evaluation, play, maneuver.name)._replace(rolls=results)
        if play.declared and first.action.roll.kind == RollKind.DEFENSE:
            after = replace(from_json(change.play), declared=None)
            return operations.step(after, "Defended", [f"{play.declared.name} is lost"], results)
        return attacking.with_the_shot(state.choices.kit, first.action, change)

    return perform(request, slug, throw)


def _maneuver_effect(state: MasteryState, level: int, action_id: str) -> str:
    maneuver = maneuver_behind(state.in_play, level, action_id)
    if maneuver is None or (has_a_price(maneuver) and level == state.choices.level):
        return ""  # The news of paying for a maneuver says what it does.
    return ability_line(maneuver, state.in_play, level)


@require_POST
def quick_roll(request: HttpRequest, slug: str) -> HttpResponse:
    state, outcome = _roll(request, slug)
    level = level_asked(request, state.evaluation)
    elsewhen = {} if level == state.choices.level else {"level": level}
    again = {"what": request.POST.get("what", ""), **elsewhen, **Tuning.read(request.POST).typed}
    drawer = None
    if outcome.rolled:
        effect = _maneuver_effect(state, level, outcome.rolled[0].result["what"])
        drawer = Drawer("rolled", shown(outcome.rolled) | {"again": again, "effect": effect})
    elif not outcome.notices:  # Nothing was rolled or refused, so the defense waits for its type of damage.
        tray_url = f"{address('mastery:roll', slug)}?{urlencode(again)}"
        if not is_live(request):
            return redirect(tray_url)
        evaluation, _ = _as_at(request, state)
        drawer = damage_type_drawer(evaluation, level, request.path, again)
    return page.answer(request, state, outcome, drawer, level)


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

    return page.answer(request, *perform(request, slug, save), CLOSED)


def _variants(evaluation: Evaluation, level: int, play: Play, action: Action) -> list[Action]:
    kinds = ("maneuver:", "lacking:", "sheltered:") if play.tier_of("Cover") else ("maneuver:", "lacking:")
    return [
        each
        for each in actions_like(evaluation, level, action.id)
        if each.id != action.id and each.id.startswith(kinds)
    ]


def _real_rolls(hands: list[Action]) -> list[str]:
    """The name of each box for real dice, in the order of the rolls."""
    extras = [f"{hit.dice.short} {hit.damage_type}" for each in hands for hit in each.extra_hits]
    return [*(["First hand", "Other hand"] if len(hands) > 1 else [""]), *extras]


@require_form
def tuned_roll(request: HttpRequest, slug: str) -> HttpResponse:
    """A page of its own, or a drawer over the sheet."""
    state = own.load(request, slug)
    data = request.POST or request.GET
    evaluation, level = _as_at(request, state)
    play = play_of(state)
    try:
        prepared = prepare(evaluation, level, play, data.get("what", ""), Tuning.read(data))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("mastery:sheet", slug)
    action, tuning, base, roll, saved_as = prepared
    off = ASK_THE_TYPE if action.needs_damage_type else action.off
    context = tray(tuning, base, roll, state.rulebook.house_rules.printing, off)
    if action.needs_damage_type:  # Odds without the armor would be wrong.
        context |= {"throw": None, "chart": None}
    if "roll" in request.POST and not context["off"]:
        state, outcome = _roll(request, slug)
        announce(request, outcome.notices)
        context["rolled"] = outcome.rolled

    elsewhen = {} if level == state.choices.level else {"level": level}
    here = f"{request.path}?{tuning.query(what=action.id, **elsewhen)}"
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    dc = None if action.dc is None else action.dc + tuning.values.get("dc_change", 0)
    context |= {
        "action": action,
        "real_rolls": [] if context["off"] else _real_rolls(with_the_other_hand(evaluation, level, prepared)),
        "variants": _variants(evaluation, level, play, action),
        "heading": _label(state, level, action.name),
        "level": elsewhen.get("level"),
        "picks_pools": action.roll.kind == RollKind.DAMAGE,
        "dc": dc,
        "damage_types": DAMAGE_TYPES if action.needs_damage_type or "damage_type" in tuning.values else (),
        "resisting": [] if dc is None else [(dc, trials.resisting(dc))],
        "recent": access.rolls_of(request.user, state.character)[: rolls.RECENT],
    }
    if is_for_the_drawer(request):
        named = {"saved_as": data.get("saved_as", saved_as)[: limits.NAME_LENGTH]}
        drawer = Drawer("tuning", context | named, f"{here}&{urlencode(named)}")
        return page.drawer_only(request, state, drawer)
    return character_page(request, state, "Play", "mastery/roll.html", context, here=here)


@login_not_required
@require_form
def dice(request: HttpRequest) -> HttpResponse:
    tuning = Tuning.read(request.POST or request.GET)
    rules = HouseRules.of({key: value for key, value in tuning.values.items() if key == "printing"})
    kind = RollKind(tuning.values.get("kind", "trial"))
    base = tuning.picked_pools(replace(FIRST_ROLL, kind=kind, d2_explodes=rules.d2_explodes))
    context = tray(tuning, base, tuning.applied_to(base, rules.printing), rules.printing)
    if "roll" in request.POST and not context["off"]:
        throw = partial(result_of, context["roll"], rules.printing)
        context["rolled"] = roll_and_log(request, "mastery", base.kind.title(), throw)
    here = f"{address('mastery:dice')}?{tuning.query()}".removesuffix("?")
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    recent = access.rolls_of(request.user, None)[: rolls.ON_A_PAGE] if request.user.is_authenticated else []
    context |= {"action": None, "picks_pools": True, "kinds": RollKind, "recent": recent}
    return live_page(request, "mastery/dice.html", context, here=here)


def tray(tuning: Tuning, base: Roll, roll: Roll, printing: str, off: str = "") -> Json:
    """The controls and the odds. `off` ends up as the reason, if any, that there can be no roll."""
    throw = None
    problem = next(iter(tuning.errors.values()), "")
    try:
        throw = None if problem else resolve(roll)
    except Refused as refusal:
        problem = str(refusal)
    return {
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
