"""The Pack page, the shop, and the forms that change what a character owns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.playing import play as core_play
from characters.core.playing import play_undo, trades
from characters.core.playing.play import PlayOutcome
from characters.core.playing.trades import Trade
from characters.games.mastery.form_views import View, one_of
from characters.games.mastery.own_characters import own
from characters.games.mastery.pack import layout, operations, trading
from characters.games.mastery.pack.forms import Amount, agreed_field, count_field, id_field, price_field
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import agreed, announce, back, checked, read_only, request_id
from characters.web.pages import character_page, is_live
from characters.web.play_forms import Step, UndoForm, mistake_in, step_for
from rules.problem import Refused


def _page(request: HttpRequest, state: MasteryState, status: int = 200) -> HttpResponse:
    character = state.character
    context = layout.pack_context(state) | {"follows_changes": True}
    context |= {"names": core_play.last_changes(character)["names"]}
    here = address("mastery:pack", character.slug)
    return character_page(request, state, "Pack", "mastery/pack/page.html", context, here=here, status=status)


@read_only
def pack(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own.load(request, slug))


@read_only
def shop(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    context = layout.purse_context(state) | layout.shop_context(request, state, address("mastery:shop", slug))
    return character_page(
        request, state, "Pack", "mastery/pack/shop.html", context, here=context["narrowing"].here
    )


def answer(request: HttpRequest, slug: str, outcome: PlayOutcome) -> HttpResponse:
    """Goes to the form's `next`, or else to Pack."""
    announce(request, operations.with_balance(outcome))
    if outcome.refused and is_live(request) and "next" not in request.POST:
        return _page(request, own.load(request, slug), 422)  # This status has the page keep what was typed.
    return back(request, address("mastery:pack", slug))


def refused(request: HttpRequest, slug: str, why: str) -> HttpResponse:
    own.load(request, slug)
    return answer(request, slug, PlayOutcome([Notice(why, "error")], refused=True))


def step_view(step: Step) -> View:
    """The step's operation takes the evaluation, the state of play and its fields."""

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        mistake, operation = step.read(request.POST)
        if mistake:
            return refused(request, slug, mistake)

        def on_the_state(state: MasteryState) -> Any:
            return operation(state.evaluation, play_of(state))

        _, outcome = core_play.apply(user_of(request), slug, "mastery", on_the_state, request_id(request))
        return answer(request, slug, outcome)

    return view


def _trade_view(operation: Callable[..., Trade], **fields: forms.Field) -> View:
    form_class = type("TradeForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        form = form_class(request.POST)
        if mistake := mistake_in(form, [name for name, field in form.fields.items() if field.label]):
            return refused(request, slug, mistake)
        trade = partial(operation, **form.cleaned_data)
        _, outcome = trades.apply(user_of(request), slug, "mastery", trade, request_id(request))
        return answer(request, slug, outcome)

    return view


@require_POST
def undo(request: HttpRequest, slug: str) -> HttpResponse:
    step_id = checked(UndoForm(request.POST)).cleaned_data["change"]
    try:
        notice = play_undo.undo_own(user_of(request), slug, "mastery", step_id, agreed(request))
    except Refused as refusal:
        return refused(request, slug, str(refusal))
    return answer(request, slug, PlayOutcome([notice]))


class _Slugs(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return "\0" not in value


_STEPS = {
    "change_purse": step_for(operations.change_purse, how=one_of(["gain", "pay"]), amount=Amount()),
    "take_wealth": step_for(operations.take_wealth, rolls_dice=True, how=one_of(["take", "roll"])),
    "buy": step_for(
        operations.buy,
        ware=id_field(),
        count=count_field(),
        how=one_of(["buy", "take"]),
        agreed=agreed_field(),
    ),
    "sell": step_for(operations.sell, thing=id_field(), count=count_field(), price=price_field()),
    "sell_animal": step_for(operations.sell_animal, companion=id_field(), price=price_field()),
    "drop": step_for(operations.drop, thing=id_field(), count=count_field()),
    "pack_item": step_for(operations.pack_item, thing=id_field()),
    "put_on": step_for(operations.put_on_spare, thing=id_field()),
    "take_off": step_for(operations.take_off, thing=id_field()),
}
FORMS = {
    **{name: step_view(step) for name, step in _STEPS.items()},
    "give_item": _trade_view(trading.give_item, thing=id_field(), count=count_field(), to=id_field()),
    "give_coins": _trade_view(trading.give_coins, amount=Amount(), to=id_field()),
    "take_item": _trade_view(trading.take_item, thing=id_field(), count=count_field()),
    "take_coins": _trade_view(trading.take_coins, amount=Amount()),
    "split": _trade_view(trading.split, worth=forms.IntegerField(min_value=0), among=_Slugs(required=False)),
    "undo_pack": undo,
}
