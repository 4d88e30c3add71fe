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
from rules.mastery.choices import Choices
from rules.mastery.comparison import BEST_ATTACK, YARDSTICK
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.planning.program import Undecided
from rules.mastery.quick.build import finish
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import a


class CompareForm(forms.Form):
    """Whatever it cannot read falls back to the usual, so that an old bookmark still shows something."""

    def __init__(self, request: HttpRequest, state: MasteryState) -> None:
        super().__init__(request.GET)
        mine = access.owned(request.user).filter(deleted=None, game="mastery").exclude(pk=state.character.pk)
        tell_apart(others := list(mine.order_by("name", "pk")))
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


def _spent_to(rulebook: Rulebook, choices: Choices, level: int) -> Evaluation:
    return evaluate(rulebook, finish(rulebook, choices.back_at(level), "", only_points=True).choices)


def _side(label: str, level: int, today: Evaluation) -> Side:
    """Whatever it has left unspent so far stays so, or the next level would seem to bring all of it."""
    choices = today.choices
    try:
        spent = _spent_to(today.rulebook, choices, today.last_level).choices
    except (Refused, Undecided):
        return Side(label, level, today, today)
    so_far = range(choices.level + 1)
    ahead = spent.spending.minus(spent.spending.at(so_far)).plus(choices.spending.at(so_far))
    return Side(label, level, today, evaluate(today.rulebook, spent.with_spending(ahead)))


def _rival(request: HttpRequest, first: Side, rival: str, level: int | None) -> Side:
    kind, _, key = rival.partition(":")
    choices = first.today.choices
    if kind == "character":
        other = own.load(request, key)
        return _side(other.character.name, level or other.choices.level, other.evaluation)
    if kind == "class":
        refitted = _spent_to(first.today.rulebook, replace(choices, class_key=key), choices.level)
        return _side(f"As {a(refitted.character_class.name)}", level or first.level, refitted)
    later = max(choices.highest_level, first.level + 1)
    return first._replace(level=level or (later if later <= first.today.last_level else first.level - 1 or 1))


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    form = CompareForm(request, state)
    asked = form.cleaned_data
    refusal = ""
    with slow_work(request, rate_limits.PLANS):
        first = _side(state.character.name, asked.get("level") or state.choices.level, state.evaluation)
        try:
            second = _rival(request, first, asked.get("with", ""), asked.get("other_level"))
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
