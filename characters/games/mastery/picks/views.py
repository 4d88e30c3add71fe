"""The page with all of a character's picks, and the abilities that its player wrote in."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse

from characters.core import limits
from characters.games.mastery.form_views import form_view, one_of
from characters.games.mastery.forms import key_field, level_field
from characters.games.mastery.own_characters import own
from characters.games.mastery.picks import operations
from characters.games.mastery.picks.lines import all_lines, waiting
from characters.web.fields import OneLine
from characters.web.form_handling import read_only
from characters.web.pages import character_page
from rules.mastery.picks.catalog import ALIGNMENTS, LISTS
from rules.mastery.rulebook import HIGHEST_LEVEL


@read_only
def picks(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    context = {
        "level": state.choices.level,
        "pick_lines": all_lines(state.evaluation, state.choices.level),
        "waiting": waiting(state.evaluation),
        "alignments": ALIGNMENTS,
        "limits": limits,
    }
    return character_page(request, state, "Picks and abilities", "mastery/picks.html", context)


_view = partial(form_view, "mastery:picks")

# A position means what the page showed there, so these refuse a stale page.
set_pick = _view(
    operations.set_pick,
    as_shown=True,
    level=level_field(HIGHEST_LEVEL),
    list_name=one_of(LISTS),
    position=forms.IntegerField(min_value=0, max_value=limits.PICKS_IN_A_LIST),
    name=key_field(required=False),
)
set_alignment = _view(operations.set_alignment, alignment=one_of(ALIGNMENTS, required=False))
add_own_ability = _view(
    operations.add_own_ability,
    typed=("name", "note"),
    name=OneLine(max_length=limits.NAME_LENGTH),
    note=OneLine(max_length=limits.REASON_LENGTH, required=False),
)
remove_own_ability = _view(operations.remove_own_ability, name=key_field())
