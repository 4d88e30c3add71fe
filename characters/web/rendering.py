from typing import Any

from django.template.loader import render_to_string
from markupsafe import Markup


def fragment(template: str, /, **context: Any) -> Markup:
    """Draws part of a page from a context that is worked out as the page is drawn."""
    return Markup(render_to_string(template, context))
