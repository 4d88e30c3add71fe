"""Long work in short transactions. SQLite has one writer at a time, so a long one would stall everyone."""

import threading
import time
from collections.abc import Callable, Iterator

from django.db import transaction

TURN_SECONDS = 0.2  # Work for an ordinary party fits in one, and so is all or nothing.
PAUSE_SECONDS = 0.13  # A writer that waits for SQLite tries again at least every 0.1 s.
Steps = Iterator[None]  # Work that yields wherever what it has done so far may be committed.
_booking = threading.Lock()
_booked_until = 0.0


def _pause() -> None:
    """Long jobs book their turns in order, so that one does not fill another's pause."""
    global _booked_until
    if transaction.get_connection().features.has_select_for_update:
        return  # There, whoever waits for a lock is next.
    with _booking:
        start = max(time.monotonic(), _booked_until) + PAUSE_SECONDS
        _booked_until = start + TURN_SECONDS
    time.sleep(max(0, start - time.monotonic()))


def _is_done_in_a_turn(steps: Steps, lock: Callable[[], None]) -> bool:
    with transaction.atomic():
        lock()
        until = time.monotonic() + TURN_SECONDS
        return all(time.monotonic() < until for _ in steps)


def in_turns(steps: Steps, lock: Callable[[], None] = lambda: None) -> None:
    """Each turn begins with `lock`. Others write between turns, so each step must read what it changes."""
    while not _is_done_in_a_turn(steps, lock):
        _pause()
