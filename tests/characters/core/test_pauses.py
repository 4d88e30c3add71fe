"""When long work lets others write to SQLite, on a clock that only the test moves."""

import pytest
from django.db import connection

from characters.core import turns

STEP = 0.15  # Two of them end a turn.


class Clock:
    def __init__(self):
        self.now, self.meanwhile = 0.0, []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        wakes = self.now + seconds
        if self.meanwhile:
            self.meanwhile.pop(0)()
        self.now = max(self.now, wakes)

    def job(self, steps):
        """When each step began."""
        starts = []

        def work():
            for _ in range(steps):
                starts.append(self.now)
                self.now += STEP
                yield

        turns.in_turns(work())
        return starts


@pytest.fixture
def clock(db, monkeypatch):
    monkeypatch.setattr(connection.features, "has_select_for_update", False)
    monkeypatch.setattr(turns, "_busy_until", 0.0)
    monkeypatch.setattr(turns, "time", made := Clock())
    return made


def test_a_pause_follows_a_turn_that_ran_over(clock):
    assert clock.job(3) == pytest.approx([0, STEP, 2 * STEP + turns.PAUSE_SECONDS])


def test_short_work_never_waits_and_a_pause_that_it_fills_begins_again(clock):
    short = []
    clock.meanwhile.append(lambda: short.extend(clock.job(1)))
    assert clock.job(3) == pytest.approx([0, STEP, 3 * STEP + turns.PAUSE_SECONDS])
    assert short == pytest.approx([2 * STEP])


def test_a_stream_of_short_work_cannot_hold_a_long_job_back(clock):
    clock.meanwhile += [lambda: clock.job(1)] * 100
    assert clock.job(3)[-1] < 3 * STEP + turns.LONGEST_WAIT_SECONDS
