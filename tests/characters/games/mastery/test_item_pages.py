"""Making and changing items, and a library's items."""

from urllib.parse import urlencode

import pytest

from characters.core import library, limits
from characters.games.mastery.items.library import library_items
from characters.games.mastery.play.storage import play_of
from characters.models import Character, SavedItem
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.items.scrolls import Scroll
from rules.mastery.picks.catalog import OwnAbility
from rules.mastery.trade.holdings import holdings
from tests.visitor import LIVE, stored, text_of

FIERY = (ItemBonus("attack", 2), ItemBonus("attack", die="1d4", type="Fire"))
EMBERFANG = {
    "kind": "Longsword",
    "name": "Emberfang",
    "on_0": "attack",
    "by_0": "+2",
    "on_1": "die:Fire",
    "by_1": "d4",
}


def carrying(visitor, *gear, play=None, name="Brannoc", **kit):
    """A Fighter with 9 health, and a d3 for Intelligence."""
    tiers = {"Endurance": 3, "Intelligence": 2}
    made = visitor.makes(
        name=name, attributes=tiers, pool_dice={"health": (2, 3, 4)}, kit=Kit(gear=gear, **kit)
    )
    Character.objects.filter(pk=made.pk).update(play=play or {})
    return made


def kit_of(character):
    return stored(character).choices.kit


def url_for(visitor, route, character, number=0, **query):
    state = stored(character)
    thing = list(holdings(state.choices.kit, play_of(state)))[number].id
    return f"{visitor.url(f'mastery:{route}', (character,))}?{urlencode({'thing': thing, **query})}"


def undo(visitor, character):
    visitor.taps("mastery:undo_pack", character, change=character.play_steps.latest("pk").pk)


def test_a_magic_sword_is_made_once_and_changed_with_its_pin_and_undone(player):
    hero = carrying(player)
    for _ in range(2):
        page = player.taps("mastery:new_item", hero, request_id="same", **EMBERFANG)
    assert "Longsword · +2 attack · +d4 Fire" in text_of(page)
    (sword,) = kit_of(hero).weapons
    assert (sword.count, sword.details) == (1, Details("Emberfang", bonuses=FIERY))
    player.taps("mastery:set_pin", hero, pin=f"attack:{sword.id}")
    url = url_for(player, "edit_item", hero)
    for _ in range(2):
        page = player.posts(url, EMBERFANG | {"by_0": "3", "on_1": "", "request_id": "edit"}, LIVE)
    assert "no longer there" not in text_of(page)
    (changed,) = kit_of(hero).weapons
    assert changed.details.bonuses == (ItemBonus("attack", 3),)
    assert play_of(stored(hero)).pinned == (f"attack:{changed.id}",)
    undo(player, hero)
    assert kit_of(hero).weapons == (sword,)
    assert "no longer there" in text_of(
        player.client.get(url_for(player, "edit_item", hero) + "x", follow=True)
    )


def test_a_weapon_that_is_changed_to_be_like_another_is_still_one_more(player):
    plain = Weapon("Bludgeons", "Two-handed", name="Maul")
    hero = carrying(
        player, weapons=(plain, Weapon("Bludgeons", "Two-handed", name="Maul", details=Details("Bess")))
    )
    player.posts(url_for(player, "edit_item", hero, 1), {"name": ""})
    assert len({each.id for each in kit_of(hero).weapons}) == 2


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        (
            {"name": "Ruby", "value": "2 gs", "count": "3"},
            Item("Ruby", 3, enc=0, details=Details(value=1920)),
        ),
        ({"name": "torch", "line": "Green."}, Item("Torch", details=Details(line="Green."))),
        (
            {"kind": "scroll", "name": "Mend", "magan": "3", "dice": "d6 + d8", "heals": "on"},
            Item("Scroll of Mend", enc=0, scroll=Scroll("Mend", 3, 0, ("1d6", "1d8"), True)),
        ),
    ],
)
def test_the_form_makes_gear_and_scrolls(player, typed, made):
    hero = carrying(player)
    player.taps("mastery:new_item", hero, **typed)
    assert kit_of(hero).gear == (made,)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"line": "Shiny"}, "Give it a name"),
        ({"name": "Ring", "on_0": "speed", "by_0": ""}, "Enter a whole number from −999 to 999"),
        ({"name": "Ring", "on_0": "speed", "by_0": "dominance"}, "Dominance changes dice"),
        ({"name": "Ring", "on_0": "attack", "by_0": "d4"}, "choose extra damage"),
        ({"name": "Ring", "on_0": "die:Sea", "by_0": "2"}, "Extra damage is a die"),
        ({"name": "Ring", "value": "lots"}, "is not an amount"),
    ],
)
def test_a_mistake_in_the_form_is_explained_and_adds_nothing(player, typed, message):
    hero = carrying(player)
    answer = player.taps("mastery:new_item", hero, **typed)
    assert (answer.status_code, kit_of(hero).gear) == (422, ())
    assert message in text_of(answer)


def test_an_own_ability_takes_bonuses_and_keeps_them_with_a_new_note(player):
    hero = player.makes(own_abilities=(OwnAbility("Fleet"),))
    player.posts(
        player.url("mastery:ability_bonuses", (hero,)) + "?name=Fleet", {"on_0": "speed", "by_0": "1"}
    )
    player.taps("mastery:add_own_ability", hero, name="Fleet", note="Runs")
    assert stored(hero).choices.own_abilities == (OwnAbility("Fleet", "Runs", (ItemBonus("speed", 1),)),)


def test_pack_warns_when_more_is_packed_than_the_containers_hold(player):
    hero = carrying(player, Item("Sack, Small"), Item("Crowbar", 3, True))
    assert "You have packed 3, and your containers hold only 2." in text_of(
        player.opens("mastery:pack", hero)
    )


def test_the_review_lists_items_with_bonuses(player, gm, campaign):
    hero = carrying(player, Item("Idol", 1, True, 1, Details(bonuses=(ItemBonus("health", 50),))))
    player.joins(campaign, "Oda", hero)
    page = text_of(gm.opens("campaigns:character", campaign, hero))
    assert "Items and abilities with bonuses Idol: +50 maximum health (when unpacked)" in page


def test_a_library_keeps_items_for_its_owner_alone(gm, stranger, monkeypatch):
    for _ in range(2):
        gm.submits("mastery:new_saved_item", **EMBERFANG)
    (slug,) = library_items(gm.user)
    for route in ("mastery:edit_saved_item", "mastery:remove_saved_item"):
        assert "Emberfang" not in text_of(stranger.submits(route, slug, name="Mine"))
    gm.submits("mastery:edit_saved_item", slug, **EMBERFANG | {"line": "Warm."})
    assert library_items(gm.user)[slug].details == Details("Emberfang", "Warm.", FIERY)
    monkeypatch.setattr(limits, "ON_A_SHELF", 1)
    assert "at most 1 items" in text_of(gm.submits("mastery:new_saved_item", name="Ruby"))
    gm.submits("mastery:remove_saved_item", slug)
    assert not SavedItem.objects.exists()


def test_a_librarys_items_are_in_the_download_and_merge_with_a_guests(gm, stranger):
    gm.submits("mastery:new_saved_item", **EMBERFANG)
    gm.submits("mastery:new_saved_item", kind="scroll", name="Spark", dc="5", dice="d4")
    download = gm.opens("download_all").content
    for _ in range(2):
        stranger.sends(all_zip=download)
    assert list(library_items(stranger.user).values()) == list(library_items(gm.user).values())
    library.move_to_new_owner(stranger.user, gm.user)
    assert library.contents(gm.user) == "4 items"
