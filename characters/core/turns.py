"""Long work in short transactions. SQLite has one writer at a time, so a long one would stall everyone."""

import threading
import time
from collections.abc import Callable, Iterator

from django.db import transaction

TURN_SECONDS = 0.2  # Work for an ordinary party fits in one, and so is all or nothing.
PAUSE_SECONDS = 0.13  # A writer that waits for SQLite tries again at least every 0.1 s.
LONGEST_WAIT_SECONDS = 1  # Or a stream of short work could hold a long job back for ever.
Steps = Iterator[None]  # Work that yields wherever what it has done so far may be committed.
_queue = threading.Lock()
_busy_until = 0.0  # When the latest turn in this process ended, or is due to.


def _busy_for(seconds: float) -> float:
    global _busy_until
    _busy_until = until = time.monotonic() + seconds
    return until


def _pause() -> None:
    """Until no turn has run for a whole pause. First turns do not wait, so one may come in between."""
    if transaction.get_connection().features.has_select_for_update:
        return  # There, whoever waits for a lock is next.
    with _queue:
        latest = time.monotonic() + LONGEST_WAIT_SECONDS
        while (left := min(_busy_until + PAUSE_SECONDS, latest) - time.monotonic()) > 0:
            time.sleep(left)
        _busy_for(TURN_SECONDS)


def _is_done_in_a_turn(steps: Steps, lock: Callable[[], None]) -> bool:
    with transaction.atomic():
        lock()
        until = _busy_for(TURN_SECONDS)
        is_done = all(time.monotonic() < until for _ in steps)
    _busy_for(0)
    return is_done


def in_turns(steps: Steps, lock: Callable[[], None] = lambda: None) -> None:
    """Each turn begins with `lock`. Others write between turns, so each step must read what it changes."""
    while not _is_done_in_a_turn(steps, lock):
        _pause()
