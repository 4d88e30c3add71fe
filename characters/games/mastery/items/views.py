"""The pages that make, change, use and repair a character's items."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of
from characters.core import access, limits
from characters.core.addresses import address
from characters.core.choices.operations import Change, Notice
from characters.core.games.values import Json
from characters.core.namesakes import tell_apart
from characters.core.playing import trades
from characters.core.playing.trades import Trade
from characters.games.mastery.items import operations, using
from characters.games.mastery.items.forms import BonusesForm, ItemForm
from characters.games.mastery.own_characters import own
from characters.games.mastery.pack.forms import id_field
from characters.games.mastery.pack.trading import can_trade
from characters.games.mastery.pack.views import answer, step_view
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.sheet.lines import dice_of
from characters.games.mastery.state import MasteryState
from characters.web.fields import WholeNumber
from characters.web.form_handling import announce, request_id
from characters.web.pages import character_page
from characters.web.play_forms import dice_for, step_for
from rules.mastery.actions import Action
from rules.mastery.choices import Choices
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.catalog import MEALS
from rules.mastery.equipment.kit import Entry
from rules.mastery.items.catalog import HAMMER, SUPPLIES
from rules.mastery.items.lines import line_of
from rules.mastery.items.using import REPAIR_MULTIPLE, helps_others, repair_roll
from rules.mastery.items.ways import PlainRoll
from rules.mastery.trade import holdings
from rules.problem import Refused
from rules.words import percent, quoted


def _page(
    request: HttpRequest, state: MasteryState, name: str, context: Json, tab: str = "Pack"
) -> HttpResponse:
    """An answer to a form is drawn here only when the form has a mistake."""
    status = 422 if request.method == "POST" else 200
    return character_page(request, state, tab, f"mastery/items/{name}.html", context, status=status)


def _holding(request: HttpRequest, state: MasteryState) -> holdings.Holding:
    return holdings.holding(state.choices.kit, play_of(state), request.GET.get("thing", ""))


def _form_page(
    request: HttpRequest,
    slug: str,
    template: str,
    context_of: Callable[[MasteryState], Json],
    operation: Callable[[MasteryState], Trade],
) -> HttpResponse:
    """A page whose forms post to it. It goes to Pack once that works, or when its item is gone."""
    state = own.load(request, slug)
    notices: Sequence[Notice] = ()
    if request.method == "POST":
        state, outcome = trades.apply(user_of(request), slug, "mastery", operation, request_id(request))
        if not outcome.refused:
            return answer(request, slug, outcome)
        notices = [each for each in outcome.notices if each.text]
    try:
        context = context_of(state)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("mastery:pack", slug)
    announce(request, notices)
    return _page(request, state, template, context)


def _made(form: ItemForm) -> Entry:
    if form.entry is None:
        raise Refused("")  # The form shows its own errors, beside its fields.
    return form.entry


@require_form
def new_item(request: HttpRequest, slug: str) -> HttpResponse:
    def form(state: MasteryState) -> ItemForm:
        return ItemForm(request.POST or None, state.rulebook)

    def add(state: MasteryState) -> Trade:
        return Trade({state.character: operations.add(state.evaluation, play_of(state), _made(form(state)))})

    return _form_page(request, slug, "edit", lambda state: {"form": form(state)}, add)


@require_form
def edit_item(request: HttpRequest, slug: str) -> HttpResponse:
    def form(state: MasteryState) -> ItemForm:
        held = _holding(request, state)
        return ItemForm(request.POST or None, state.rulebook, held.entry, is_worn=bool(held.slot))

    def edit(state: MasteryState) -> Trade:
        held, entry = _holding(request, state), _made(form(state))
        return Trade({state.character: operations.edit(state.evaluation, play_of(state), held, entry)})

    return _form_page(request, slug, "edit", lambda state: {"form": form(state)}, edit)


@require_form
def ability_bonuses(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    name = request.GET.get("name", "")
    leave = address("mastery:abilities", slug, fragment="own-abilities")
    ability = next((each for each in state.choices.own_abilities if each.name == name), None)
    if ability is None:
        messages.warning(request, f"You have no ability of your own called {quoted(name)} now.")
        return redirect(leave)
    form = BonusesForm(request.POST or None, state.rulebook, ability.bonuses)

    def save(state: MasteryState) -> Change[Choices]:
        bonuses = form.cleaned_data["bonuses"]
        abilities = (
            replace(each, bonuses=bonuses) if each.name == name else each
            for each in state.choices.own_abilities
        )
        choices = replace(state.choices, own_abilities=tuple(abilities))
        if sum(len(each.bonuses) for each in choices.own_abilities) > limits.BONUSES:
            raise Refused(f"Your own abilities can have at most {limits.BONUSES} bonuses together.")
        return Change(choices, f"Set the bonuses of {name}")

    if form.is_valid() and not own.perform(request, slug, save).refused:
        return redirect(leave)
    return _page(request, state, "ability", {"form": form, "ability": ability, "leave": leave}, "Build")


def _others(state: MasteryState) -> dict[str, str]:
    character = state.character
    if not (character.seat and can_trade(character)):
        return {}
    others = list(access.companions(character).defer(*access.LONG_TEXTS))
    tell_apart(others, character.seat.campaign_id)
    return {each.slug: each.label for each in others}


def _facts_of(roll: Action | PlainRoll) -> tuple[str, str]:
    """Its dice, and a note with a trial's chance and whatever changes the roll."""
    if isinstance(roll, PlainRoll):
        return str(roll), ""
    dc = roll.roll.target
    chance = [f"DC {dc}: a chance of {percent(chance_of(roll.roll, dc))}"] if dc else []
    return dice_of(roll.roll), " · ".join([*chance, *roll.why])


