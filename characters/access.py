"""Who may see or change a character. Every view gets its character here.

Someone else's character is "not found", so an address does not even tell that it exists.
"""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.accounts.guests import user_of
from characters.models import Character


def owned(request: HttpRequest) -> QuerySet[Character]:
    """All of the user's characters, deleted ones too."""
    return Character.objects.filter(owner=user_of(request)).select_related("rulebook")


def own_character(request: HttpRequest, slug: str, game: str | None = None) -> Character:
    character = get_object_or_404(owned(request), slug=slug)
    if character.deleted or game not in (None, character.game):
        raise Http404
    return character
