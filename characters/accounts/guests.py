"""Guests: made at the first save, and merged into whoever they turn out to be."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, login, logout
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse

from characters.accounts import rate_limits
from characters.accounts.models import User, new_token
from characters.accounts.notices import add_linked_message

# Sent with `guest` and `into` just before the guest is deleted. Each app moves what is its own.
merging = Signal()


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """For views behind the sign-in."""
    assert isinstance(request.user, User)
    return request.user


def user_or_new_guest(request: HttpRequest, *, invited: bool = False) -> User:
    if user := visitor(request):
        return user
    if settings.INVITED_ONLY and not invited:
        raise PermissionDenied(
            "This server is for invited people. Sign in, or open the link that you were sent."
        )
    rate_limits.GUESTS.spend(rate_limits.network(request))
    guest = User(recovery_token=new_token())
    guest.set_unusable_password()
    guest.save()
    login(request, guest)
    news = "Saved as a guest, tied to this browser."
    add_linked_message(request, messages.INFO, news, "Keep it safe", reverse("account"))
    return guest


@transaction.atomic
def merge(guest: User, into: User) -> None:
    merging.send(User, guest=guest, into=into)
    User.objects.filter(pk=guest.pk).delete()


def guest_of(request: HttpRequest) -> User | None:
    user = visitor(request)
    return user if user and user.is_guest else None


def holdings(guest: User) -> str:
    """Its characters and library, in a few words."""
    names = list(guest.characters.filter(deleted=None).order_by("-changed").values_list("name", flat=True))
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    characters = f"{', '.join(names[:5])}{more}"
    if any(
        rows.exists() for rows in (guest.creatures, guest.encounters, guest.saved_items, guest.saved_entries)
    ):
        return f"{characters} and a GM’s library" if characters else "a GM’s library"
    return characters or "no characters yet"


def sign_in_as(request: HttpRequest, user: User, answers: Mapping[str, Any]) -> None:
    """This browser's guest comes along only if the form's `answers` say so."""
    previous = guest_of(request)
    if previous and previous != user and answers.get("guest") == "move":
        merge(previous, into=user)
    login(request, user)


def sign_out(request: HttpRequest) -> None:
    """Sets a new session cookie, so that Back reuses no page cached under the old one (`Vary: Cookie`)."""
    logout(request)
    request.session["signed_out"] = True


@transaction.atomic
def replace_recovery_token(request: HttpRequest, guest: User) -> None:
    """Signs out the guest's other browsers. Of two requests at once, only the first replaces the token."""
    unchanged = User.objects.filter(pk=guest.pk, password=guest.password)
    guest.set_unusable_password()  # It is random, and every session is tied to its hash.
    unchanged.update(password=guest.password, recovery_token=new_token())
    guest.refresh_from_db()
    # update_session_auth_hash would also change the cookie, and a lost response would lock the guest out.
    request.session[HASH_SESSION_KEY] = guest.get_session_auth_hash()
    request.session.save()
