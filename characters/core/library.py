"""A user's library as a whole: their creatures, encounters, items and saved homebrew."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count

from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core import limits
from characters.core.db.locks import lock
from characters.models import Campaign, Creature, Encounter, SavedEntry, SavedItem
from rules.words import listed

Row = Creature | Encounter | SavedItem | SavedEntry
NOUNS: Mapping[type[Row], tuple[str, str]] = {
    Creature: ("creature", "creatures"),
    Encounter: ("encounter", "encounters"),
    SavedItem: ("item", "items"),
    SavedEntry: ("homebrew entry", "homebrew entries"),
}


def in_words(numbers: Mapping[type[Row], int]) -> list[str]:
    """Such as "3 creatures" and "1 encounter". What there is none of is left out."""
    return [
        f"{number:,} {one if number == 1 else many}"
        for model, (one, many) in NOUNS.items()
        if (number := numbers.get(model))
    ]


def contents(user: User) -> str:
    """It is empty for an empty library."""
    return listed(in_words({model: model.objects.filter(owner=user).count() for model in NOUNS}))


def rows_in(place: User | Campaign, model: type[Row]) -> Any:
    """Those in a user's library, or in a campaign. The caller has checked who may see them."""
    return model.objects.filter(**{"owner" if isinstance(place, User) else "campaign": place})


def check_room(place: User | Campaign, model: type[Row], game: str, more: int = 1) -> None:
    if more and rows_in(place, model).filter(game=game).count() + more > limits.ON_A_SHELF:
        where = "A library" if isinstance(place, User) else place.name
        raise OverLimit(
            f"{where} can have at most {limits.ON_A_SHELF} {NOUNS[model][1]} of one game. Remove some first."
        )


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    lock(User.objects.filter(pk__in=[guest.pk, into.pk]))
    for model in NOUNS:
        for game, number in rows_in(guest, model).values_list("game").annotate(Count("pk")):
            check_room(into, model, game, number)
        rows_in(guest, model).update(owner=into)
