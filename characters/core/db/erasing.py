"""Deleting for good. What is to go is given to an expired user in one step, then deleted in batches.

Nobody can see what such a user has, so a stop halfway shows nothing, and `config.pruning` finishes the work.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core.db.batches import Steps, in_batches
from characters.core.db.locks import for_update, lock, lock_account
from characters.models import (
    Campaign,
    Character,
    Creature,
    Encounter,
    Group,
    LoggedRoll,
    Membership,
    PlayStep,
    Receipt,
    Snapshot,
)
from rules.models import Rulebook

ROWS_AT_ONCE = 250
CHARACTERS_AT_ONCE = 10
logger = logging.getLogger("pointwright")


def _chunks(rows: QuerySet[Any], size: int = ROWS_AT_ONCE) -> Iterator[QuerySet[Any]]:
    """Newest first, since a snapshot points to older ones. The caller must take each batch out of `rows`."""
    while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:size]):
        yield rows.filter(pk__in=ids).only("pk")


def deleting(rows: QuerySet[Any]) -> Steps:
    for batch in _chunks(rows):
        batch.delete()
        yield


def _emptying(rows: QuerySet[Any], field: str) -> Steps:
    for batch in _chunks(rows):
        batch.update(**{field: None})
        yield


def deleting_unused(rulebooks: QuerySet[Rulebook]) -> Steps:
    """Characters with the same entries share a row, which goes when the last of them has let it go."""
    unused = rulebooks.filter(official=False).exclude(pk__in=Character.objects.values("rulebook"))
    unused = unused.exclude(pk__in=Campaign.objects.values("rulebook"))
    for pk in list(unused.values_list("pk", flat=True)):
        lock(Rulebook.objects.filter(pk=pk))  # `store.private_row` may be handing it out.
        unused.filter(pk=pk).delete()
        yield


def _deleting_characters(owner: User) -> Steps:
    for batch in _chunks(Character.objects.filter(owner=owner), CHARACTERS_AT_ONCE):
        rulebooks = list(batch.values_list("rulebook", flat=True))
        batch.update(seat=None)
        for model in (Snapshot, LoggedRoll, Receipt, PlayStep):
            yield from deleting(model.objects.filter(character__in=batch))
        batch.delete()
        yield from deleting_unused(Rulebook.objects.filter(pk__in=rulebooks))
        yield


def _deleting_prepared(**place: object) -> Steps:
    encounters = Encounter.objects.filter(**place)
    for rows in (
        Group.objects.filter(encounter__in=encounters),
        encounters,
        Creature.objects.filter(**place),
    ):
        yield from deleting(rows)


def _deleting_user(user: User) -> Steps:
    yield from _deleting_characters(user)
    yield from _deleting_prepared(owner=user)
    yield from deleting(user.saved_items.all())
    yield from deleting(user.saved_entries.all())
    others = Membership.objects.exclude(user=user).values("campaign")
    for campaign in Campaign.objects.filter(members__user=user).exclude(pk__in=others):
        yield from _emptying(LoggedRoll.objects.filter(campaign=campaign), "campaign")
        yield from _deleting_prepared(campaign=campaign)
        yield from deleting(campaign.journal.all())
        yield from deleting(PlayStep.objects.filter(fight=campaign.pk))
        campaign.delete()
        yield from deleting_unused(Rulebook.objects.filter(pk=campaign.rulebook_id))
    yield from deleting(LoggedRoll.objects.filter(roller=user))
    for model in (Snapshot, PlayStep):
        yield from _emptying(model.objects.filter(actor=user), "actor")
    lock_account(user)
    for _ in _deleting_characters(user):  # A request that was under way may have made another.
        pass
    User.objects.filter(pk=user.pk).delete()


def purge(user: User) -> None:
    """What the user asked for has happened already, so a database that fails now is no error of theirs."""
    assert user.expires
    try:
        in_batches(_deleting_user(user))
    except DatabaseError as error:
        logger.warning("A deletion was cut short, and will be finished later: %s", error)


def give_up(characters: QuerySet[Character], expired: User) -> None:
    characters.update(owner=expired, seat=None, share_token=None)


def erase(characters: QuerySet[Character]) -> None:
    """With their histories, rolls and private copies of rules."""
    with transaction.atomic():
        ids = list(for_update(characters.select_related(None)).values_list("pk", flat=True))
        expired = User.objects.create(expires=timezone.now())
        give_up(Character.objects.filter(pk__in=ids), expired)
    purge(expired)


@contextmanager
def stand_in() -> Iterator[User]:
    """An owner for things that are saved in batches and must appear all at once. What it keeps is deleted."""
    user = User.objects.create(expires=timezone.now() + timedelta(hours=6))
    try:
        yield user
    finally:
        purge(user)
