"""Long work in short transactions. SQLite has one writer at a time, so a long one would stall everyone."""

import threading
import time
from collections.abc import Callable, Iterator

from django.db import transaction

TURN_SECONDS = 0.2  # Work for an ordinary party fits in one, and so is all or nothing.
PAUSE_SECONDS = 0.11  # A writer that waits for SQLite tries again at least every 0.1 s.
Steps = Iterator[None]  # Work that yields wherever what it has done so far may be committed.
_pausing = threading.RLock()  # So that two long jobs do not fill each other's pauses.


def _pause() -> None:
    time.sleep(PAUSE_SECONDS)


def _is_done_in_a_turn(steps: Steps, lock: Callable[[], None]) -> bool:
    with transaction.atomic():
        lock()
        until = time.monotonic() + TURN_SECONDS
        return all(time.monotonic() < until for _ in steps)


def in_turns(steps: Steps, lock: Callable[[], None] = lambda: None) -> None:
    """Each turn begins with `lock`. Others write between turns, so each step must read what it changes."""
    is_done = _is_done_in_a_turn(steps, lock)
    while not is_done:
        with _pausing:
            _pause()
            is_done = _is_done_in_a_turn(steps, lock)
