"""Every control of a level is tapped twice on one spot. The second tap must trigger nothing else."""

import json
import random
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from rules.mastery.choices import Goal
from tests.browser.network import waits_until
from tests.scenario import through
from tests.visitor import Visitor, stored

# The levels of the strip are all alike, so the two beside the one in view stand for the rest.
# The words in the cards' lines are left out, since a pool has other words that behave the same.
CONTROLS = """() => [...document.querySelectorAll(`#page :is(${window.CONTROLS})`)]
    .filter((each) => each.checkVisibility())
    .filter((each) => !each.matches(".strip a:not(#level-2, #level-4), .option .word"))"""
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
TAKE = """() => {
    const records = [sessionStorage.times ?? "[]", sessionStorage.triggered ?? "[]"];
    sessionStorage.clear();
    return `[${records}]`;
}"""
PLACES = """() => [...document.querySelectorAll(".part.current [id^=point-]")].map((each) => {
    const { left, top, width } = each.getBoundingClientRect();
    return [each.id, left, top + scrollY, width];
})"""
SHARED = "node => !node.closest('.part')"  # The band, the strip, the tabs and the dock.


@pytest.mark.parametrize("part", ["spell", "weapon", "skill", "summary"])
def test_every_control_of_a_level(phone_of, player, part):
    levels = {through(1, 2): "Daggers, Fire, Lore"}
    magus = player.makes("Magus", 3, levels, entropic_forms=("Void",), goals=(Goal("Fire", "Basic", 3),))
    phone, chance = phone_of(player.user), random.Random(part)
    page, url = phone.page, f"{Visitor.url('mastery:build', [magus, 3])}?part={part}"
    phone.context.add_init_script(RECORDER)

    def opens():
        page.goto(url)
        phone.comes_to_rest()

    opens()
    tapped = 0
    while control := page.evaluate_handle(f"({CONTROLS})()[{tapped}]").as_element():
        tapped += 1
        if part != "summary" and control.evaluate(SHARED):
            continue
        control.evaluate("node => node.scrollIntoView({block: 'center'})")
        expect(page.locator(".shield")).to_have_count(0)
        box, before = control.bounding_box(), page.evaluate(PLACES)
        is_a_point, markup = control.evaluate("node => [node.id.startsWith('point-'), node.outerHTML]")
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.click(*spot)
        page.wait_for_timeout(chance.randrange(150, 380))
        page.mouse.click(*spot)
        page.wait_for_load_state()
        phone.settles()
        # Unlike `evaluate`, this survives a tap's answer that leads to another page.
        times, triggered = json.loads(page.wait_for_function(TAKE).json_value())
        assert triggered, f"The first tap must reach {markup}"
        if times[-1] - times[0] < 480:  # A busy machine can stretch the gap into two separate taps.
            assert len(set(triggered)) == 1, triggered
        if is_a_point:
            assert page.evaluate(PLACES) == before, triggered
        # Back to the same level, with its points to spend again.
        if stored(magus).character.cursor_id != magus.cursor_id:
            player.submits("restore", magus, magus.cursor_id)
            magus.cursor_id = stored(magus).character.cursor_id
        opens()
    assert tapped > 15


def test_the_second_tap_is_harmless_on_a_page_whose_scripts_are_late(phone, player):
    magus = player.makes("Magus", 3)
    phone.opens("mastery:build", magus, 3)
    phone.comes_to_rest()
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
    waits_until(page, lambda: held)
    [script] = held
    script.continue_()


def test_scrolling_just_after_a_redraw_blocks_no_control(phone, player):
    phone.opens("mastery:build", player.makes("Magus", 3), 3)
    phone.comes_to_rest()
    scrolled, shields = phone.page.evaluate("""async () => {
        Taps.beforeMorph(true)();
        scrollBy(0, 60);
        await new Promise(requestAnimationFrame);
        return [scrollY, document.querySelectorAll(".shield").length];
    }""")
    assert (scrolled, shields) == (60, 0)