def _use_context(request: HttpRequest, state: MasteryState) -> Json:
    item = using.usable_item(state, request.GET.get("thing", ""))
    others = _others(state) if helps_others(item) else {}
    on = request.GET.get("on", "")
    target = using.target_named(state, item, on)
    return {
        "item": item,
        "is_owned": request.GET["thing"] not in MEALS,
        "line": line_of(item),
        "others": others,
        "on": on,
        "ways": using.ways_for(state, item, target),
        "is_sheet_closed": item.name in SUPPLIES and not using.may_read(state, target),
        "own_health": using.combatant(state).health if helps_others(item) and not on else None,
        "facts_of": _facts_of,
    }


def _repair_context(request: HttpRequest, state: MasteryState) -> Json:
    held, kit = _holding(request, state), state.choices.kit
    durability = operations.durability_of(held.entry)
    if not (durability and durability.lost):
        raise Refused(f"{holdings.name_of(held.entry)} needs no repair.")
    return {
        "held": held,
        "durability": durability,
        "has_a_kit": bool(operations.repair_kit_in(kit)),
        "has_a_hammer": any(HAMMER in each.entry.name for each in holdings.holdings(kit, play_of(state))),
        "roll": repair_roll(using.combatant(state)),
        "multiple": REPAIR_MULTIPLE,
    }


def _typed_number(request: HttpRequest, name: str, label: str) -> int | None:
    try:
        number: int | None = WholeNumber(1, LARGEST_NUMBER).clean(request.POST.get(name))
    except ValidationError as error:
        raise Refused(f"Not saved. {label}: {error.messages[0]}") from error
    return number


@require_form
def use_item(request: HttpRequest, slug: str) -> HttpResponse:
    def use(state: MasteryState) -> Trade:
        thing, on, way = request.GET.get("thing", ""), request.GET.get("on", ""), request.POST.get("way", "")
        return using.use(state, thing, way, on, _typed_number(request, "dc", "DC"), dice_for(request.POST))

    return _form_page(request, slug, "use", partial(_use_context, request), use)


@require_form
def repair_item(request: HttpRequest, slug: str) -> HttpResponse:
    def repair(state: MasteryState) -> Trade:
        evaluation, play, thing = state.evaluation, play_of(state), request.GET.get("thing", "")
        if request.POST.get("way") == "kit":
            change = operations.repair_with_kit(evaluation, play, thing, dice_for(request.POST))
        elif amount := _typed_number(request, "amount", "Amount"):
            change = operations.repair_by(evaluation, play, thing, amount)
        else:
            raise Refused("Type how much durability it gets back.")
        return Trade({state.character: change})

    return _form_page(request, slug, "repair", partial(_repair_context, request), repair)


load_ammunition = step_view(step_for(operations.load, thing=id_field(), sort=id_field()))
