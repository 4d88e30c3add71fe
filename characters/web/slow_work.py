"""Keeping plans and files from taking every thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from characters.accounts.rate_limits import OverLimit, RateLimit, user_or_network

WAIT_SECONDS = 0.7  # Waiting takes a thread too.
_turns = threading.BoundedSemaphore(2)  # A process has few threads, and clicks must still find one.


@contextmanager
def slow_work(request: HttpRequest, limit: RateLimit) -> Iterator[None]:
    limit.spend(user_or_network(request))
    if not _turns.acquire(timeout=WAIT_SECONDS):
        raise OverLimit("The server is busy with other plans and files. Try again in a moment.", 5)
    try:
        yield
    finally:
        _turns.release()
