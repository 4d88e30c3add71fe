"""The equipment page: weapons, armor, gear, and which attribute goes with what."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse

from characters.core import limits
from characters.games.mastery.equipment import operations
from characters.games.mastery.equipment.layout import equipment_context
from characters.games.mastery.form_views import form_view, one_of
from characters.games.mastery.forms import key_field
from characters.games.mastery.own_characters import own
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import read_only
from characters.web.pages import character_page
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.catalog import ARMOR, SHIELDS
from rules.mastery.equipment.grips import FIXED_DICE, GRIPS
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES


@read_only
def equipment(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    context = equipment_context(state.evaluation, request.GET.get("find", "")[:100].strip())
    return character_page(request, state, "Equipment", "mastery/equipment.html", context)


_view = partial(form_view, "mastery:equipment")
_ID = forms.CharField(max_length=3 * limits.NAME_LENGTH)
_LOAD = WholeNumber(0, limits.ITEM_LOAD, label="Load")

add_weapon = _view(
    operations.add_weapon,
    typed=("name", "enc"),
    weapon_type=key_field(required=False),
    grip=one_of(GRIPS),
    name=OneLine(max_length=limits.NAME_LENGTH, required=False),
    enc=_LOAD,
    fixed_dice=one_of(FIXED_DICE, required=False),
)
remove_weapon = _view(operations.remove_weapon, weapon=_ID)
set_grip = _view(operations.set_grip, weapon=_ID, grip=one_of(GRIPS))
set_style = _view(operations.set_style, weapon=_ID, style=key_field(required=False))
pair_weapon = _view(operations.pair_weapon, weapon=_ID, attribute=one_of(ATTRIBUTES, required=False))
put_first = _view(operations.put_first, weapon=_ID)
count_weapon = _view(
    lambda state, weapon, value: operations.count_weapon(state, weapon, value),
    typed=["value"],
    weapon=_ID,
    value=WholeNumber(1, limits.ITEM_COUNT, required=True, label="How many"),
)
pair_mastery = _view(operations.pair_mastery, key=key_field(), attribute=one_of(ATTRIBUTES))
pair_hallmark = _view(operations.pair_hallmark, attribute=one_of(ATTRIBUTES))
pair_defense = _view(operations.pair_defense, attribute=one_of(DEFENSE_ATTRIBUTES, required=False))
set_worn = _view(
    operations.set_worn,
    what=one_of(["armor", "shield"]),
    value=forms.IntegerField(min_value=0, max_value=limits.ARMOR),
)
wear = _view(operations.wear, name=one_of(ARMOR, required=False))
hold_shield = _view(operations.hold_shield, name=one_of(SHIELDS, required=False))
add_item = _view(
    lambda state, name, count, enc: operations.add_item(state, name, count or 1, enc),
    once=True,
    typed=("name", "count", "enc"),
    name=OneLine(max_length=limits.NAME_LENGTH, label="Item"),
    count=WholeNumber(1, limits.ITEM_COUNT, label="How many"),
    enc=_LOAD,
)
count_item = _view(
    lambda state, item, value: operations.count_item(state, item, value),
    typed=["value"],
    item=_ID,
    value=WholeNumber(0, limits.ITEM_COUNT, required=True, label="How many"),
)
pack_item = _view(operations.pack_item, item=_ID, packed=forms.BooleanField(required=False))
