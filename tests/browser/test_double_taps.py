"""Every control of a level is tapped twice on one spot. The second tap must trigger nothing else."""

import random
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from rules.mastery.choices import Goal
from tests.scenario import through
from tests.visitor import Visitor, stored

# The levels of the strip are all alike, so the two beside the one in view stand for the rest.
CONTROLS = """() => [...document.querySelectorAll(`#page :is(${window.CONTROLS})`)]
    .filter((each) => each.checkVisibility() && !each.matches(".strip a:not(#level-2, #level-4)"))"""
# What each tap triggered, from page to page. A word and a fold stand for the same, open or shut.
RECORDER = """
window.CONTROLS = "a, button, summary";
const note = (name, value) => sessionStorage.setItem(name, JSON.stringify([...read(name), value]));
const read = (name) => JSON.parse(sessionStorage.getItem(name)) ?? [];
addEventListener("mousedown", () => note("times", Date.now()), true);
addEventListener("click", ({ target }) => {
    const control = target.closest(window.CONTROLS + ", select, label");
    if (control) note("triggered", `${control.name} ${control.value ?? control.href ?? control.innerText}`);
});
"""
TAKE = """() => ["times", "triggered"].map((name) => {
    const value = JSON.parse(sessionStorage.getItem(name));
    sessionStorage.removeItem(name);
    return value ?? [];
})"""
PLACES = """() => [...document.querySelectorAll(".part.current [id^=point-]")].map((each) => {
    const { left, top, width } = each.getBoundingClientRect();
    return [each.id, left, top + scrollY, width];
})"""
SHARED = "node => !node.closest('.part')"  # The band, the strip, the tabs and the dock.


@pytest.mark.parametrize("part", ["spell", "weapon", "skill", "attributes", "summary"])
def test_every_control_of_a_level(phone_of, player, part):
    levels = {through(1, 2): "Daggers, Fire, Lore"}
    magus = player.makes("Magus", 3, levels, entropic_forms=("Void",), goals=(Goal("Fire", "Basic", 3),))
    phone, chance = phone_of(player.user), random.Random(part)
    page, url = phone.page, f"{Visitor.url('mastery:build', [magus, 3])}?part={part}"
    phone.context.add_init_script(RECORDER)
    page.goto(url)
    tapped = 0
    while control := page.evaluate_handle(f"({CONTROLS})()[{tapped}]").as_element():
        tapped += 1
        if part != "summary" and control.evaluate(SHARED):
            continue
        control.evaluate("node => node.scrollIntoView({block: 'center'})")
        box, before = control.bounding_box(), page.evaluate(PLACES)
        is_a_point = control.evaluate("node => node.id.startsWith('point-')")
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.click(*spot)
        page.wait_for_timeout(chance.randrange(150, 380))
        page.mouse.click(*spot)
        page.wait_for_load_state()
        phone.settles()
        times, triggered = page.evaluate(TAKE)
        assert triggered, "The first tap must reach its control."
        if times[-1] - times[0] < 480:  # A busy machine can stretch the gap into two separate taps.
            assert len(set(triggered)) == 1, triggered
        if is_a_point:
            assert page.evaluate(PLACES) == before, triggered
        # Back to the same level, with its points to spend again.
        if stored(magus).character.cursor_id != magus.cursor_id:
            player.submits("restore", magus, magus.cursor_id)
            magus.cursor_id = stored(magus).character.cursor_id
        page.evaluate("sessionStorage.clear()")
        page.goto(url)
    assert tapped > 15


def test_the_second_tap_is_harmless_on_a_page_whose_scripts_are_late(phone, player):
    magus = player.makes("Magus", 3)
    phone.opens("mastery:build", magus, 3)
    page = phone.page
    page.clock.pause_at(datetime.now() + timedelta(minutes=1))
    held = []
    page.route("**/idiomorph*", lambda route: held.append(route))
    box = phone.link("Plan").bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    page.mouse.click(*spot)
    page.wait_for_url("**/plan/", wait_until="commit")
    expect(page.locator("#page")).to_be_visible()
    assert page.evaluate("(spot) => document.elementFromPoint(...spot).className", spot) == "shield"
    [script] = held
    script.continue_()
