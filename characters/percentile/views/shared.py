"""How the game's views get at a character."""

from collections.abc import Callable

from django.http import HttpRequest

from characters import access, pages
from characters.operations import Change, Outcome
from characters.percentile.operations import PercentileState
from characters.state import load
from rules.percentile.choices import Choices

GAME = "percentile"


def own(request: HttpRequest, slug: str) -> PercentileState:
    return load(access.own_character(request, slug, GAME))


def perform(
    request: HttpRequest,
    slug: str,
    operation: Callable[[PercentileState], Change[Choices]],
    *,
    once: bool = False,
) -> Outcome:
    return pages.perform(request, access.editable(request, slug, GAME), operation, once=once)
