import json
import os
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from characters.core import rolls
from rules.mastery.planning import solver
from tests.factories import UserFactory
from tests.scenario import Loaded
from tests.visitor import Visitor

# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws constants from the imported modules, which depend on the tests that ran before.
# It has no setting that turns this off.
providers._get_local_constants = providers.Constants


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Sets the markers by which the Makefile selects tests, where a test's fixtures imply them."""
    for item in items:
        if {"browser", "live_server", "empty_database"} & set(item.fixturenames):
            item.add_marker("slow")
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


@pytest.fixture(autouse=True)
def seeded_dice():
    """A test gets the same dice in every run, so that none can fail by luck."""
    with patch.object(rolls, "dice", return_value=Random(0)):
        yield


@pytest.fixture(autouse=True)
def patient_solver(monkeypatch):
    """A busy machine must not turn a plan into "undecided"."""
    monkeypatch.setattr(solver, "SECONDS", 60)


@pytest.fixture(autouse=True)
def same_usernames():
    """The number in a username must not depend on the tests that ran before."""
    UserFactory.reset_sequence()


@pytest.fixture
def dice_show(monkeypatch):
    return lambda *faces: monkeypatch.setattr(rolls, "dice", lambda: Loaded(*faces))
