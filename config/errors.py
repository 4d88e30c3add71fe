"""Our error pages. A live request gets the bare sentence, which the page shows in its alert."""

import re
import sys

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path

from characters.core import limits
from characters.core.db.locks import Gone
from characters.web.pages import is_live
from config import health


def _sent_again(request: HttpRequest) -> list[tuple[str, str]]:
    """The form's values, for a button that tries again. Files and passwords cannot ride in a page."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if is_live(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Drawn without the request, so that it needs no database.
    context: dict[str, object] = {"title": title, "message": message, "was_sent": request.method == "POST"}
    context["sent"] = _sent_again(request) if status in (429, 503) else []
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The server could not read that request."
    if isinstance(exception, BadRequest):
        message = str(exception)
    elif isinstance(exception, DisallowedHost):
        message = "This server does not know itself by that address. Its host can set POINTWRIGHT_URL."
    elif isinstance(exception, RequestDataTooBig):
        message = "That is more text than a form can take."
    elif isinstance(exception, TooManyFilesSent):
        message = f"Upload at most {limits.FILES_AT_ONCE} files at once, or put them in a zip."
    return error_page(request, 400, "That did not work", f"{message} Nothing was changed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "Not allowed", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page has expired, or cookies are off. Reload it and try again. Nothing was changed."
    return error_page(request, 403, "This page has expired", message)


def _without_punctuation(path: str) -> str | None:
    """A link that was copied out of a sentence brings the sentence's end along."""
    bare = re.sub(r"(?:[^\w/]|/(?=\W))+/?$", "", path[:500])
    return next(
        (each for each in (bare, f"{bare}/") if bare != path and each != path and is_valid_path(each)), None
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Gone):
        return error_page(request, 404, "No longer here", str(exception))
    if request.method == "GET" and (meant := _without_punctuation(request.path)):
        return redirect(meant)
    message = "There is nothing here. It may have been deleted, or belong to someone else."
    return error_page(request, 404, "Not found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), health.FAULTS):
        cause = f"The server’s database {health.trouble(error)}."
        if request.method == "POST":
            return error_page(
                request, 503, "Not saved", f"{cause} Your change was not saved. Try again in a moment."
            )
        return error_page(request, 503, "Back in a moment", f"{cause} Try again in a moment.")
    return error_page(
        request, 500, "Something went wrong", "The server ran into a fault. Try again in a moment."
    )
