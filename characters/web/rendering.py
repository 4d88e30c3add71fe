from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from markupsafe import Markup


def fragment(template: str, /, **context: Any) -> Markup:
    """Part of a page that sees only what it is given."""
    return Markup(render_to_string(template, context))


def cached_fragment(template: str, size: int) -> Callable[..., Markup]:
    """For a part that most clicks leave as it was. It takes only hashable values."""

    @lru_cache(maxsize=0 if settings.DEBUG else size)
    def draw(**context: Any) -> Markup:
        return fragment(template, **context)

    return draw
