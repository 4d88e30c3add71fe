"""One short journey in each engine. With SCREENSHOTS set to a folder, each step leaves a picture there."""

import os
from pathlib import Path

import pytest

from characters.models import Character, LoggedRoll
from tests.browser import engines
from tests.browser.engines import until
from tests.visitor import Visitor, stored


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def engine(request, phone_of, tmp_path):
    if request.param == "chromium":
        size = {"width": engines.WIDTH, "height": engines.HEIGHT}
        yield request.param, engines.Chromium(phone_of(viewport=size).page)
        return
    with getattr(engines, request.param)(tmp_path) as driven:
        yield request.param, driven


def control(name):
    is_named = " or ".join(f"starts-with({each}, '{name}')" for each in ("@aria-label", "normalize-space()"))
    return f"//*[self::a or self::button][{is_named}]"


def test_a_new_player_builds_levels_up_writes_plays_and_joins(engine, live_server, campaign):
    name, window = engine
    steps = iter(range(99))

    def taps(label):
        window.clicks(control(label))

    def sees(text):
        # One script reads both, because the page may be left between two.
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        script = f"{engines.IS_CALM} && document.body.innerText.includes({text!r}) && [{overflow}]"
        [too_wide_by] = until(lambda: window.run(script), text)
        assert too_wide_by <= 0
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{next(steps)}-{name}.png").write_bytes(window.picture())

    window.opens(live_server.url)
    sees("Sneaky archer")
    window.clicks("//a[contains(., 'Sneaky archer')]")
    sees("Build it for me")
    taps("Build it for me")
    sees("Ranger 1")
    hero = Character.objects.get()

    taps("Build")
    taps("Level up to 2")
    sees("Ranger 2")
    taps("Add a point to Projectiles")
    until(lambda: (2, "Projectiles") in stored(hero).choices.ledger, "the point")
    sees("Saved")

    taps("Story")
    window.types("//textarea[@id='private_notes-text']", "Owes Zoë")
    until(lambda: Character.objects.get().private_notes == "Owes Zoë", "the notes")
    sees("Notes")

    taps("Play")
    window.clicks("//button[contains(@aria-label, ' attack')]")
    sees("Roll again")
    assert LoggedRoll.objects.filter(label__contains="attack").count() == 1

    window.opens(live_server.url + Visitor.url("campaigns:join", [campaign.invite_token]))
    window.types("//input[@name='name']", "Pia")
    taps("Join")
    window.clicks("//button[@name='character']")
    until(lambda: Character.objects.get().seat, "a seat")
    sees(campaign.name)
