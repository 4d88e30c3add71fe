"""Long work, such as an upload, in short transactions.

SQLite has one writer at a time, so one long transaction would stall every other user.
"""

import threading
import time
from collections.abc import Callable, Iterator

from django.db import transaction

BATCH_SECONDS = 0.2
PAUSE_SECONDS = 0.13  # A writer that waits for SQLite tries again at least every 0.1 s.
Steps = Iterator[None]  # Work that yields wherever what it has done so far may be committed.

# Long jobs queue here, because one job's batch would otherwise fill another's pause.
_queue = threading.Lock()


def _finishes_in_one_batch(steps: Steps, lock: Callable[[], None]) -> bool:
    with transaction.atomic():
        lock()
        deadline = time.monotonic() + BATCH_SECONDS
        return all(time.monotonic() < deadline for _ in steps)


def in_batches(steps: Steps, lock: Callable[[], None] = lambda: None) -> None:
    """Each batch begins with `lock`. Others write between batches, so each step must read what it changes."""
    is_done = _finishes_in_one_batch(steps, lock)
    while not is_done:
        with _queue:
            time.sleep(PAUSE_SECONDS)
            is_done = _finishes_in_one_batch(steps, lock)
