"""Each kind of page, held to `Phone.is_accessible`. The journeys check the states that only they reach."""

import pytest
from playwright.sync_api import expect

from characters.core.fingerprint import fingerprint
from characters.core.games.looks import Identity
from characters.models import Campaign
from rules.mastery.choices import Goal
from rules.mastery.equipment.kit import Item, Kit, Weapon
from tests.factories import CHARACTER_FACTORIES, MasteryCharacterFactory
from tests.scenario import choices, complete, filled, through
from tests.visitor import Visitor, stored

DESKTOP = {"width": 1440, "height": 900}
SWORD = Kit((Weapon("Swords", "Versatile in one hand", "Single Weapon"),))
HERO = Identity(concept="Keeps her word, and loses her temper")


def check(phone, *pages):
    for route, *args in pages:
        route, _, query = route.partition("?")
        assert phone.page.goto(f"{Visitor.url(route, args)}?{query}").ok, route
        phone.is_accessible()


@pytest.fixture
def magus(player):
    levels = {through(1, 9): "Daggers, Fire", 2: "Juggling, Sacred"}
    made = choices(
        "Magus",
        7,
        levels,
        [(2, "skill", 1)],
        entropic_forms=("Void",),
        kit=SWORD,
        goals=(Goal("Sky", "Basic", 9),),
    )
    return MasteryCharacterFactory(owner=player.user, choices=made, identity=HERO)


def test_the_builder(phone, phone_of, player, magus):
    steps = (
        *((f"mastery:build?part={part}", magus, 6) for part in ("spell", "summary")),
        *((f"mastery:attributes?part={part}", magus) for part in ("scores", "pairings")),
        *((f"mastery:abilities?part={part}", magus) for part in ("all", "alignment")),
        *((f"mastery:equipment?part={part}", magus) for part in ("armor", "shield")),
    )
    check(phone, *steps)
    desktop = phone_of(player.user, viewport=DESKTOP)
    check(desktop, ("mastery:build", magus, 3), ("mastery:abilities", magus))


def test_a_mastery_characters_other_pages(phone, player, magus):
    player.submits("delete", player.makes())
    player.adds(magus, 7, "Lore")
    routes = ("sheet", "shop", "class", "adjustments")
    check(
        phone,
        *((f"mastery:{route}", magus) for route in routes),
        ("mastery:improved", magus, 6),
        ("mastery:side_by_side?other_level=9", magus),
        ("mastery:confirm_plan", magus, 8),
        ("mastery:edit_adjustment", magus, fingerprint(stored(magus).choices.adjustments[0])),
        *((route, magus) for route in ("story", "house_rules", "sharing", "history", "delete", "as_text")),
        ("restore", magus, magus.cursor_id),
        *((route,) for route in ("characters", "account", "change_password")),
    )


def test_the_smaller_games(phone, player):
    wren, sera = (CHARACTER_FACTORIES[game](owner=player.user) for game in ("percentile", "competencies"))
    check(
        phone,
        ("percentile:skills", wren),
        *((f"competencies:build?part={part}", sera, 1) for part in ("maneuvers", "other", "summary")),
        ("competencies:class", sera),
        *((f"new_character?game={game}",) for game in ("percentile", "competencies")),
        *((f"{game}:reference",) for game in ("percentile", "competencies")),
    )


def test_a_newcomers_pages(phone_of):
    phone, other = phone_of(), phone_of()
    routes = "home characters upload sign_in sign_up rules mastery:reference mastery:compare mastery:paper"
    check(phone, *((route,) for route in routes.split()), ("mastery:start", "magus"))
    phone.taps("Start building")
    phone.follows("Keep it safe")
    other.page.goto(phone.page.get_by_label("Recovery link").input_value())
    phone.is_accessible()
    other.is_accessible()
    other.taps("Open the characters")
    other.sees("Magus 1")
    for path in ("/nowhere/", Visitor.url("recover", ["gone"])):
        other.page.goto(path)
        other.is_accessible()


