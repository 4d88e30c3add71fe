from typing import Any

from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.utils.functional import SimpleLazyObject

from config.cookies import CSRF, own_name


def csrf(request: HttpRequest) -> dict[str, Any]:
    """The values are lazy, so a page's forms share one token and a page without forms sets no cookie."""
    return {
        "csrf": SimpleLazyObject(lambda: csrf_input(request)),
        "csrf_cookie": SimpleLazyObject(lambda: own_name(request, CSRF)),
    }
