"""Guests: made at the first save, and merged into whoever they turn out to be."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import get_random_string

from characters.accounts.models import User

# Sent with `guest` and `into` just before the guest is deleted. Each app moves what is its own.
merging = Signal()


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """For views behind the sign-in."""
    assert isinstance(request.user, User)
    return request.user


def user_or_new_guest(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    guest = User(recovery_token=new_recovery_token())
    guest.set_unusable_password()
    guest.save()
    login(request, guest)
    messages.info(request, "Saved as a guest, tied to this browser.", f"{reverse('account')} Keep it safe")
    return guest


def new_recovery_token() -> str:
    return get_random_string(32)


@transaction.atomic
def merge(guest: User, into: User) -> None:
    merging.send(User, guest=guest, into=into)
    User.objects.filter(pk=guest.pk).delete()


def sign_in_as(request: HttpRequest, user: User) -> None:
    """Sign in, bringing along all that this browser's guest had."""
    previous = visitor(request)
    if previous and previous.is_guest and previous != user:
        merge(previous, into=user)
    login(request, user)
