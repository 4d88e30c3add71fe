"""The equipment page: weapons, armor, and which attribute goes with what."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core import limits
from characters.core.addresses import address
from characters.games.mastery.equipment import operations
from characters.games.mastery.forms import key_field
from characters.games.mastery.own_characters import own
from characters.games.mastery.sheet.layout import sheet_context
from characters.web.form_handling import back, checked, read_only
from characters.web.pages import character_page
from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.roll import resolve
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, GRIPS, Weapon


@read_only
def equipment(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    evaluation = state.evaluation
    level = state.choices.level
    grips = [name for name in GRIPS if not actions.cannot_wield(evaluation.character_class, name)]

    def dice(key: str, grip: str) -> str:
        weapon = Weapon(key, grip, GRIPS[grip].usual_style)
        return str(resolve(actions.attack_action(evaluation, level, weapon).roll))

    context = sheet_context(evaluation, level)
    context |= {
        "on_offer": [
            (each, {grip: dice(each.mastery.key, grip) for grip in grips})
            for each in sorted(context["weapon_types"], key=lambda each: -each.points)
        ],
        "attribute_names": ATTRIBUTES,
        "defense_attributes": DEFENSE_ATTRIBUTES,
        "most_armor": limits.ARMOR,
    }
    return character_page(request, state, "Equipment", "mastery/equipment.html", context)


def one_of(names: Iterable[str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(name, name) for name in names])


def menu(operation: Callable[..., Any], **fields: forms.Field) -> Callable[[HttpRequest, str], HttpResponse]:
    """A view that hands the form's fields to the operation, and returns to the page."""
    form = type("MenuForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        wanted = checked(form(request.POST)).cleaned_data
        own.perform(request, slug, lambda state: operation(state, **wanted))
        return back(request, address("mastery:equipment", slug))

    return view


WEAPON = {"weapon_type": key_field(), "grip": one_of(GRIPS)}

add_weapon = menu(operations.add_weapon, **WEAPON)
remove_weapon = menu(operations.remove_weapon, **WEAPON)
set_style = menu(operations.set_style, **WEAPON, style=key_field(required=False))
pair_weapon = menu(operations.pair_weapon, **WEAPON, attribute=one_of(ATTRIBUTES))
pair_mastery = menu(operations.pair_mastery, key=key_field(), attribute=one_of(ATTRIBUTES))
pair_hallmark = menu(operations.pair_hallmark, attribute=one_of(ATTRIBUTES))
pair_defense = menu(operations.pair_defense, attribute=one_of(DEFENSE_ATTRIBUTES))
set_worn = menu(
    operations.set_worn,
    what=one_of(["armor", "shield"]),
    value=forms.IntegerField(min_value=0, max_value=limits.ARMOR),
)
