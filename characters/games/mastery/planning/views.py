"""The plan page: goals, the planner's proposal, and the grid."""

import json
from collections.abc import Sequence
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
from characters.games.mastery.form_views import form_view
from characters.games.mastery.forms import ToggleForm, key_field
from characters.games.mastery.masteries.operations import add_point, remove_point
from characters.games.mastery.own_characters import own
from characters.games.mastery.planning import grid, operations
from characters.games.mastery.planning.operations import Move
from characters.games.mastery.state import MasteryState
from characters.web.element_ids import id_for
from characters.web.form_handling import back, checked, read_only
from characters.web.pages import character_page, flags, is_live
from characters.web.slow_work import slow_work
from rules.mastery.attributes.scores import MOST_POINTS
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import AnyGoal, AttributeGoal, Choices, Goal
from rules.mastery.difference import differences
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.masteries.todos import starting_points_left
from rules.mastery.planning import goals, reach, solver
from rules.mastery.planning.planner import Clash, plan, why_out_of_reach, without_plan
from rules.mastery.planning.program import Undecided
from rules.mastery.planning.remedies import Remedy
from rules.mastery.rulebook import HIGHEST_LEVEL, Rulebook
from rules.problem import Refused

_Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]
_Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
_Attribute = Annotated[str, Field(pattern=f"^({'|'.join(ATTRIBUTES)})$")]


class JsonList(forms.CharField):
    """A list that the proposal wrote into its form."""

    def __init__(self, item: Any, **options: Any) -> None:
        super().__init__(**options)
        self.adapter = TypeAdapter(list[item])

    def clean(self, value: Any) -> list[Any] | None:
        text = super().clean(value)
        try:
            return self.adapter.validate_json(text) if text else None
        except ValidationError as error:
            raise forms.ValidationError("It is not the list that was proposed.") from error


class GoalForm(forms.Form):
    """One goal from the menus, or any number as text."""

    typed = forms.CharField(required=False, max_length=goals.MOST_GOALS * 100)
    key = key_field(required=False)
    rank = forms.ChoiceField(choices=[(rank.name, rank.name) for rank in RANKS], required=False)
    level = forms.IntegerField(min_value=1, max_value=HIGHEST_LEVEL, required=False)

    def goals(self, rulebook: Rulebook) -> list[AnyGoal]:
        data = self.cleaned_data
        if data["key"] in rulebook.masteries and data["rank"]:
            return [Goal(data["key"], data["rank"], data["level"])]
        typed = goals.parse_all(rulebook, data["typed"])
        if not typed:
            raise Refused("Name a mastery and a rank, as in “Swords Master by 15”.")
        return typed


def plan_page(request: HttpRequest, state: MasteryState, status: int = 200, typed: str = "") -> HttpResponse:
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
        "attribute_rows": grid.attribute_rows(state.evaluation),
        "sections": grid.sections(evaluation, set(first)),
        "faulty": {fault.level for fault in evaluation.faults},
        "progress": [
            (goals.describe(state.rulebook, each.goal), each) for each in reach.progress(evaluation)
        ],
        "why_out_of_reach": partial(why_out_of_reach, evaluation),
        "problems": flags(state, evaluation.faults),
        "warnings": flags(state, warnings),
        "ranks": [rank.name for rank in RANKS[1:]],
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
    return plan_page(request, outcome.state, status=409 if outcome.refused else 200)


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


def _offer(rulebook: Rulebook, wanted: Sequence[AnyGoal], remedy: Remedy) -> tuple[str, str]:
    """Its words, and its value."""
    moves = [Move(wanted[position].key, wanted[position].aim, level) for position, level in remedy.items()]
    return operations.describe_moves(rulebook, moves), json.dumps(moves)


def _path(state: MasteryState, wanted: Sequence[AnyGoal], found: Choices) -> dict[str, Any]:
    """What the proposal shows of a path. A legal plan that holds the whole path already is left alone."""
    choices = state.choices
    is_planned = not (found.spending.minus(choices.spending) or state.evaluation.plan_problems)
    if is_planned:
        found = choices
    result = evaluate(state.rulebook, found)
    has_scores = any(isinstance(goal, AttributeGoal) for goal in wanted)
    return {
        "points": json.dumps(sorted(found.ledger - without_plan(choices).ledger)),
        "attribute_points": json.dumps(sorted(found.attribute_points)) if has_scores else "",
        "past": [level for level in found.spending.minus(choices.spending).levels if level < choices.level],
        "differences": list(differences(state.rulebook, choices, found)),
        "progress": reach.progress(result),
        "warnings": [*starting_points_left(result), *reach.stranded_by_plan(result)],
    }


@require_safe
def proposal(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    rulebook = state.rulebook
    choices = state.choices
    if not choices.all_goals:
        messages.info(request, "Set a goal first.")
        return redirect("mastery:plan", slug)
    wanted = reach.still_wanted(state.evaluation)
    context: dict[str, Any] = {
        "wanted": wanted,
        "describe": partial(goals.describe, rulebook),
        "progress": reach.progress(state.evaluation),
        "clash": None,
        "points": None,
    }
    if not wanted:
        return character_page(request, state, "Plan", "mastery/plan/proposal.html", context)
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
            context |= _path(state, wanted, found.choices)
    return character_page(request, state, "Plan", "mastery/plan/proposal.html", context)


drop_goal = form_view("mastery:plan", operations.drop_goal, key=key_field(), aim=key_field(required=False))
take_remedy = form_view(
    "mastery:proposal",
    lambda state, moves: operations.move_goals(state, [Move(*each) for each in moves]),
    moves=JsonList(tuple[Name, Name, _Level | None], max_length=goals.MOST_GOALS * 400),
)
accept = form_view(
    "mastery:plan",
    operations.accept,
    based_on=forms.IntegerField(),
    points=JsonList(tuple[_Level, Name], max_length=200_000),
    attribute_points=JsonList(tuple[_Level, _Attribute, _Points], max_length=20_000, required=False),
)
