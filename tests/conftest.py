import gc
import json
import os
from typing import NamedTuple

import pytest
from django.core.management import call_command
from hypothesis import settings

from characters.core import rolls
from tests.factories import UserFactory
from tests.scenario import Loaded
from tests.visitor import Visitor

# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

gc.set_threshold(20_000)  # As the server does.

# Python keeps its stack in chunks of 16 KB, and maps one anew for each call across the edge (CPython's
# gh-142183). That can take a fifth of a test's time. A large frame brings a chunk that holds all.
for method in (pytest.Module.collect, pytest.Function.setup, pytest.Function.runtest):
    method.__code__ = method.__code__.replace(co_stacksize=2**15)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test-postgres` runs the tests that this marks."""
    for item in items:
        uses_one = {"db", "empty_database"} & set(item.fixturenames) or item.get_closest_marker("django_db")
        if uses_one and "browser" not in item.fixturenames:
            item.add_marker("database")


@pytest.fixture
def player(db):
    return Visitor(UserFactory())


@pytest.fixture
def stranger(db):
    return Visitor(UserFactory())


@pytest.fixture
def newcomer(db):
    return Visitor()


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def answer(self):
        [only] = self.answers
        return only


@pytest.fixture
def command(capsys):
    """Runs `pointwright ...` in this process."""

    def run(*arguments):
        try:
            call_command(*map(str, arguments))
        except SystemExit as stop:
            return Run(stop.code, *capsys.readouterr())
        return Run(0, *capsys.readouterr())

    return run


@pytest.fixture
def gm(db):
    return Visitor(UserFactory(username="keeper"))


@pytest.fixture
def campaign(gm):
    return gm.starts_campaign()


@pytest.fixture
def brannoc(player, campaign):
    """A level-3 Fighter with nothing left to spend, whom `player` has brought into `campaign` as Oda."""
    first = "Swords, Axes, Daggers, Ranged, Lore, Stealth, Athletics"
    fighter = player.makes("Fighter", 3, {1: first, range(2, 4): "Swords, Ranged, Stealth"})
    player.joins(campaign, "Oda", fighter)
    return fighter


@pytest.fixture
def dice_show(monkeypatch):
    return lambda *faces: monkeypatch.setattr(rolls, "dice", lambda: Loaded(*faces))
