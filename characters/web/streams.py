"""The server-sent events that tell an open page its subject's version.

A view answers with one event. `config.streams` then keeps the connection open and calls the view again
whenever the watched row changes. Under any other server the answer ends, and the page asks again.
"""

from collections.abc import Callable

from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse

WATCH_HEADER = "Pointwright-Watch"
RETRY_MILLISECONDS = 2000


def version_event(request: HttpRequest, find: Callable[[], tuple[Model, int]]) -> HttpResponse:
    """`find` gives the row to watch and the version that this user sees, or raises `Http404`."""
    response = HttpResponse(content_type="text/event-stream")
    try:
        row, version = find()
    except Http404:
        # An event source is not told the status of a refusal, so the refusal is an event too.
        response.write("event: gone\ndata:\n\n")
        return response
    response.write(f"retry: {RETRY_MILLISECONDS}\ndata: {version}\n\n")
    if "once" not in request.GET:
        response[WATCH_HEADER] = f"{row._meta.model_name} {row.pk}"
    return response
