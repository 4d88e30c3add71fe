"""One test: its circumstances, its EML and odds, and its roll."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from characters.accounts.decorators import require_form
from characters.core import access, rolls
from characters.core.choices.state import AnyState, load_all
from characters.core.games.values import Json
from characters.games.percentile import results
from characters.games.percentile.forms import KINDS, TestForm, ml_in, subjects
from characters.games.percentile.operations import PercentileState
from characters.games.percentile.views.shared import GAME, own
from characters.web.pages import character_page, is_live
from characters.web.play_forms import roll_and_log
from rules.percentile import success
from rules.percentile.eml import Named, Working, work_out
from rules.percentile.evaluation import index_of
from rules.problem import Refused


def _working(state: PercentileState, subject: str, form: TestForm, party: Mapping[str, AnyState]) -> Working:
    if not form.is_valid():
        raise Refused("Fix the field that is marked below.")
    data = form.cleaned_data
    known = subjects(state.evaluation)
    modifiers = [Named(data[source], data[amount]) for source, amount in form.modifier_rows if data[amount]]
    helpers = [
        Named(party[slug].character.name, ml_in(party[slug].evaluation, subject))
        for slug in dict.fromkeys(data["party"])
    ]
    helpers += [
        Named(data[name] or "Someone", data[ml]) for name, ml in form.helper_rows if data[ml] is not None
    ]
    secondary = Named(*known[data["secondary"]]) if data["secondary"] else None
    return work_out(known[subject][1], modifiers, secondary, helpers, clamp=state.rulebook.clamp_eml)


def _opponent(state: PercentileState, form: TestForm) -> Working | None:
    data = form.cleaned_data
    if data["kind"] != "opposed" or data["opponent_ml"] is None:
        return None
    modifiers = [Named("", data["opponent_modifier"])] if data["opponent_modifier"] else []
    return work_out(data["opponent_ml"], modifiers, clamp=state.rulebook.clamp_eml)


def _throw(form: TestForm, working: Working, theirs: Working | None) -> Callable[[Random], Json]:
    data = form.cleaned_data
    if success.needs_permission(working.ml) and not data["allowed"]:
        raise Refused("At ML 0, a test needs the GM’s permission. Tick it below.")
    if data["kind"] != "opposed":
        return partial(results.success_test, working, for_value=data["kind"] == "value")
    if theirs is None:
        raise Refused("Enter the opponent’s ML.")
    return partial(
        results.opposed, working, data["opponent"] or "The opponent", theirs, tiebreak=data["tiebreak"]
    )


def _odds(working: Working, theirs: Working | None) -> Json:
    values = {level: success.success_value(working.ml, level) for level in success.LEVELS}
    return {
        "working": working,
        "chance": success.chance_of_success(working.eml),
        "levels": [
            (success.LEVELS[level], chance, values[level], success.worth(values[level]))
            for level, chance in success.chances(working.eml).items()
        ],
        "contest": theirs and list(success.contest_chances(working.eml, theirs.eml).values()),
    }


@require_form
def tuned_test(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    data = request.POST or request.GET
    # A tap on the sheet names its subject in "roll", and wants only the result back.
    subject = data.get("what") or data.get("roll", "")
    known = subjects(state.evaluation)
    if subject not in known:
        messages.warning(request, "The character no longer has that skill.")
        return redirect("percentile:sheet", slug)
    party = {each.character.slug: each for each in load_all(access.companions(state.character))}
    secondaries = {
        key: f"{name} ({ml})"
        for key, (name, ml) in known.items()
        if key != subject and key.startswith("skill:")
    }
    form = TestForm(data, secondaries, {key: each.character.name for key, each in party.items()})
    name, ml = known[subject]
    kind = data.get("kind", "") if data.get("kind") in KINDS else "success"
    context: Json = {
        "form": form,
        "what": subject,
        "name": name,
        "ml": ml,
        "index": index_of(ml),
        "needs_permission": success.needs_permission(ml),
        "kind": kind,
        "working": None,
        "off": "",
    }
    try:
        working = _working(state, subject, form, party)
        theirs = _opponent(state, form)
        context |= _odds(working, theirs)
        throw = _throw(form, working, theirs)
    except Refused as refusal:
        context["off"] = str(refusal)
    else:
        if "roll" in request.POST:
            context["rolled"] = roll_and_log(request, GAME, f"{name}: {KINDS[kind]}", throw, state.character)
            if is_live(request) and "what" not in data:
                return render(request, "rolled.html", context)

    typed = {
        field: values
        for field in form.fields
        if (values := [each[:100] for each in data.getlist(field) if each])
    }
    here = f"{request.path}?{urlencode({'what': [subject], **typed}, doseq=True)}"
    if request.method == "POST" and not is_live(request):
        return redirect(here)
    context["typed"] = typed
    context["recent"] = access.rolls_of(request.user, state.character)[: rolls.RECENT]
    return character_page(request, state, "Play", "percentile/test.html", context, here=here)
