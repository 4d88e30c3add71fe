"""Pages behind a read-only link, which a crawler may ask for again and again."""

from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from characters.core import access
from characters.core.fingerprint import fingerprint
from characters.core.state import AnyState, load, version_of
from characters.web.pages import unlisted


def cached_page(request: HttpRequest, version: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """`version` must differ whenever the page would. Only a visitor without cookies gets a stored page."""
    if request.COOKIES:
        return unlisted(draw())
    page = cache.get_or_set(fingerprint((request.path, version)), lambda: unlisted(draw()))
    assert isinstance(page, HttpResponse)
    return page


def cached_sheet(request: HttpRequest, token: str, draw: Callable[[AnyState], HttpResponse]) -> HttpResponse:
    character = access.shared_sheet(token)
    version = (
        version_of(character),
        character.seat_id,
        character.house_rules,
        character.name,
        character.notes,
        character.play,
        (character.emblem, character.colour, character.concept),
    )
    return cached_page(request, version, lambda: draw(load(character)))
