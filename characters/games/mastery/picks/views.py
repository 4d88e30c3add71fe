"""The abilities step: one place to fill at a time, all that the character has, and the player's own."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse

from characters.core import limits
from characters.core.games.values import Json
from characters.games.mastery.building.cards import Narrowing
from characters.games.mastery.building.page import StepPage
from characters.games.mastery.building.path import ALIGNMENT
from characters.games.mastery.form_views import form_view, one_of
from characters.games.mastery.forms import key_field, level_field
from characters.games.mastery.own_characters import known_level, own
from characters.games.mastery.picks import layout, operations
from characters.web.fields import OneLine
from characters.web.form_handling import read_only
from rules.mastery.picks.catalog import ALIGNMENTS, LISTS
from rules.mastery.rulebook import HIGHEST_LEVEL

OVERVIEW = "all"


@read_only
def abilities(request: HttpRequest, slug: str, level: int | None = None) -> HttpResponse:
    """An earlier level has no page of its own here, because today's has all of its places."""
    state = own.load(request, slug)
    evaluation = state.evaluation
    level = max(state.choices.level, 1 if level is None else known_level(level))
    page = StepPage(request, state, "abilities", level, OVERVIEW)
    level = page.level
    # A pick returns to the same address, or a tap queued behind it would count as one on a page left behind.
    narrowing = Narrowing.of(request, request.path, page.part)
    context: Json = {
        "narrowing": narrowing,
        "picked": list(layout.picked(evaluation, level, with_lines=page.part == OVERVIEW)),
    }
    if page.part == OVERVIEW:
        template = "overview"
        context |= {
            "given": list(layout.given(evaluation, level)),
            "waiting": layout.waiting(evaluation, level),
            "limits": limits,
        }
    elif page.part == ALIGNMENT:
        template = "alignment"
        context["cards"] = list(layout.alignment_cards(evaluation))
    else:
        template = "place"
        context |= layout.place_context(page.against, page.part, narrowing)
    return page.render(f"mastery/abilities/{template}.html", context, here=narrowing.here)


_view = partial(form_view, "mastery:abilities")

# A position means what the page showed there, so these refuse a stale page.
set_pick = _view(
    operations.set_pick,
    as_shown=True,
    level=level_field(HIGHEST_LEVEL),
    list_name=one_of(LISTS),
    position=forms.IntegerField(min_value=0, max_value=limits.PICKS_IN_A_LIST),
    name=key_field(required=False),
    chosen=key_field(required=False),
)
set_alignment = _view(operations.set_alignment, alignment=one_of(ALIGNMENTS, required=False))
add_own_ability = _view(
    operations.add_own_ability,
    typed=("name", "note"),
    name=OneLine(max_length=limits.NAME_LENGTH),
    note=OneLine(max_length=limits.REASON_LENGTH, required=False),
)
remove_own_ability = _view(operations.remove_own_ability, name=key_field())
