"""What a GM does in a scene. An answer is only a drawer, a message and the Table's news."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.core import access, foes
from characters.core import play as core_play
from characters.core.addresses import address
from characters.core.games.values import Json
from characters.core.operations import Notice
from characters.games.mastery.form_views import one_of
from characters.games.mastery.play import drawers
from characters.games.mastery.play.drawers import CLOSED, Drawer, HitForm
from characters.games.mastery.play.steps import STEPS, mistake_in
from characters.games.mastery.rolling.results import shown
from characters.games.mastery.scene import combatants
from characters.games.mastery.scene.combatants import Combatant, Done
from characters.models import Membership
from characters.web.fields import WholeNumber
from characters.web.form_handling import announce, pressed, request_id
from characters.web.pages import is_live, parts
from characters.web.table_news import news_with_an_answer
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.play.catalog import RESTS
from rules.mastery.play.hits import HIT_TYPES
from rules.problem import Refused
from rules.words import listed

ON_ONE = ("change_gauge", "take_hit", "gain_condition", "ease_condition", "end_condition", "hold_condition")
ON_ALL = {"next_round": True, "end_fight": True, "rest": False}  # Whether each reaches the foes.


def _answer(
    request: HttpRequest, gm: Membership, drawer: Drawer | None, status: int = 200, undo: str = ""
) -> HttpResponse:
    table = address("campaigns:table", gm.campaign.slug)
    context = {"drawer": drawer, "campaign": gm.campaign, "back_to": table, "undo": undo}
    if is_live(request):
        is_change = request.method == "POST"
        news = news_with_an_answer(request, gm) if is_change else ""
        response = parts(request, "mastery/scene/parts.html", context | {"news": news}, status)
        response["HX-Trigger"] = "page:changed" if is_change and not news else ""
        return response
    return (
        render(request, "mastery/scene/drawer_page.html", context)
        if drawer and drawer.name
        else redirect(table)
    )


def _refused(request: HttpRequest, gm: Membership, why: str) -> HttpResponse:
    messages.error(request, why)
    return _answer(request, gm, None, 422)


def _drawer(gm: Membership, who: str, combatant: Combatant, name: str, asked: drawers.Asked) -> Drawer:
    if name not in drawers.SHARED:
        return CLOSED
    base = address("mastery:scene_drawer", gm.campaign.slug, who)
    context = drawers.SHARED[name](combatant.evaluation, combatant.play, asked)
    context |= {"base": base, "whose": combatant.name, "play": combatant.play}
    return Drawer(name, context, "" if name == "hit" else f"{base}?drawer={name}")


def _tell(request: HttpRequest, done: Sequence[Done]) -> None:
    announce(
        request,
        [each._replace(text=f"{one.combatant.name}: {each.text}") for one in done for each in one.notices],
    )


@require_safe
def drawer(request: HttpRequest, campaign: str, who: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    try:
        found = _drawer(gm, who, combatants.named(gm, who), request.GET.get("drawer", ""), request.GET)
    except Refused as refusal:
        messages.error(request, str(refusal))
        found = CLOSED
    return _answer(request, gm, found)


@require_safe
def rest_drawer(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    context = {"rests": RESTS, "base": address("mastery:scene_all", campaign, "rest").removesuffix("rest/")}
    return _answer(request, gm, Drawer("party_rest", context))


@require_POST
def step(request: HttpRequest, campaign: str, who: str, step: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    if (name := step.replace("-", "_")) == "work_out_hit":
        return _work_out_hit(request, gm, who)
    if name not in ON_ONE:
        raise Http404
    mistake, operation = STEPS[name].read(request.POST)
    if mistake:
        return _refused(request, gm, mistake)
    done = combatants.act(gm, who, combatants.playing(operation), request_id(request))
    _tell(request, [done])
    if done.refused:
        return _answer(request, gm, None, 422)
    wanted = request.POST.get("drawer")
    after = (
        None if wanted is None else _drawer(gm, who, done.combatant, wanted if wanted != "hit" else "", {})
    )
    return _answer(request, gm, after, undo=request_id(request))


@require_POST
def step_for_all(request: HttpRequest, campaign: str, step: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    if (name := step.replace("-", "_")) not in ON_ALL:
        raise Http404
    _, operation = STEPS[name].read(request.POST)
    sent = request_id(request)
    done = combatants.act_on_all(gm, combatants.playing(operation), sent, with_foes=ON_ALL[name])
    news = [
        (each.combatant.name, *notice.text.rstrip(".").partition(": "))
        for each in done
        for notice in each.notices
    ]
    headline = max(
        (what for _, what, _, _ in news), key=lambda what: (len(what), what), default="Nobody is here"
    )
    changes = [f"{who}: {rest}." for who, _, _, rest in news if rest]
    announce(request, [Notice(" ".join([f"{headline}.", *changes]))])
    return _answer(request, gm, CLOSED if "drawer" in request.POST else None, undo=sent)


@require_POST
def take_back(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    (_, sent) = pressed(request, ["sent"])
    names = [*core_play.take_back_from_all(gm, sent), *foes.take_back(gm, sent)]
    messages.success(
        request, f"Taken back for {listed(names)}." if names else "Nothing was left to take back."
    )
    return _answer(request, gm, None)


def _work_out_hit(request: HttpRequest, gm: Membership, who: str) -> HttpResponse:
    form = HitForm(request.POST)
    if mistake := mistake_in(form, ["attack"]):
        return _refused(request, gm, mistake)
    asked = form.cleaned_data
    done = Done(combatants.named(gm, who))
    if "defend" in request.POST and asked["hit_type"] in DAMAGE_TYPES:
        done = combatants.throw(gm, who, f"defense:{asked['hit_type']}", asked["attack"], request_id(request))
    total = next((each.result.get("total") for each in done.rolled), None)
    found = _drawer(gm, who, done.combatant, "hit", asked | {"defense": total})
    return _answer(request, gm, found._replace(context=found.context | {"rolled": done.rolled}))


@require_POST
def apply_attack(request: HttpRequest, campaign: str) -> HttpResponse:
    return _work_out_hit(
        request, access.gm(request.user, campaign, "mastery"), pressed(request, ["target"])[1]
    )


class RollForm(forms.Form):
    resist_with = one_of(ATTRIBUTES, required=False)
    against = WholeNumber(0, LARGEST_NUMBER, label="The DC")


def _targets(gm: Membership, attacker: str) -> Json:
    """The other side first."""
    characters = access.playing(gm)
    party = {each.slug: each.label for each in characters if each.seat and not each.seat.is_apart}
    others = {each.slug: each.label for each in characters if each.slug not in party}
    others |= dict(gm.campaign.foes.filter(kept=False).order_by("pk").values_list("slug", "name"))
    everyone = others | party if attacker in party else party | others
    return {slug: name for slug, name in everyone.items() if slug != attacker}


@require_POST
def roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    kind, who = pressed(request, ["attack", "defense", "resist"])
    form = RollForm(request.POST if kind == "resist" else {})
    if mistake := mistake_in(form, ["against"]):
        return _refused(request, gm, mistake)
    if not who:
        raise BadRequest("The form must say who rolls.")
    what = f"attribute:{form.cleaned_data['resist_with'] or 'Endurance'}" if kind == "resist" else kind
    done = combatants.throw(gm, who, what, form.cleaned_data["against"], request_id(request))
    _tell(request, [done])
    context = shown(done.rolled) | {"whose": done.combatant.name, "campaign": gm.campaign}
    if kind == "attack":
        context |= {
            "targets": _targets(gm, who),
            "hit_type": done.combatant.main_attack[1],
            "hit_types": HIT_TYPES,
        }
    return _answer(request, gm, Drawer("scene_roll", context) if context["rolled"] else None)
