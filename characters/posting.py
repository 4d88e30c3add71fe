"""What views share for a form that was sent: reading it, acting on it, and telling the user."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from characters import access, limits
from characters.accounts.guests import user_of
from characters.locks import for_update, lock_campaign
from characters.models import Character, new_token
from characters.operations import Notice, Operation, Outcome, apply
from rules.problem import Refused
from rules.words import listed

F = TypeVar("F", bound=forms.Form)


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Tell the user that the block worked, or why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)


def writing(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a change to a campaign's rules: what it checks of the party still holds when it saves."""

    @wraps(view)
    def wrapped(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **route)
        with transaction.atomic():
            lock_campaign(pk=access.gm(request, route["campaign"]).campaign_id)
            list(
                for_update(Character.objects.filter(seat__campaign__slug=route["campaign"])).values_list("pk")
            )
            return view(request, **route)

    return wrapped


def link_token(request: HttpRequest, token: str | None) -> tuple[str | None, str]:
    """A read-only link's token after one of its buttons was pressed, and what to tell the user."""
    match request.POST.get("link"):
        case "make":
            return token or new_token(), "The link is ready to copy."
        case "replace":
            return new_token(), "Here is the new link. The old one no longer works."
        case "revoke":
            return None, "The link no longer works."
    raise BadRequest("The form must say whether to make, replace or revoke the link.")


def perform(
    request: HttpRequest, which: QuerySet[Character], operation: Operation, *, once: bool = False
) -> Outcome:
    """Apply an operation for the user and tell them how it went. `once` guards against a repeated request."""
    outcome = apply(which, user_of(request), operation, request_id(request) if once else "")
    announce(request, outcome.notices)
    return outcome


def announce(request: HttpRequest, notices: Iterable[Notice]) -> None:
    """A message's extra tags carry its link: the address, a space, then the label."""
    for notice in notices:
        link = f"{notice.link.url} {notice.link.label}" if notice.link else ""
        messages.add_message(request, messages.DEFAULT_LEVELS[notice.tone.upper()], notice.text, link)


class _RequestIdForm(forms.Form):
    request_id = forms.SlugField(max_length=64)


def request_id(request: HttpRequest) -> str:
    return str(checked(_RequestIdForm(request.POST)).cleaned_data["request_id"])


def checked(form: F) -> F:
    """For a form of buttons and menus, which only a broken or forged request gets wrong."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise BadRequest(f"The form's “{name.replace('_', ' ')}” is wrong. {errors[0]}")
    return form


def pressed(request: HttpRequest, buttons: Iterable[str]) -> tuple[str, str]:
    """Which of a form's named buttons or fields was sent, and its value."""
    for name in buttons:
        if name in request.POST:
            return name, request.POST.get(name, "").replace("\0", "")[: 2 * limits.NAME_LENGTH]
    raise BadRequest(f"The form must have {listed(buttons, 'or')}.")


def back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the page that the form was on."""
    target = request.POST.get("next", "")
    safe = target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if safe else fallback)
