"""Leaving out of an answer the elements that the page has already. A phone takes long to parse them."""

import re
from hashlib import blake2s

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

_OPENING = re.compile(r'\s*<(\w+)[^>]*?\sid="([^"]+)"')


@pass_context
def reusable(context: Context, element: Markup) -> Markup:
    """For one element with an id, which holds no field and no other reusable element."""
    opening = _OPENING.match(element)
    assert opening, "A reusable element needs an id."
    digest = blake2s(element.encode(), digest_size=6).hexdigest()
    if digest in context["request"].headers.get("Page-Has", ""):
        return Markup('<{0} id="{1}" data-unchanged></{0}>'.format(*opening.groups()))
    return Markup(f'{opening[0]} data-digest="{digest}"{element[opening.end() :]}')
