"""Keeping one user from taking the whole server. Each guard raises `OverLimit`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from characters.accounts.models import User
from characters.accounts.rate_limits import Allowance, OverLimit, user_or_network
from characters.core import limits
from characters.models import Campaign, Character, Membership

UPLOADS = Allowance("uploads and previews", 300)
DOWNLOADS = Allowance("roster and zip downloads", 300)
PLANS = Allowance("planner runs", 600)
NEW_CAMPAIGNS = Allowance("new campaigns", 200)
ROLLS = Allowance("rolls", 3000)

_turns = threading.BoundedSemaphore(2)  # A process has few threads, and clicks must still find one.


@contextmanager
def slow_work(request: HttpRequest, allowance: Allowance) -> Iterator[None]:
    allowance.spend(user_or_network(request))
    if not _turns.acquire(timeout=3):
        raise OverLimit("The server is busy with other plans and files. Try again in a moment.", 5)
    try:
        yield
    finally:
        _turns.release()


def room_for_a_character(owner: User, more: int = 1) -> None:
    if more and Character.objects.filter(owner=owner).count() + more > limits.CHARACTERS:
        raise OverLimit(
            f"A user can have at most {limits.CHARACTERS:,} characters, counting deleted ones until erased."
        )


def room_for_a_member(user: User, campaign: Campaign | None = None) -> None:
    if Membership.objects.filter(user=user, campaign__deleted=None).count() >= limits.CAMPAIGNS:
        raise OverLimit(f"You can be in at most {limits.CAMPAIGNS} campaigns. Leave or delete one first.")
    if campaign and campaign.members.count() >= limits.MEMBERS:
        raise OverLimit(f"A campaign can have at most {limits.MEMBERS} members.")


def room_for_a_seat(campaign: Campaign) -> None:
    if Character.objects.filter(seat__campaign=campaign, deleted=None).count() >= limits.SEATS:
        raise OverLimit(f"A campaign can have at most {limits.SEATS} characters. Take some out first.")
