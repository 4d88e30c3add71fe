"""What views share for a form that was sent: reading it, acting on it, and telling the user."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from characters.accounts.guests import user_of
from characters.accounts.notices import add_linked_message
from characters.core import limits
from characters.core.choices.operations import Change, Notice, Operation, Outcome, apply
from characters.core.choices.state import AnyState
from characters.core.db.locks import consistent_read
from characters.core.fingerprint import fingerprint
from characters.models import new_token
from characters.web.notes_forms import TextForm
from characters.web.pages import is_live
from rules.problem import Refused
from rules.words import listed

F = TypeVar("F", bound=forms.Form)


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Tell the user that the block worked, or why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)  # Django drops an empty one.


def read_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that changes nothing. It shows one moment, whatever others do while it is drawn."""
    return require_safe(consistent_read()(view))


def link_token(request: HttpRequest, token: str | None) -> tuple[str | None, str]:
    """A link's token after one of its buttons was pressed, and what to tell the user."""
    wanted = request.POST.get("link")
    if wanted not in ("make", "replace", "revoke"):
        raise BadRequest("The form must say whether to make, replace or revoke the link.")
    if wanted == "make":
        return token or new_token(), "The link is ready to copy."
    if token and request.POST.get("token") != token:
        return token, "That link no longer works. This one has taken its place."
    if wanted == "replace" and token:
        return new_token(), "Here is the new link. The old one no longer works."
    return None, "The link no longer works."


def agreed(request: HttpRequest) -> str:
    """The fingerprint of the question that the user said yes to."""
    return request.POST.get("agreed", "")


def perform(
    request: HttpRequest, slug: str, operation: Operation, *, game: str | None = None, once: bool = False
) -> Outcome:
    """Apply an operation for the user and tell them how it went. `once` guards against a repeated request."""
    receipt = request_id(request) if once else ""
    outcome = apply(user_of(request), slug, game, operation, receipt, agreed(request))
    announce(request, outcome.notices)
    return outcome


def as_shown(request: HttpRequest, operation: Operation) -> Operation:
    """For an operation whose targets are whatever the page listed."""

    def checked_first(state: AnyState) -> Change[Any]:
        if request.POST.get("version") != str(state.character.version):
            raise Refused(f"Nothing was done: {state.character.name} has changed since. Look again.")
        return operation(state)

    return checked_first


def announce(request: HttpRequest, notices: Iterable[Notice]) -> None:
    for notice in notices:
        level = messages.DEFAULT_LEVELS[notice.tone.upper()]
        if notice.link:
            add_linked_message(request, level, notice.text, *notice.link)
        else:
            messages.add_message(request, level, notice.text)


class _RequestIdForm(forms.Form):
    request_id = forms.SlugField(max_length=64)


def request_id(request: HttpRequest) -> str:
    return str(checked(_RequestIdForm(request.POST)).cleaned_data["request_id"])


def request_key(request: HttpRequest) -> str:
    """The same for a form that is sent twice, but not for one that is changed and sent again."""
    values = sorted((name, each) for name, each in request.POST.lists() if name != "csrfmiddlewaretoken")
    return fingerprint((request.get_full_path(), values)) if "request_id" in request.POST else ""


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
            return name, request.POST.get(name, "").replace("\0", "")[: 3 * limits.NAME_LENGTH]
    raise BadRequest(f"The form must have {listed(buttons, 'or')}.")


def back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the page that the form was on."""
    target = request.POST.get("next", "")
    safe = target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if safe else fallback)


def text_saved(request: HttpRequest, form: TextForm, page: str) -> HttpResponse:
    """A live page says so beside the field."""
    if not is_live(request) and "discard" not in request.POST:
        messages.success(request, f"{form.text.label} saved.")
    return redirect(f"{page}#{form.name}-form")
