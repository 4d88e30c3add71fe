"""Row locks, for PostgreSQL. SQLite has one writer at a time, and ignores them.

A campaign is always locked before its characters, so two transactions never wait for each other.
"""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404

from characters.models import Campaign, Character

M = TypeVar("M", bound=Model)


def for_update(rows: QuerySet[M]) -> QuerySet[M]:
    """Others may still add rows that point to these, such as a roll."""
    return rows.select_for_update(of=["self"], no_key=True)


def locked(character: Character) -> Character:
    """The character as it is now. Other writers wait until this transaction ends."""
    return get_object_or_404(for_update(Character.objects.all()), pk=character.pk)


def lock_campaign(**which: object) -> None:
    """For a change to who or what is in it, or to its rules."""
    list(for_update(Campaign.objects.filter(**which)).order_by("pk").values_list("pk"))
