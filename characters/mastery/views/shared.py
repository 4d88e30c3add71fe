"""How Mastery's views get at a character."""

from collections.abc import Callable

from django.http import HttpRequest

from characters import access, pages
from characters.mastery.operations import MasteryState
from characters.operations import Change, Outcome
from characters.state import load
from rules.mastery.choices import Choices


def own(request: HttpRequest, slug: str) -> MasteryState:
    return load(access.own_character(request, slug, game="mastery"))


def perform(
    request: HttpRequest,
    slug: str,
    operation: Callable[[MasteryState], Change[Choices]],
    *,
    once: bool = False,
) -> Outcome:
    return pages.perform(request, access.editable(request, slug, game="mastery"), operation, once=once)
