"""Views that only hand a form to an operation."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core import rolls
from characters.core.addresses import address
from characters.games.mastery.own_characters import own
from characters.web.form_handling import back, checked

View = Callable[[HttpRequest, str], HttpResponse]


def one_of(names: Iterable[str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(name, name) for name in names], **options)


def form_view(
    page: str,
    operation: Callable[..., Any],
    *,
    once: bool = False,
    as_shown: bool = False,
    rolls_dice: bool = False,
    typed: Iterable[str] = (),
    **fields: forms.Field,
) -> View:
    """Returns to `page`. A mistake in a `typed` field is the player's, and gets a message there."""
    form_class = type("OperationForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        form = form_class(request.POST)
        if mistakes := [name for name in typed if name in form.errors]:
            own.load(request, slug)
            messages.error(request, f"Not saved. {form[mistakes[0]].label}: {form.errors[mistakes[0]][0]}")
        else:
            wanted = checked(form).cleaned_data | ({"random": rolls.dice()} if rolls_dice else {})
            own.perform(
                request,
                slug,
                lambda state: operation(state, **wanted),
                once=once or rolls_dice,
                as_shown=as_shown,
            )
        return back(request, address(page, slug))

    return view
