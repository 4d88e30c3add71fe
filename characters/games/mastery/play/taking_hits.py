"""A hit that is typed in on a sheet: defending or resisting it, its working, and taking it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from django import forms

from characters.core.games.values import Json, PlayChange
from characters.games.mastery.form_views import one_of
from characters.games.mastery.play.operations import gauge_news, step
from characters.games.mastery.play.storage import to_json
from characters.games.mastery.rolling.results import action_result
from characters.web.fields import WholeNumber
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.combat import defending, hits
from rules.mastery.combat.combatant import Combatant, against
from rules.mastery.combat.strikes import Blow
from rules.mastery.creatures.creature import HIT_TYPES
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import uses
from rules.mastery.play.state import Play
from rules.problem import Refused

SOURCES = {
    "": "Weapon",
    "natural": "Claws, fists",
    "missile": "Missile",
    "flail": "Flail",
    "spell": "Spell",
}


class HitForm(forms.Form):
    """What the drawer of a hit is drawn from."""

    attack = WholeNumber(0, LARGEST_NUMBER, required=True, label="The attack")
    hit_type = forms.ChoiceField(choices=[(each, each) for each in HIT_TYPES], label="Its type")
    defense = WholeNumber(-100 * LARGEST_NUMBER, 100 * LARGEST_NUMBER)
    kills = WholeNumber(1, LARGEST_NUMBER, label="The number of dice")
    source = one_of(SOURCES, required=False)
    large = one_of(["1"], required=False)
    spare_shield = one_of(["1"], required=False)
    resisted = one_of(["passed", "failed"], required=False)


class AnswerForm(HitForm):
    """`defend` is "1" for the usual defense, or the name of an ability. `resist` is a spell's attribute."""

    defend = forms.CharField(required=False, max_length=100)
    resist = one_of(ATTRIBUTES, required=False)
    dc = WholeNumber(0, LARGEST_NUMBER, label="The spell’s DC")


TYPED = ("attack", "kills", "dc")


def _blow(asked: Mapping[str, Any]) -> Blow:
    source = asked["source"]
    return Blow(
        asked["attack"],
        asked["hit_type"],
        asked["kills"] or 1,
        is_missile=source == "missile",
        is_weapon=source != "natural",
        is_from_a_large_foe=bool(asked["large"]),
        around_the_shield=source == "flail",
        can_be_defended=source != "spell",
    )


def _is_free(defense: defending.Defense) -> bool:
    return not (defense.ability and uses.has_a_price(defense.ability))


def ways_to_answer(evaluation: Evaluation, play: Play) -> Json:
    """For the form that asks what hit the character."""
    target, blow = Combatant(evaluation, play), Blow(0, HIT_TYPES[0])
    return {
        "hit_types": HIT_TYPES,
        "sources": SOURCES,
        "is_small": not target.creature and evaluation.character_class.small,
        "why_barred": defending.why_barred(target, blow),
        "paid_defenses": [each.name for each in defending.defenses(target, blow) if not _is_free(each)],
    }


def _resisting(target: Combatant, asked: Mapping[str, Any], random: Random) -> PlayChange:
    if asked["dc"] is None:
        raise Refused("Type the spell’s DC, which your GM knows.")
    trial = target.trial(asked["resist"], asked["dc"], asked["hit_type"])
    if trial.off:
        raise Refused(f"{trial.off}.")
    return PlayChange(to_json(target.play), rolls=[(trial.name, action_result(target.now, trial, random))])


def answered(evaluation: Evaluation, play: Play, asked: Mapping[str, Any], random: Random) -> PlayChange:
    """Rolls the defense or the trial that an `AnswerForm` asks for. No damage is taken yet."""
    target, blow = Combatant(evaluation, play), _blow(asked)
    if asked["resist"]:
        return _resisting(target, asked, random)
    ways = defending.defenses(target, blow)
    wanted = [
        each for each in ways if each.name == asked["defend"] or (asked["defend"] == "1" and _is_free(each))
    ]
    if not (asked["defend"] and wanted):
        return PlayChange(to_json(play))
    action = against(wanted[0].action, blow.total)
    rolled = [(wanted[0].name or action.name, action_result(target.now, action, random))]
    after = defending.defended(target, wanted[0].name)
    if after == play:
        return PlayChange(to_json(play), rolls=rolled)
    lost = [f"{play.declared.name} is lost"] if play.declared else []
    what = f"Defended with {wanted[0].name}" if wanted[0].name else "Defended"
    return step(after, what, [*gauge_news(evaluation, play, after), *lost], rolled)


def with_result(asked: Mapping[str, Any], result: Json | None) -> Json:
    """The fields of a `HitForm`, with the result of the roll that `answered` made."""
    if result is None:
        return dict(asked)
    if asked["resist"]:
        return {**asked, "resisted": "passed" if result["success"] else "failed"}
    return {**asked, "defense": result["total"]}


def working(evaluation: Evaluation, play: Play, given: Mapping[str, Any]) -> Json:
    form = HitForm(given)
    if not form.is_valid():
        raise Refused("That hit has no attack or type. Enter it again.")
    asked = form.cleaned_data
    target, blow = Combatant(evaluation, play), _blow(asked)
    is_open = asked["defense"] is None and blow.can_be_defended
    ways = defending.defenses(target, blow) if is_open else []
    return {
        "hit": hits.resolve(target, blow, asked["defense"], use_shield=not asked["spare_shield"]),
        "asked": {name: value for name, value in asked.items() if value not in (None, "")},
        "why_no_defense": defending.why_no_defense(target, blow) if is_open else "",
        "paid_defenses": [] if any(map(_is_free, ways)) else [each.name for each in ways],
        "attributes": ATTRIBUTES,
    }


def take_hit(
    evaluation: Evaluation,
    play: Play,
    to_armor: int | None,
    to_health: int,
    to_shield: int | None = 0,
    to_ward: int | None = 0,
    hit_type: str = "",
) -> PlayChange:
    """The summary leaves out the type of damage, which a player may not know of a hidden attacker."""
    shares = hits.Shares(to_ward or 0, to_shield or 0, to_armor or 0, to_health)
    after = hits.taken(Combatant(evaluation, play), hit_type, shares)
    ward = [f"a ward took {shares.ward}"] if after.wards != play.wards else []
    return step(after, f"Took {shares.damage} damage", [*ward, *gauge_news(evaluation, play, after)])
