"""Each kind of page, held to `Phone.is_accessible`. The journeys check the states that only they reach."""

import pytest

from characters.core.fingerprint import fingerprint
from characters.core.looks import Identity
from characters.models import Campaign
from rules.mastery.choices import Goal
from rules.mastery.equipment.kit import Kit, Weapon
from tests.factories import CHARACTER_FACTORIES, MasteryCharacterFactory
from tests.scenario import FOE, choices, complete, filled, through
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
    check(phone, *((f"mastery:build?part={part}", magus, 6) for part in ("spell", "attributes", "summary")))
    check(phone_of(player.user, viewport=DESKTOP), ("mastery:build", magus, 3))


def test_a_mastery_characters_other_pages(phone, player, magus):
    player.submits("delete", player.makes())
    player.adds(magus, 7, "Lore")
    routes = ("sheet", "equipment", "class", "adjustments", "picks")
    check(
        phone,
        *((f"mastery:{route}", magus) for route in routes),
        ("mastery:improved", magus, 6),
        ("mastery:side_by_side?other_level=9", magus),
        ("mastery:confirm_plan", magus, 8),
        ("mastery:edit_adjustment", magus, fingerprint(stored(magus).choices.adjustments[0])),
        *(
            (route, magus)
            for route in ("story", "details", "house_rules", "sharing", "history", "delete", "as_text")
        ),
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
    gm.submits("campaigns:new_foe", campaign, name="Bog orc", **FOE)
    gm.submits("campaigns:ask_for_a_roll", campaign, trial="trial:Lore", difficulty=8, who=brannoc.slug)
    check(
        phone_of(gm.user),
        *((f"campaigns:{name}", campaign) for name in ("review", "end_session", "new_foe")),
        ("campaigns:list",),
        *(
            (f"campaigns:{name}", campaign)
            for name in ("party", "table", "rules", "people", "print", "bring", "delete")
        ),
        ("campaigns:character", campaign, brannoc),
        *(("campaigns:homebrew", campaign, part) for part in ("classes", "masteries", "progressions")),
        ("campaigns:shared_roster", Campaign.objects.get().roster_token),
        ("shared_sheet", stored(brannoc).character.share_token),
    )


@pytest.mark.parametrize(("viewport", "screens"), [(DESKTOP, 1.25), ({"width": 390, "height": 844}, 1.5)])
def test_a_level_fits(phone_of, player, viewport, screens):
    phone = phone_of(player.user, viewport=viewport, has_touch=viewport != DESKTOP)
    for made in (filled("Gray Elf", 9, kit=SWORD), choices("Fili"), complete("Paladin", 10)):
        character = MasteryCharacterFactory(owner=player.user, choices=made, identity=HERO)
        for part in ("weapon", "spell", "skill", "attributes", "picks", "summary")[
            : 1 if viewport == DESKTOP else None
        ]:
            phone.page.goto(f"{Visitor.url('mastery:build', [character, made.level])}?part={part}")
            height = phone.page.evaluate(
                "document.fonts.ready.then(() => document.documentElement.scrollHeight)"
            )
            assert height <= screens * viewport["height"], (made.class_key, part)


def test_the_plan_has_no_second_scroller_on_a_desktop(phone_of, player, magus):
    desktop = phone_of(player.user, viewport=DESKTOP)
    desktop.opens("mastery:plan", magus)
    overflow = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert desktop.page.locator("#cells .scroller").evaluate(overflow) == [0, 0]
