"""The Play page, and its drawer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import retarget

from characters.core.addresses import address
from characters.core.games.values import Json
from characters.core.playing.play import PlayOutcome, last_from_another
from characters.games.mastery.building.path import missing_steps
from characters.games.mastery.companions.layout import cards
from characters.games.mastery.masteries.builder import names_by_level
from characters.games.mastery.play.at_hand import at_hand
from characters.games.mastery.play.drawers import Drawer, condition_lines
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.sheet.layout import sheet_context
from characters.games.mastery.sheet.lines import dice_of
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import announce
from characters.web.pages import character_page, flags, is_live
from rules.mastery.combat import dying
from rules.mastery.combat.combatant import Combatant
from rules.mastery.companions.active import bond_on_offer
from rules.mastery.picks.amounts import recharge_of
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.state import Play
from rules.mastery.unfinished import unfinished
from rules.mastery.vitals.experience import level_offered


def _in_play(state: MasteryState, play: Play, sheet: Json) -> Json:
    evaluation = state.evaluation
    return {
        "gauges": gauges.all_of(evaluation, play),
        "dying": gauges.dying(evaluation, play),
        "endurance_trial": dying.trial_due(Combatant(evaluation, play)),
        "limbs_lost": dying.limbs_lost(play),
        "trauma_lines": dying.TRAUMA_LINES,
        "dice_of": dice_of,
        "speed": conditions.speed(evaluation, play),
        "level_offered": level_offered(evaluation, play.xp),
        "at_hand": at_hand(state.evaluation, play, sheet),
        "uses": uses.limited(state.evaluation, play),
        "recharges": recharge_of,
        "from_the_gm": last_from_another(state.character) if state.character.seat_id else None,
        "refills": uses.REFILLS,
        "bond_on_offer": bond_on_offer(state.evaluation, play),
        "condition_lines": condition_lines(evaluation, play),
    }


def whole_page(
    request: HttpRequest, state: MasteryState, level: int, shown: Json, here: str = "", status: int = 200
) -> HttpResponse:
    """At any other level than today's, the character is shown rested."""
    play = play_of(state) if level == state.choices.level else None
    sheet = sheet_context(state.evaluation, level, play)
    context = sheet | {
        "problems": flags(state, [each for each in state.faults if (each.level or 0) <= level]),
        "unconfirmed": names_by_level(state.rulebook, state.choices.waiting),
        "editable": True,
        "companions": cards(state.evaluation, state.character.play, level),
        "missing_steps": missing_steps(state),
        "new_dice": [each.message for each in unfinished(state.evaluation) if each.code == "pool_die"],
        "follows_changes": True,
    }
    if play:
        context |= _in_play(state, play, sheet)
        # Paper outlasts today's conditions, so it gets the rested dice.
        context["rested"] = (
            None if state.in_play is state.evaluation else sheet_context(state.evaluation, level)
        )
    return character_page(
        request, state, "Play", "mastery/sheet.html", context | shown, here=here, status=status
    )


def drawer_only(request: HttpRequest, state: MasteryState, drawer: Drawer) -> HttpResponse:
    context = {"state": state, "character": state.character, "play": play_of(state), "drawer": drawer}
    return retarget(render(request, "mastery/play/drawer_answer.html", context), "#drawer")


def answer(
    request: HttpRequest, state: MasteryState, outcome: PlayOutcome, drawer: Drawer | None, level: int = 0
) -> HttpResponse:
    """The page after a change. With no drawer given, whichever is open stays open."""
    announce(request, outcome.notices)
    level = level or state.choices.level
    sheet = address("mastery:sheet", state.character.slug)
    if level != state.choices.level:
        sheet += f"?level={level}"
    if not is_live(request):
        if drawer and drawer.name in ("rolled", "companion_rolled"):
            return redirect("roll_log", state.character.slug)
        return redirect((drawer and drawer.url) or sheet)
    if outcome.refused:  # This status has the page keep what was typed.
        return whole_page(request, state, level, {"drawer": None}, sheet, 422)
    if drawer and outcome.rolled and not outcome.step:  # A plain roll changes nothing on the sheet.
        return drawer_only(request, state, drawer)
    return whole_page(request, state, level, {"drawer": drawer, "step": outcome.step}, sheet)
