"""One line for each request that was slow or failed or, if the host asks, for every one."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.health import FAULTS

SLOW_SECONDS = 1
logger = logging.getLogger("pointwright")


def _route(request: HttpRequest) -> str:
    """Logged in place of the path, which may hold a link's secret."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - start
        status = response.status_code
        is_notable = seconds > SLOW_SECONDS or status >= 500 or status == 429
        if is_notable or settings.LOG_EVERY_REQUEST:
            route = _route(request)
            level = logging.WARNING if is_notable else logging.INFO
            sender = request.META.get("REMOTE_ADDR")
            logger.log(level, "%s %s %s %d %.0f ms", sender, request.method, route, status, seconds * 1000)
        return response

    return middleware


class Brief(logging.Filter):
    """Of Django's own reports, a traceback is worth having only for a fault in the code."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(request := getattr(record, "request", None), HttpRequest) and isinstance(
            record.args, tuple
        ):
            spellings = (request.path, request.path.encode("unicode_escape").decode())
            record.args = tuple(_route(request) if each in spellings else each for each in record.args)
        if record.name.startswith("django.security"):
            record.msg = (
                record.getMessage()
                .replace("to ALLOWED_HOSTS", "as POINTWRIGHT_URL")
                .replace(" add ", " set ")
            )
            record.args = record.exc_info = None
        elif record.name == "django.request":
            if isinstance(error, FAULTS):
                record.msg = "The database failed: %s"
                record.args = (" ".join(str(error).split()),)
                record.exc_info = None
            return error is not None
        return True
