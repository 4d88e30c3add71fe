"""What opens over the foot of the sheet. Each has an address, and draws from that alone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from characters.core.addresses import address
from characters.core.games.values import Json
from characters.core.playing import play as core_play
from characters.games.mastery.items.standing import standing_context
from characters.games.mastery.play import at_hand, casting, taking_hits
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.play.taking_hits import HitForm
from characters.games.mastery.sheet import lines
from characters.games.mastery.sheet.layout import sheet_context
from characters.games.mastery.state import MasteryState
from rules.mastery.combat.startle import USUAL_DC
from rules.mastery.companions.passing import rolls_of_a_rest
from rules.mastery.dice.roll import Modifier
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.attacks import weapon_name
from rules.mastery.equipment.defense import resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import condition_line, spell_line
from rules.mastery.picks.maneuvers import maneuvers, weapons_for
from rules.mastery.play import gauges, rests
from rules.mastery.play.catalog import CONDITIONS, RESTS, WARD_TYPES
from rules.mastery.play.state import Play
from rules.problem import Refused
from rules.words import sentence

Asked = Mapping[str, Any]


class Drawer(NamedTuple):
    name: str  # Of its template. Empty for a closed one.
    context: Json = {}
    url: str = ""  # Where it is drawn again, if it can be.


CLOSED = Drawer("")


def damage_type_drawer(evaluation: Evaluation, level: int, action: str, sent: Asked) -> Drawer:
    """Asks for the type of damage, and then posts `sent` to `action` again with it."""
    return Drawer(
        "damage_type", {"resistances": resistances(evaluation, level), "action": action, "sent": sent}
    )


def _gauges(evaluation: Evaluation, play: Play, _: Asked) -> Json:
    return {
        "gauges": gauges.all_of(evaluation, play),
        "armor": sentence(evaluation.armor[0]),
        "shield": sentence(evaluation.shield[0]),
        "is_group": bool(evaluation.creature and evaluation.creature.is_group),
    }


def _health(evaluation: Evaluation, play: Play, asked: Asked) -> Json:
    wards = {"ward_types": {each: sentence(each) for each in WARD_TYPES}}
    return _gauges(evaluation, play, asked) | taking_hits.ways_to_answer(evaluation, play) | wards


def _hit(evaluation: Evaluation, play: Play, asked: Asked) -> Json:
    return _gauges(evaluation, play, asked) | taking_hits.working(evaluation, play, asked)


def condition_lines(evaluation: Evaluation, play: Play) -> dict[str, str]:
    return {str(each): condition_line(each.name, each.tier, evaluation) for each in play.conditions}


def _conditions(evaluation: Evaluation, play: Play, _: Asked) -> Json:
    titles = {"negative": "Harmful", "positive": "Helpful", "neutral": "Where you are", "simple": "Others"}
    kinds = {
        title: [each for each in CONDITIONS.values() if each.kind == kind] for kind, title in titles.items()
    }
    offered = {name: condition_line(name, 1, evaluation) for name in CONDITIONS}
    return {
        "kinds": kinds,
        "offered": offered,
        "lines": condition_lines(evaluation, play),
        "usual_dc": USUAL_DC,
    }


# Those that a GM also opens, for anyone at the Table.
SHARED: dict[str, Callable[[Evaluation, Play, Asked], Json]] = {
    "health": _health,
    "hit": _hit,
    "conditions": _conditions,
}


def _own(name: str) -> Callable[[MasteryState, Asked], Json]:
    return lambda state, asked: SHARED[name](state.evaluation, play_of(state), asked)


def _rest(state: MasteryState, _: Asked) -> Json:
    evaluation, play = state.evaluation, play_of(state)
    return {
        "offers": [(rest, rests.recoveries(evaluation, play, rest)) for rest in RESTS.values()],
        "sleeps_well_outdoors": rests.sleeps_well_outdoors(evaluation),
        "boxes": rolls_of_a_rest(evaluation, play),
    }


def _cast(state: MasteryState, asked: Asked) -> Json:
    plan = casting.plan(state.evaluation, play_of(state), asked.get("spell", ""), asked)
    trial = plan.trial and plan.trial.roll
    return {
        "plan": plan,
        "effect": spell_line(plan.spell, state.in_play) if asked.get("spell") else "",
        "spell": asked.get("spell", ""),
        "chance": trial and chance_of(trial, trial.target or 0),
        "dice_of": lines.dice_of,
    }


def _maneuvers(state: MasteryState, asked: Asked) -> Json:
    evaluation = state.in_play
    level = state.choices.level
    if (weapon := state.choices.kit.weapon(asked.get("weapon", ""))) is None:
        raise Refused("The character no longer has that weapon.")
    fitting = (
        each for each in maneuvers(evaluation, level) if weapon in weapons_for(evaluation, level, each)
    )
    found = [lines.maneuver_line(evaluation, level, each, weapon, usable=True) for each in fitting]
    return {
        "weapon": weapon_name(state.rulebook, weapon),
        "lines": sorted(found, key=lambda each: not each.dice),
    }


def _pins(state: MasteryState, _: Asked) -> Json:
    play = play_of(state)
    sheet = sheet_context(state.evaluation, state.choices.level, play)
    shown = {each.id for each in at_hand.at_hand(state.evaluation, play, sheet)}
    return {"groups": at_hand.pinnable(sheet), "shown": shown}


def _changes(state: MasteryState, _: Asked) -> Json:
    return core_play.last_changes(state.character)


_DRAWERS: dict[str, tuple[Callable[[MasteryState, Asked], Json], tuple[str, ...]]] = {
    "health": (_own("health"), ()),
    "magan": (_own("health"), ()),
    "hit": (_own("hit"), tuple(HitForm.base_fields)),
    "conditions": (_own("conditions"), ()),
    "rest": (_rest, ()),
    "cast": (_cast, ("spell", "form", "kind", "age", "trauma", "cost", "material")),
    "maneuvers": (_maneuvers, ("weapon",)),
    "modifiers": (lambda state, _: {"modifiers": list(Modifier)} | standing_context(state.evaluation), ()),
    "pins": (_pins, ()),
    "changes": (_changes, ()),
}


def drawer_named(state: MasteryState, name: str, asked: Asked) -> Drawer:
    """Closed for any other name. Raises `Refused` when what it is about has gone."""
    if name not in _DRAWERS:
        return CLOSED
    draw, reads = _DRAWERS[name]
    given = {key: str(asked[key]) for key in reads if asked.get(key) not in (None, "")}
    url = f"{address('mastery:sheet', state.character.slug)}?{urlencode({'drawer': name} | given)}"
    return Drawer(name, draw(state, given), url)
