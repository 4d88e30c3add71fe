"""A character beside another of its owner's, itself at another level, or itself in another class."""

from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.core import access, rate_limits
from characters.core.namesakes import tell_apart
from characters.games.mastery.comparing import layout
from characters.games.mastery.comparing.layout import Side
from characters.games.mastery.own_characters import own
from characters.games.mastery.state import MasteryState
from characters.web.pages import character_page
from characters.web.slow_work import slow_work
from rules.mastery.comparison import BEST_ATTACK, YARDSTICK
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.planning.program import Undecided
from rules.mastery.quick.build import finish
from rules.problem import Refused
from rules.words import a


class CompareForm(forms.Form):
    """Whatever it cannot read falls back to the usual, so that an old bookmark still shows something."""

    def __init__(self, request: HttpRequest, state: MasteryState) -> None:
        super().__init__(request.GET)
        mine = access.owned(request.user).filter(deleted=None, game="mastery").exclude(pk=state.character.pk)
        tell_apart(others := list(mine.only("name", "slug", "seat").order_by("name", "pk")))
        classes = [each for each in state.rulebook.classes_on_offer if each.key != state.choices.class_key]
        groups = {
            "Another character": [(f"character:{each.slug}", each.label) for each in others],
            "In another class": [(f"class:{each.key}", f"As {a(each.name)}") for each in classes],
        }
        rivals = [("", "Itself"), *((title, options) for title, options in groups.items() if options)]
        levels = [(each, str(each)) for each in range(1, state.evaluation.last_level + 1)]
        self.fields["level"] = forms.TypedChoiceField(
            label="At level",
            choices=[("", f"{state.choices.level} (now)"), *levels],
            coerce=int,
            required=False,
        )
        self.fields["with"] = forms.ChoiceField(label="Compared with", choices=rivals, required=False)
        self.fields["other_level"] = forms.TypedChoiceField(
            label="At its level", choices=[("", "Usual"), *levels], coerce=int, required=False
        )
        self.is_valid()


def _in_another_class(request: HttpRequest, state: MasteryState, key: str, level: int) -> Evaluation:
    choices = replace(state.choices.back_at(max(level, state.choices.level)), class_key=key)
    with slow_work(request, rate_limits.PLANS):
        return evaluate(state.rulebook, finish(state.rulebook, choices, "", only_points=True).choices)


def _rival(
    request: HttpRequest, state: MasteryState, rival: str, level: int | None, first_level: int
) -> Side:
    kind, _, key = rival.partition(":")
    if kind == "character":
        other = own.load(request, key)
        return Side(other.character.name, other.evaluation, level or other.choices.level)
    if kind == "class":
        evaluation = _in_another_class(request, state, key, level or first_level)
        return Side(f"As {a(evaluation.character_class.name)}", evaluation, level or first_level)
    planned = state.choices.highest_level
    return Side(
        state.character.name,
        state.evaluation,
        level or (planned if planned > first_level else max(1, first_level - 1)),
    )


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    form = CompareForm(request, state)
    asked = form.cleaned_data
    first = Side(state.character.name, state.evaluation, asked.get("level") or state.choices.level)
    refusal = ""
    try:
        second = _rival(request, state, asked.get("with", ""), asked.get("other_level"), first.level)
    except (Refused, Undecided) as error:
        second = first
        refusal = str(error) or "That took too long to work out."
    sides = (first, second)
    groups = layout.table(sides)
    rolls = {
        each.roll: row.name
        for rows in groups.values()
        for row in rows
        for each in row.cells
        if each and each.roll
    }
    roll = next(each for each in (request.GET.get("roll", ""), BEST_ATTACK, *rolls) if each in rolls)
    context = {
        "form": form,
        "sides": sides,
        "refusal": refusal,
        "is_refitted": asked.get("with", "").startswith("class:") and not refusal,
        "groups": groups,
        "rolls": rolls,
        "roll": roll,
        "chart": layout.chart(sides, roll),
        "yardstick": YARDSTICK,
    }
    return character_page(request, state, "Compare", "mastery/side_by_side.html", context)
