"""What opens over the foot of the sheet. Each has an address, and draws from that alone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms

from characters.core import play as core_play
from characters.core.addresses import address
from characters.core.games.values import Json
from characters.games.mastery.play import at_hand, casting
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.sheet import lines
from characters.games.mastery.sheet.layout import draw_lines, sheet_context
from characters.games.mastery.state import MasteryState
from characters.models import Membership
from characters.web.fields import WholeNumber
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.attacks import weapon_name
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.maneuvers import maneuvers, weapons_for
from rules.mastery.play import gauges, hits, rests
from rules.mastery.play.catalog import CONDITIONS, RESTS
from rules.mastery.play.state import Play
from rules.problem import Refused

Asked = Mapping[str, Any]


class Drawer(NamedTuple):
    name: str  # Of its template. Empty for a closed one.
    context: Json = {}
    url: str = ""  # Where it is drawn again, if it can be.


CLOSED = Drawer("")


class HitForm(forms.Form):
    attack = WholeNumber(0, LARGEST_NUMBER, required=True, label="The attack")
    hit_type = forms.ChoiceField(choices=[(each, each) for each in hits.HIT_TYPES], label="Its type")
    defense = WholeNumber(-100 * LARGEST_NUMBER, 100 * LARGEST_NUMBER)


def _gauges(evaluation: Evaluation, play: Play, _: Asked) -> Json:
    armor = evaluation.choices.kit.armor_name
    return {"gauges": gauges.all_of(evaluation, play), "armor": armor, "hit_types": hits.HIT_TYPES}


def _hit(evaluation: Evaluation, play: Play, asked: Asked) -> Json:
    form = HitForm(asked)
    if not form.is_valid():
        raise Refused("That hit has no attack or type. Enter it again.")
    attack, hit_type, defense = (form.cleaned_data[name] for name in HitForm.base_fields)
    hit = hits.hit(evaluation, play, attack, hit_type, defense)
    return _gauges(evaluation, play, asked) | {"hit": hit, "hit_type": hit_type}


def _conditions(*_: object) -> Json:
    titles = {"negative": "Harmful", "positive": "Helpful", "neutral": "Of place", "simple": "Without tiers"}
    return {
        "kinds": {
            title: [each for each in CONDITIONS.values() if each.kind == kind]
            for kind, title in titles.items()
        }
    }


# Those that a GM also opens, for anyone at the Table.
SHARED: dict[str, Callable[[Evaluation, Play, Asked], Json]] = {
    "health": _gauges,
    "hit": _hit,
    "conditions": _conditions,
}


def _own(name: str) -> Callable[[MasteryState, Asked], Json]:
    return lambda state, asked: SHARED[name](state.evaluation, play_of(state), asked)


def _rest(state: MasteryState, _: Asked) -> Json:
    evaluation, play = state.evaluation, play_of(state)
    offers = []
    for rest in RESTS.values():
        for is_safe in (False, True)[: 1 + bool(rest.when_safe and rests.sleeps_well_outdoors(evaluation))]:
            had = rests.rest_had(evaluation, rest.name, is_safe)
            offers.append((rest.name, is_safe, had, rests.recoveries(evaluation, play, had)))
    return {"offers": offers}


def _cast(state: MasteryState, asked: Asked) -> Json:
    plan = casting.plan(state.evaluation, play_of(state), asked.get("spell", ""), asked)
    trial = plan.trial and plan.trial.roll
    return {
        "plan": plan,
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
        "draw_lines": draw_lines,
    }


def _pins(state: MasteryState, _: Asked) -> Json:
    play = play_of(state)
    sheet = sheet_context(state.evaluation, state.choices.level, play)
    shown = {each.id for each in at_hand.at_hand(state.evaluation, play, sheet)}
    return {"groups": at_hand.pinnable(sheet), "shown": shown}


def _changes(state: MasteryState, _: Asked) -> Json:
    seat = state.character.seat
    members = Membership.objects.filter(campaign=seat.campaign_id) if seat else Membership.objects.none()
    return {"steps": core_play.steps_of(state.character), "names": dict(members.values_list("user", "name"))}


_DRAWERS: dict[str, tuple[Callable[[MasteryState, Asked], Json], tuple[str, ...]]] = {
    "health": (_own("health"), ()),
    "magan": (_own("health"), ()),
    "hit": (_own("hit"), tuple(HitForm.base_fields)),
    "conditions": (_own("conditions"), ()),
    "rest": (_rest, ()),
    "cast": (_cast, ("spell", "form", "kind", "age", "trauma", "cost", "material")),
    "maneuvers": (_maneuvers, ("weapon",)),
    "modifiers": (lambda *_: {"modifiers": list(Modifier)}, ()),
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
