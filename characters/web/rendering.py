from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.forms import Form
from django.template.loader import render_to_string
from markupsafe import Markup

# Users' text is escaped, so it can never spell this.
CSRF_PLACE = Markup("<!--csrf-->")


def fragment(template: str, /, **context: Any) -> Markup:
    """Part of a page that sees only what it is given. If it has forms, it must go through `with_csrf`."""
    return Markup(render_to_string(template, {"csrf": CSRF_PLACE} | context))


def with_csrf(fragments: Iterable[str], csrf: object) -> Markup:
    """Joins them. The CSRF field differs in each request, so a cached fragment only keeps its place."""
    return Markup("".join(fragments).replace(CSRF_PLACE, str(csrf)))


def cached_fragment(template: str, size: int) -> Callable[..., Markup]:
    """For a part that most clicks leave as it was. It takes only hashable values."""

    @lru_cache(maxsize=0 if settings.DEBUG else size)
    def draw(**context: Any) -> bytes:
        return fragment(template, **context).encode()  # One curly quote doubles the size of a string.

    return lambda **context: Markup(draw(**context).decode())


@dataclass(frozen=True)
class _BlankForm:
    description: str
    form: Form = field(compare=False)


@lru_cache(maxsize=0 if settings.DEBUG else 32)
def _blank_form_html(blank: _BlankForm) -> Markup:
    return Markup(blank.form)


def cached_if_blank(form: Form) -> Form | Markup:
    """For a form whose fields vary only in their labels, first values and choices."""
    if form.is_bound:
        return form
    fields = [(each.auto_id, each.label, each.initial, getattr(each.field, "choices", ())) for each in form]
    return _blank_form_html(_BlankForm(repr((type(form), fields)), form))
