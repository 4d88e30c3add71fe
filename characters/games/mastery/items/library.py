"""The magic and made-up items that a user keeps in their library."""

from django.db import transaction
from django.db.models import QuerySet

from characters.accounts.models import User
from characters.core import library
from characters.core.db.locks import Gone, lock
from characters.core.db.rows import save_fields
from characters.games.mastery.items.storage import entry_json, read_entry
from characters.models import SavedItem
from rules.mastery.equipment.kit import Entry
from rules.mastery.trade.holdings import name_of


def _rows(user: User) -> QuerySet[SavedItem]:
    return user.saved_items.filter(game="mastery").order_by("name", "pk")


def library_items(user: User) -> dict[str, Entry]:
    """By slug."""
    return {row.slug: read_entry(row.kit) for row in _rows(user)}


def one(user: User, slug: str) -> SavedItem:
    if found := _rows(user).filter(slug=slug).first():
        return found
    raise Gone("That item has been removed from your library.")


@transaction.atomic
def add(user: User, entry: Entry) -> None:
    """An item that is there already is not added again."""
    lock(User.objects.filter(pk=user.pk))
    name, kit = name_of(entry), entry_json(entry)
    if not any(row.kit == kit for row in _rows(user).filter(name=name)):
        library.check_room(user, SavedItem, "mastery")
        user.saved_items.create(game="mastery", name=name, kit=kit)


@transaction.atomic
def change(user: User, slug: str, entry: Entry) -> None:
    lock(User.objects.filter(pk=user.pk))
    save_fields(one(user, slug), name=name_of(entry), kit=entry_json(entry))
