"""The Table's forms and drawers. An answer is a message or a drawer, and the page then redraws itself."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from statistics import mode
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget, trigger_client_event

from characters.core import access
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.db.locks import Gone
from characters.core.playing import play_undo
from characters.core.playing.play import PlayOutcome
from characters.games.mastery.play.drawers import CLOSED, Drawer
from characters.games.mastery.play.steps import ON_ANYONE, STEPS
from characters.games.mastery.scene import attacks, drawers, forms, tending, turns
from characters.games.mastery.scene.change import Done
from characters.models import Membership, PlayStep
from characters.web.form_handling import agreed, announce, back, checked, pressed, reporting, request_id
from characters.web.pages import is_live
from characters.web.play_forms import UndoForm, dice_for
from rules.mastery.combat.startle import USUAL_DC
from rules.problem import Refused

View = Callable[..., HttpResponse]
ON_THE_DYING = ("roll_endurance", "roll_trauma", "stabilise")


def _answer(
    request: HttpRequest,
    me: Membership,
    drawer: Drawer | None,
    step: PlayStep | None = None,
    status: int = 200,
) -> HttpResponse:
    """With no drawer given, whichever is open stays open."""
    table = address("campaigns:table", me.campaign.slug)
    step = step if me.is_gm else None
    context = {"drawer": drawer, "campaign": me.campaign, "me": me, "back_to": table, "step": step}
    if not is_live(request):
        if not (drawer and drawer.name):
            return back(request, table)
        return render(
            request, "campaigns/drawer_page.html", context | {"inside": "mastery/scene/drawer.html"}
        )
    response = render(request, "mastery/scene/answer.html", context, status=status)
    if request.method == "POST":
        trigger_client_event(response, "page:stale")
    return retarget(response, "#drawer") if drawer else reswap(retarget(response, "#notices"), "none")


def _told(request: HttpRequest, me: Membership, done: Done, drawer: Drawer | None = None) -> HttpResponse:
    announce(request, [done.notice] if done.notice else [])
    return _answer(request, me, drawer, done.step)


def _posted_by(find: Callable[..., Membership]) -> Callable[[View], View]:
    """Gives the view its membership, and turns a refusal into a message that keeps what was typed."""

    def decorator(view: View) -> View:
        @require_POST
        @wraps(view)
        def wrapped(request: HttpRequest, campaign: str, **route: Any) -> HttpResponse:
            me = find(request.user, campaign, "mastery")
            try:
                return view(request, me, **route)
            except Gone:
                raise
            except Refused as refusal:
                messages.error(request, str(refusal))
                return _answer(request, me, None, status=422)

        return wrapped

    return decorator


by_a_gm, by_a_member = _posted_by(access.gm), _posted_by(access.member)


@require_safe
def drawer(request: HttpRequest, campaign: str, who: str) -> HttpResponse:
    me = access.member(request.user, campaign, "mastery")
    found = CLOSED
    with reporting(request):
        found = drawers.for_one(me, who, request.GET.get("drawer", ""), request.GET)
    return _answer(request, me, found)


@require_safe
def rest_drawer(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    return _answer(request, gm, drawers.party_rest(gm))


@require_safe
def changes_drawer(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    return _answer(request, gm, drawers.changes(gm))


# The round


@by_a_gm
def begin_round(request: HttpRequest, gm: Membership) -> HttpResponse:
    sent = forms.read(forms.RoundForm(request.POST))
    startle = turns.Startle("party" in sent["startled"], "foes" in sent["startled"], sent["dc"] or USUAL_DC)
    return _told(
        request, gm, turns.begin_round(gm, request_id(request), sent["number"], sent["die"], startle)
    )


@by_a_gm
def end_fight(request: HttpRequest, gm: Membership) -> HttpResponse:
    return _told(request, gm, turns.end_fight(gm, request_id(request)))


@by_a_member
def end_turn(request: HttpRequest, me: Membership) -> HttpResponse:
    sent = forms.read(forms.TurnForm(request.POST))
    return _told(request, me, turns.end_turn(me, request_id(request), sent["number"], sent["turn"]))


@by_a_gm
def arrange(request: HttpRequest, gm: Membership) -> HttpResponse:
    name, who = pressed(request, ["turn", "sits_out", "takes_part", "foes_dice"])
    if name == "foes_dice":
        return _told(request, gm, turns.set_gm_rolls(gm, request_id(request), who == "real"))
    if name == "turn":
        number = forms.read(forms.NumberedForm(request.POST))["number"]
        return _told(request, gm, turns.give_turn(gm, request_id(request), number, who))
    return _told(request, gm, turns.set_absent(gm, request_id(request), who, name == "sits_out"))


@by_a_member
def declare(request: HttpRequest, me: Membership, who: str) -> HttpResponse:
    name, sent = pressed(request, ["ap", "using", "phase"])[0], forms.read(forms.DeclareForm(request.POST))
    if name == "ap":
        return _told(request, me, turns.spend_ap(me, request_id(request), who, sent["ap"] or 1))
    using, phase = (sent["using"], None) if name == "using" else (None, sent["phase"])
    return _told(request, me, turns.declare(me, request_id(request), who, using, phase))


# Attacks


@by_a_member
def attack(request: HttpRequest, me: Membership, who: str) -> HttpResponse:
    sent = forms.read(forms.MoveForm(request.POST))
    targets = request.POST.getlist("target")[: forms.MOST_PARTS]
    intent = attacks.Intent(
        who, sent["move"], targets, sent["moment"], forms.wishes_in(sent), request.POST.dict()
    )
    done = attacks.make(me, request_id(request), intent, agreed(request))
    if done.entry and (not me.is_gm or "next" in request.POST):
        # On a sheet, which names itself as `next`, a drawer shows the dice and what came of them.
        return _answer(request, me, drawers.for_one(me, who, "rolled", {"entry": str(done.entry.pk)}))
    return _told(request, me, done, CLOSED)


@by_a_member
def answer(request: HttpRequest, me: Membership) -> HttpResponse:
    sent = forms.read(forms.AnswerForm(request.POST))
    way = sent["defend"] if "defend" in request.POST else None
    given = attacks.Answer(
        sent["part"], way, not sent["spare_shield"], forms.wishes_in(sent), sent["overrule"]
    )
    return _told(request, me, attacks.answer(me, request_id(request), sent["entry"], given))


@by_a_gm
def rule_on(request: HttpRequest, gm: Membership) -> HttpResponse:
    sent, what = forms.read(forms.RuleForm(request.POST)), pressed(request, ["apply", "rework", "drop"])[0]
    rulings = {} if what == "drop" else forms.rulings_in(request.POST)
    return _told(
        request, gm, attacks.rule_on(gm, request_id(request), sent["entry"], sent["seen"], rulings, what)
    )


# Plain changes


@by_a_gm
def step(request: HttpRequest, gm: Membership, who: str, step: str) -> HttpResponse:
    if (name := step.replace("-", "_")) not in (*ON_ANYONE, *ON_THE_DYING):
        raise Http404
    mistake, operation = STEPS[name].read(request.POST)
    if mistake:
        raise Refused(mistake)
    fighter, outcome = tending.tend(gm, request_id(request), who, operation)
    # The news of a companion names it already.
    whose = fighter.holder.name if fighter.companion_id else fighter.name
    announce(request, [each._replace(text=f"{whose}: {each.text}") for each in outcome.notices])
    if outcome.refused:
        return _answer(request, gm, None, status=422)
    wanted = request.POST.get("drawer")
    return _answer(
        request, gm, None if wanted is None else drawers.for_one(gm, who, wanted, {}), outcome.step
    )


def _party_news(outcomes: Mapping[str, PlayOutcome]) -> Notice:
    """Says once what was done, and then what it changed for each."""
    headlines, changes = [], []
    for name, outcome in outcomes.items():
        for notice in outcome.notices:
            headline, _, change = notice.text.rstrip(".").partition(": ")
            headlines.append(headline)
            if change:
                changes.append(f"{name}: {change}.")
    return Notice(" ".join([f"{mode(headlines) if headlines else 'Nobody is here'}.", *changes]))


@by_a_gm
def rest(request: HttpRequest, gm: Membership) -> HttpResponse:
    operation = STEPS["rest"].read(request.POST)[1]
    outcomes = tending.rest_the_party(
        gm, request_id(request), lambda slug: partial(operation, random=dice_for(request.POST, slug))
    )
    first = next((each.step for each in outcomes.values() if each.step), None)
    return _told(request, gm, Done(_party_news(outcomes), first), CLOSED)


@by_a_gm
def undo(request: HttpRequest, gm: Membership) -> HttpResponse:
    step_id = checked(UndoForm(request.POST)).cleaned_data["change"]
    done = Done(play_undo.undo_as_gm(gm, step_id, agreed(request)))
    return _told(request, gm, done, drawers.changes(gm) if "drawer" in request.POST else None)
