"""Row locks, for PostgreSQL, and consistent reads. SQLite has one writer at a time, and ignores row locks.

Campaigns are locked first, then characters, then users, so two transactions never wait for each other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model, Q, QuerySet
from django.http import Http404

from characters.accounts.models import User
from characters.models import Campaign, Character, Membership
from rules.problem import Refused

M = TypeVar("M", bound=Model)


class Gone(Refused, Http404):
    """What a request is about has been moved or deleted. Its text is for the user."""


def for_update(rows: QuerySet[M]) -> QuerySet[M]:
    """Others may still add rows that point to these."""
    return rows.select_for_update(of=["self"], no_key=True)


def lock(rows: QuerySet[M]) -> None:
    if connection.features.has_select_for_update:
        list(for_update(rows).order_by("pk").values_list("pk"))


def locked(character: Character) -> Character:
    """The character as it is now, if the right to it still holds. Others wait until this transaction ends."""
    found = for_update(Character.objects.filter(pk=character.pk)).first()
    if found is None or (found.deleted and not character.deleted):
        raise Gone(f"{character.name} has been deleted meanwhile.")
    if found.owner_id != character.owner_id:
        raise Gone(f"{character.name} has gone to another owner meanwhile.")
    return found


def lock_campaign(**which: object) -> None:
    """For a change to who or what is in it, or to its rules."""
    lock(Campaign.objects.filter(**which))


def lock_party(campaign_id: int) -> None:
    lock_campaign(pk=campaign_id)
    lock(Character.objects.filter(seat__campaign=campaign_id))


def lock_account(user: User) -> None:
    """Before a user is deleted, so that nothing can come to point to them meanwhile."""
    lock_campaign(members__user=user)
    run = Membership.objects.filter(user=user, is_gm=True).values("campaign")
    lock(Character.objects.filter(Q(owner=user) | Q(seat__campaign__in=run)))
    list(User.objects.filter(pk=user.pk).select_for_update().values_list("pk"))


@contextmanager
def consistent_read() -> Iterator[None]:
    """All queries in the block see the database as it was at the first, and hold no writer up."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        sqlite: Any = connection
        sqlite.ensure_connection()
        usual = sqlite.transaction_mode
        sqlite.transaction_mode = "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
