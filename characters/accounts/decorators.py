from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_http_methods

KEPT_FOR_BACK = "private, no-cache"  # Browsers forget what was typed into a page that is "no-store".


def require_form(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that posts to itself."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def wrapped(request: HttpRequest, **route: Any) -> HttpResponse:
        response = view(request, **route)
        if "HX-Request" not in request.headers:
            response.headers.setdefault("Cache-Control", KEPT_FOR_BACK)
            patch_vary_headers(response, ["HX-Request"])
        return response

    return wrapped
