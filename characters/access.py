"""Who may see or change a character. Every view gets its character here.

Someone else's character is "not found", so an address does not even tell that it exists.
"""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.accounts.guests import user_of
from characters.models import Character, LoggedRoll

_CHARACTERS = Character.objects.select_related("rulebook")


def owned(request: HttpRequest, **conditions: object) -> QuerySet[Character]:
    """The user's characters, deleted ones too."""
    return _CHARACTERS.filter(owner=user_of(request).pk, **conditions)


def editable(request: HttpRequest, slug: str, game: str | None = None) -> QuerySet[Character]:
    """Not yet fetched, so that an operation can check the right and take the lock in one query."""
    return owned(request, slug=slug, deleted__isnull=True, **{"game": game} if game else {})


def own_character(request: HttpRequest, slug: str, game: str | None = None) -> Character:
    return get_object_or_404(editable(request, slug, game))


def rolls_of(request: HttpRequest, character: Character | None) -> QuerySet[LoggedRoll]:
    """The log of a character, newest first. With no character, the user's own loose rolls."""
    logged = LoggedRoll.objects.filter(character=character).order_by("-pk")
    return logged if character else logged.filter(roller=user_of(request))
