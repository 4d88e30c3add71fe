"""The plan page: goals, the planner's proposal, and the grid."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import Annotated, Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from pydantic import Field, TypeAdapter, ValidationError

from characters.core import rate_limits
from characters.core.addresses import address
from characters.files.schema import Name
from characters.games.mastery.forms import ToggleForm, key_field
from characters.games.mastery.masteries.operations import add_point, remove_point
from characters.games.mastery.own_characters import only_pool_changed, own
from characters.games.mastery.planning import grid, operations
from characters.games.mastery.state import MasteryState
from characters.web.element_ids import id_for
from characters.web.form_handling import back, checked, read_only
from characters.web.pages import character_page, flags, is_live
from characters.web.slow_work import slow_work
from rules.mastery.choices import Goal
from rules.mastery.difference import differences
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.masteries.todos import starting_points_left
from rules.mastery.planning import goals, reach, solver
from rules.mastery.planning.planner import Clash, plan, without_plan
from rules.mastery.planning.program import Undecided
from rules.mastery.planning.remedies import Remedy
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool, Rulebook
from rules.problem import Refused

_POINTS = TypeAdapter(list[tuple[int, Name]])
_MOVES = TypeAdapter(list[tuple[Name, Name, Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] | None]])


class GoalForm(forms.Form):
    """One goal from the menus, or any number as text."""

    typed = forms.CharField(required=False, max_length=goals.MOST_GOALS * 100)
    key = key_field(required=False)
    rank = forms.ChoiceField(choices=[(rank.name, rank.name) for rank in RANKS], required=False)
    level = forms.IntegerField(min_value=1, max_value=HIGHEST_LEVEL, required=False)

    def goals(self, rulebook: Rulebook) -> list[Goal]:
        data = self.cleaned_data
        if data["key"] in rulebook.masteries and data["rank"]:
            return [Goal(data["key"], data["rank"], data["level"])]
        typed = goals.parse_all(rulebook, data["typed"])
        if not typed:
            raise Refused("Name a mastery and a rank, as in “Swords Master by 15”.")
        return typed


def plan_page(
    request: HttpRequest, state: MasteryState, only: Pool | None = None, status: int = 200, typed: str = ""
) -> HttpResponse:
    evaluation = state.evaluation
    warnings = [
        *reach.Horizon(evaluation, state.choices.level).last_chances(),
        *starting_points_left(evaluation),
        *reach.stranded_by_plan(evaluation),
    ]
    # After a tap on a cell the rows keep their order, so that none moves under a thumb.
    is_a_cell = "first" in request.POST
    first = request.POST.get("first", "").splitlines() if is_a_cell else grid.trained_keys(evaluation)
    context = {
        "first": "\n".join(first),
        "attribute_rows": [] if only else grid.attribute_rows(state.evaluation),
        "sections": grid.sections(evaluation, set(first), only),
        "only": only,
        "faulty": {fault.level for fault in evaluation.faults},
        "progress": [
            (goals.describe(state.rulebook, each.goal), each) for each in reach.progress(evaluation)
        ],
        "problems": flags(state, evaluation.faults),
        "warnings": flags(state, warnings),
        "ranks": RANKS[1:],
        "typed": typed,
    }
    here = address("mastery:plan", state.character.slug)
    return character_page(request, state, "Plan", "mastery/plan.html", context, here=here, status=status)


@read_only
def show(request: HttpRequest, slug: str) -> HttpResponse:
    return plan_page(request, own.load(request, slug))


@require_POST
def cell(request: HttpRequest, slug: str) -> HttpResponse:
    click = checked(ToggleForm(request.POST)).cleaned_data
    text, _, key = (click["add"] or click["remove"]).partition(" ")
    if not (text.isdecimal() and 1 <= int(text) <= HIGHEST_LEVEL):
        raise BadRequest("A cell is a level and a mastery.")
    operation = add_point if click["add"] else remove_point
    level = int(text)
    outcome = own.perform(request, slug, lambda state: operation(state, level, key))
    if not is_live(request):
        return redirect(address("mastery:plan", slug, fragment=f"row-{id_for(key)}"))
    only = only_pool_changed(request, outcome, key)
    return plan_page(request, outcome.state, only, status=409 if outcome.refused else 200)


@require_POST
def set_goals(request: HttpRequest, slug: str) -> HttpResponse:
    form = checked(GoalForm(request.POST))
    is_typed = bool(form.cleaned_data["typed"])
    outcome = own.perform(
        request,
        slug,
        lambda state: operations.set_goals(state, form.goals(state.rulebook), is_typed=is_typed),
    )
    if outcome.refused:
        return plan_page(request, outcome.state, status=422, typed=form.cleaned_data["typed"])
    return back(request, address("mastery:plan", slug))


@require_POST
def drop_goal(request: HttpRequest, slug: str) -> HttpResponse:
    goal = checked(GoalForm(request.POST)).cleaned_data
    own.perform(request, slug, lambda state: operations.drop_goal(state, goal["key"], goal["rank"]))
    return back(request, address("mastery:plan", slug))


class RemedyForm(forms.Form):
    moves = forms.CharField(max_length=goals.MOST_GOALS * 400)

    def clean_moves(self) -> list[Goal]:
        try:
            return [Goal(*each) for each in _MOVES.validate_json(self.cleaned_data["moves"])]
        except ValidationError as error:
            raise forms.ValidationError("It is not a list of goals.") from error


@require_POST
def take_remedy(request: HttpRequest, slug: str) -> HttpResponse:
    moves = checked(RemedyForm(request.POST)).cleaned_data["moves"]
    own.perform(request, slug, lambda state: operations.move_goals(state, moves))
    return redirect("mastery:proposal", slug)


def _offer(rulebook: Rulebook, wanted: Sequence[Goal], remedy: Remedy) -> tuple[str, str]:
    """Its words, and its value."""
    moves = [replace(wanted[position], level=level) for position, level in remedy.items()]
    return operations.describe_moves(rulebook, moves), json.dumps([astuple(each) for each in moves])


@require_safe
def proposal(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    rulebook = state.rulebook
    choices = state.choices
    if not choices.goals:
        messages.info(request, "Set a goal first.")
        return redirect("mastery:plan", slug)
    wanted = reach.still_wanted(state.evaluation)
    context: dict[str, Any] = {
        "wanted": wanted,
        "describe": partial(goals.describe, rulebook),
        "clash": None,
        "points": None,
    }
    try:
        with slow_work(request, rate_limits.PLANS):
            found = plan(rulebook, choices, wanted, fill_past=True, remedies=True)
    except Undecided:
        context["seconds"] = solver.SECONDS
    else:
        if isinstance(found, Clash):
            context["clash"] = found
            context["remedies"] = [_offer(rulebook, wanted, each) for each in found.remedies]
        else:
            result = evaluate(rulebook, found.choices)
            added = sorted(found.choices.ledger - without_plan(choices).ledger)
            context |= {
                "points": json.dumps(added),
                "past": sorted({level for level, _ in added if level < choices.level}),
                "differences": list(differences(rulebook, choices, found.choices)),
                "progress": reach.progress(result),
                "warnings": [*starting_points_left(result), *reach.stranded_by_plan(result)],
            }
    return character_page(request, state, "Plan", "mastery/plan/proposal.html", context)


class AcceptForm(forms.Form):
    based_on = forms.IntegerField()
    points = forms.CharField(max_length=200_000)

    def clean_points(self) -> list[tuple[int, str]]:
        try:
            points = _POINTS.validate_json(self.cleaned_data["points"])
        except ValidationError as error:
            raise forms.ValidationError("It is not a list of points.") from error
        if not all(1 <= level <= HIGHEST_LEVEL for level, _ in points):
            raise forms.ValidationError("A level is out of range.")
        return points


@require_POST
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    proposed = checked(AcceptForm(request.POST)).cleaned_data
    own.perform(request, slug, lambda state: operations.accept(state, **proposed))
    return redirect("mastery:plan", slug)
