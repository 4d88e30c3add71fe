"""The Play page, whole or only the parts that a change has touched."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.core.addresses import address
from characters.core.games.values import Json, Link
from characters.core.play import PlayOutcome, last_from_another
from characters.games.mastery.masteries.builder import missing_steps, names_by_level
from characters.games.mastery.play.at_hand import at_hand
from characters.games.mastery.play.drawers import Drawer
from characters.games.mastery.play.storage import from_json, play_of
from characters.games.mastery.sheet.layout import sheet_context
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import announce
from characters.web.pages import character_page, flags, is_live, page_version, parts, polling
from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.catalog import COINS
from rules.mastery.picks.amounts import recharge_of
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.state import Play
from rules.mastery.unfinished import unfinished
from rules.mastery.vitals.experience import level_offered

# What only the vitals show. Any other change redraws the sheet.
_VITAL = {"health_lost", "magan_spent", "armor_wear", "dying", "round"}


def _vitals(state: MasteryState, play: Play) -> Json:
    evaluation = state.evaluation
    return {
        "gauges": gauges.all_of(evaluation, play),
        "dying": gauges.dying(evaluation, play),
        "speed": conditions.speed(evaluation, play),
        "load": evaluation.load(state.choices.level),
        "level_offered": level_offered(evaluation, play.xp),
    }


def _in_play(state: MasteryState, play: Play, sheet: Json) -> Json:
    return _vitals(state, play) | {
        "at_hand": at_hand(state.evaluation, play, sheet),
        "uses": uses.limited(state.evaluation, play),
        "recharges": recharge_of,
        "from_the_gm": last_from_another(state.character) if state.character.seat_id else None,
        "refills": uses.REFILLS,
        "coins": COINS,
        "pennies": sum(COINS[code].farthings * held for code, held in play.purse.items())
        / COINS["sp"].farthings,
        "modifiers": list(Modifier),
    }


def whole_page(
    request: HttpRequest, state: MasteryState, level: int, shown: Json, here: str = ""
) -> HttpResponse:
    """At any other level than today's, the character is shown rested."""
    play = play_of(state) if level == state.choices.level else None
    new_dice = [
        Link(each.message.rstrip("."), address("mastery:attributes", state.character.slug, fragment="vitals"))
        for each in unfinished(state.evaluation)
        if each.code == "pool_die"
    ]
    sheet = sheet_context(state.evaluation, level, play)
    context = sheet | {
        "problems": flags(state, [each for each in state.faults if (each.level or 0) <= level]),
        "unconfirmed": names_by_level(state.rulebook, state.choices.waiting),
        "editable": True,
        "missing_steps": [*missing_steps(state), *new_dice],
    }
    context |= _in_play(state, play, sheet) if play else {}
    return character_page(request, state, "Play", "mastery/sheet.html", context | shown, here=here)


def only_parts(request: HttpRequest, state: MasteryState, shown: Json, status: int = 200) -> HttpResponse:
    context = {"state": state, "character": state.character, "play": play_of(state)} | polling(
        state.character
    )
    return parts(request, "mastery/play/parts.html", context | shown, status)


def _leaves_the_sheet_alone(outcome: PlayOutcome) -> bool:
    before, after = outcome.before, outcome.state.character.play
    if any(before.get(key) != after.get(key) for key in (before.keys() | after.keys()) - _VITAL):
        return False
    old, new = (
        conditions.circumstances_of(outcome.state.evaluation, from_json(each)) for each in (before, after)
    )
    return old == new


def answer(request: HttpRequest, outcome: PlayOutcome, drawer: Drawer | None, level: int = 0) -> HttpResponse:
    """With no drawer, whichever is open stays so."""
    state = outcome.state
    announce(request, outcome.notices)
    sheet = address("mastery:sheet", state.character.slug)
    sheet += f"?level={level}" if level not in (0, state.choices.level) else ""
    if not is_live(request):
        if drawer and drawer.name == "rolled":
            return redirect("roll_log", state.character.slug)
        return redirect((drawer and drawer.url) or sheet)
    if outcome.refused:  # The status keeps what was typed.
        return only_parts(request, state, {"with_notices": True}, 422)
    shown = {"drawer": drawer, "step": outcome.step, "with_notices": True}
    was_current = request.headers.get("Page-Version") == page_version(state.character, outcome.before)
    if not (was_current and _leaves_the_sheet_alone(outcome)):
        return whole_page(request, state, level or state.choices.level, shown, sheet)
    if outcome.before != state.character.play:
        shown |= _vitals(state, play_of(state))
    return only_parts(request, state, shown)