def test_a_campaigns_pages(phone_of, gm, campaign, player, brannoc):
    gm.submits("campaigns:share_roster", campaign, link="make")
    gm.joins(campaign, "keeper", gm.makes("Fili", 9, name="Witch"))
    gm.submits("campaigns:roll", campaign, trial="trial:Lore", who=brannoc.slug, secret=1)
    player.submits("share", brannoc, link="make")
    gm.makes_foe(campaign, "Bog orc")
    gm.submits("mastery:new_encounter", campaign, name="Ambush at the ford")
    for key in ("militia", "cave-bear"):
        gm.submits("mastery:add_group", campaign, campaign.encounters.get(), creature=key)
    gm.submits("campaigns:ask_for_a_roll", campaign, trial="trial:Lore", difficulty=8, who=brannoc.slug)
    check(
        phone_of(gm.user),
        *(
            (f"campaigns:{name}", campaign)
            for name in ("review", "sharing", "end_session", "give", "handovers")
        ),
        *(
            (f"mastery:{name}", campaign)
            for name in ("encounters", "creatures", "choose_foes", "new_creature")
        ),
        ("mastery:encounter", campaign, campaign.encounters.get()),
        ("campaigns:list",),
        *(
            (f"campaigns:{name}", campaign)
            for name in ("party", "table", "journal", "rules", "people", "print", "bring", "delete")
        ),
        ("campaigns:character", campaign, brannoc),
        *(("campaigns:homebrew", campaign, part) for part in ("classes", "masteries", "progressions")),
        ("campaigns:shared_roster", Campaign.objects.get().roster_token),
        ("shared_sheet", stored(brannoc).character.share_token),
    )


def test_the_pages_of_items(phone_of, player):
    gear = (Item("Healing Supplies (Knight)"), Item("Repair Kit"), Item("Heater", wear=5))
    phone = phone_of(player.user)
    phone.opens("mastery:pack", player.makes(kit=Kit(gear=gear)))
    for there, back in (("Use Healing Supplies (Knight)", "Back to Pack"), ("Repair Heater", "Back to Pack")):
        phone.follows(there)
        phone.is_accessible()
        phone.follows(back)
    phone.follows("Add a magic or made-up item")
    phone.page.get_by_label("What is it?").select_option("Longsword")
    phone.page.get_by_label("Name", exact=True).fill("Emberfang")
    phone.page.get_by_label("Bonus 1 is on").select_option("attack")
    phone.page.get_by_label("Bonus 1 adds").fill("+2")
    phone.is_accessible()
    phone.taps("Add it")
    phone.sees("Longsword · +2 attack")
    player.submits("mastery:new_saved_item", name="Ruby")
    check(phone, ("mastery:saved_items",), ("mastery:new_saved_item",))


def test_a_level_of_masteries_fits_one_desktop_screen(phone_of, player):
    desktop = phone_of(player.user, viewport=DESKTOP)
    for made in (filled("Gray Elf", 9, kit=SWORD), choices("Fili"), complete("Paladin", 10), complete()):
        character = MasteryCharacterFactory(owner=player.user, choices=made, identity=HERO)
        desktop.opens("mastery:build", character, made.level)
        desktop.comes_to_rest()
        pool, dock = (desktop.page.locator(each).bounding_box() for each in ("#pool-weapon", "#dock"))
        assert pool["y"] + pool["height"] <= dock["y"], made.class_key  # All pools are equally tall.


def test_a_phone_shows_what_is_trained_on_the_first_screen(phone_of, player):
    phone = phone_of(player.user, viewport={"width": 390, "height": 844}, has_touch=True)
    for made in (filled("Gray Elf", 9, kit=SWORD), complete("Paladin", 10)):
        character = MasteryCharacterFactory(owner=player.user, choices=made, identity=HERO)
        for part in ("weapon", "spell", "skill"):
            phone.page.goto(f"{Visitor.url('mastery:build', [character, made.level])}?part={part}")
            expect(phone.page.locator(f"#rows-{part} > li").last).to_be_in_viewport(ratio=1)


def test_the_plan_has_no_second_scroller_on_a_desktop(phone_of, player, magus):
    desktop = phone_of(player.user, viewport=DESKTOP)
    desktop.opens("mastery:plan", magus)
    desktop.comes_to_rest()
    overflow = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert desktop.page.locator("#cells .scroller").evaluate(overflow) == [0, 0]
