"""The equipment step: weapons, armor, gear, and which attribute goes with what."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.core import limits
from characters.core.addresses import address
from characters.core.games.values import PlayChange
from characters.core.playing import play
from characters.games.mastery.building.cards import Narrowing
from characters.games.mastery.building.page import StepPage
from characters.games.mastery.equipment import layout, operations
from characters.games.mastery.form_views import View, form_view, one_of
from characters.games.mastery.forms import key_field
from characters.games.mastery.own_characters import own
from characters.games.mastery.pack.forms import agreed_field, id_field
from characters.games.mastery.pack.layout import purse_context, shop_context
from characters.games.mastery.pack.operations import with_balance
from characters.models import new_token
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import announce, back, read_only, request_id
from characters.web.play_forms import step_for
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.catalog import ARMOR, SHIELDS
from rules.mastery.equipment.grips import FIXED_DICE, GRIPS
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES


@read_only
def equipment(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    page = StepPage(request, state, "equipment", state.choices.level, "weapons")
    narrowing = Narrowing.of(request, address("mastery:equipment", slug), page.part)
    if page.part == "weapons":
        context = layout.weapons_context(page.against, narrowing)
    elif page.part == "armor":
        context = layout.armor_context(page.against)
    elif page.part == "shield":
        context = layout.shield_context(page.against)
    else:
        context = shop_context(request, state, narrowing.url, page.part)
    context |= {"kit": state.choices.kit, "price_of": layout.price_of, "limits": limits}
    context |= purse_context(state)
    return page.render(f"mastery/equipment/{page.part}.html", context, here=narrowing.here)


def _owned_view(operation: Callable[..., PlayChange], **fields: forms.Field) -> View:
    """Each of these operations names its result, so a menu that saves itself needs no request id."""
    step = step_for(operation, rolls_dice=False, **fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        mistake, on_the_state = step.read(request.POST)
        if mistake:
            own.load(request, slug)
            messages.error(request, mistake)
        else:
            once = request_id(request) if "request_id" in request.POST else new_token()
            _, outcome = play.apply(user_of(request), slug, "mastery", on_the_state, once)
            announce(request, with_balance(outcome))
        return back(request, address("mastery:equipment", slug))

    return view


_view = partial(form_view, "mastery:equipment")
_ID = id_field()
add_weapon = _owned_view(
    operations.add_weapon,
    weapon_type=key_field(required=False),
    grip=one_of(GRIPS),
    name=OneLine(max_length=limits.NAME_LENGTH, required=False, label="Name"),
    enc=WholeNumber(0, limits.ITEM_LOAD, label="Load"),
    fixed_dice=one_of(FIXED_DICE, required=False),
    agreed=agreed_field(),
)
remove_weapon = _owned_view(operations.remove_weapon, weapon=_ID)
set_grip = _owned_view(operations.set_grip, weapon=_ID, grip=one_of(GRIPS))
add_grip = _owned_view(operations.add_grip, weapon=_ID, grip=one_of(GRIPS))
set_style = _owned_view(operations.set_style, weapon=_ID, style=key_field(required=False))
pair_weapon = _owned_view(operations.pair_weapon, weapon=_ID, attribute=one_of(ATTRIBUTES, required=False))
put_first = _owned_view(operations.put_first, weapon=_ID)
pair_mastery = _view(operations.pair_mastery, key=key_field(), attribute=one_of(ATTRIBUTES))
pair_hallmark = _view(operations.pair_hallmark, attribute=one_of(ATTRIBUTES))
pair_defense = _view(operations.pair_defense, attribute=one_of(DEFENSE_ATTRIBUTES, required=False))
set_worn = _view(
    operations.set_worn,
    what=one_of(["armor", "shield"]),
    value=forms.IntegerField(min_value=0, max_value=limits.ARMOR),
)
wear = _owned_view(operations.wear, name=one_of(ARMOR, required=False), agreed=agreed_field())
hold_shield = _owned_view(operations.hold_shield, name=one_of(SHIELDS, required=False), agreed=agreed_field())
