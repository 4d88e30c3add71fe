"""Using, shooting and repairing items, and standing bonuses."""

import re

from characters.files import character_file
from characters.games.mastery.play.storage import play_of
from characters.models import Character, LoggedRoll
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.items.scrolls import Scroll
from tests.characters.games.mastery.test_item_pages import FIERY, carrying, kit_of, undo, url_for
from tests.scenario import dice
from tests.visitor import LIVE, stored, text_of


def test_a_supply_heals_and_counts_down_once_as_one_step(player, dice_show):
    hero = carrying(player, Item("Healing Supplies (Serf)", 2), play={"health_lost": 8})
    url = url_for(player, "use_item", hero)
    dice_show(1, 2, 1, 3)
    for _ in range(2):
        player.posts(url, {"way": "dress", "request_id": "same"}, LIVE)
    assert (stored(hero).character.play, kit_of(hero).gear[0].count) == ({"health_lost": 1}, 1)
    undo(player, hero)
    assert (stored(hero).character.play, kit_of(hero).gear[0].count) == ({"health_lost": 8}, 2)


def test_real_dice_can_waste_a_supply_and_an_impossible_total_uses_none(player):
    hero = carrying(player, Item("Healing Supplies (Peasant)", 2), play={"health_lost": 8})
    url = url_for(player, "use_item", hero)
    answer = player.posts(url, {"way": "dress", "total": ["4", "12"]}, LIVE)
    assert "comes to between 4 and 11, not 12" in text_of(answer)
    assert "Wasted" in text_of(player.posts(url, {"way": "dress", "total": ["3", ""]}, LIVE))
    assert (stored(hero).character.play, kit_of(hero).gear[0].count) == ({"health_lost": 8}, 1)
    player.posts(url, {"way": "dress", "total": ["4", "5"]}, LIVE)
    assert (stored(hero).character.play, kit_of(hero).gear) == ({"health_lost": 3}, ())


def test_a_healer_treats_another_of_the_party_and_cannot_poison_them(player, stranger, gm, campaign):
    healer = carrying(player, Item("Healing Supplies (Serf)"), Item("Yew (potency 1)"))
    hurt, outsider = (
        carrying(stranger, name="Tess", play={"health_lost": 8}),
        carrying(gm, play={"health_lost": 8}),
    )
    player.joins(campaign, "Oda", healer)
    stranger.joins(campaign, "Una", hurt)
    poisoning = player.posts(url_for(player, "use_item", healer, 1, on=hurt.slug), {"way": "swallow"}, LIVE)
    assert "cannot be used on another character" in text_of(poisoning)
    missed = player.posts(url_for(player, "use_item", healer, on=outsider.slug), {"way": "first aid"}, LIVE)
    assert "no longer in the party" in text_of(missed)
    player.posts(url_for(player, "use_item", healer, on=hurt.slug), {"way": "first aid"}, LIVE)
    assert (stored(hurt).character.play, len(kit_of(healer).gear)) == ({"health_lost": 7}, 1)
    undo(player, healer)
    assert (stored(hurt).character.play, len(kit_of(healer).gear)) == ({"health_lost": 8}, 2)


def test_with_closed_sheets_a_healers_page_is_the_same_whatever_ails_the_other(
    player, stranger, gm, campaign
):
    player.joins(campaign, "Oda", healer := carrying(player, Item("Healing Supplies (Peasant)", 2)))
    stranger.joins(campaign, "Una", other := carrying(stranger, name="Tess"))
    url = url_for(player, "use_item", healer, on=other.slug)
    when_well = text_of(player.client.get(url))
    ailments = [{"name": "Injured", "tier": 2}, {"name": "Tainted"}]
    Character.objects.filter(pk=other.pk).update(play={"conditions": ailments})
    assert text_of(player.client.get(url)) == when_well
    assert "Treat 1 tier of Infected" in when_well
    player.posts(url, {"way": "injuries:1", "total": ["4", ""]}, LIVE)
    assert play_of(stored(other)).tier_of("Injured") == 1
    gm.submits("campaigns:save_settings", campaign, open_sheets="on")
    offered = re.findall(r"Treat \d+ (?:Injur\w+|tiers? of \w+)", text_of(player.client.get(url)))
    assert offered == ["Treat 1 Injury", "Treat 1 tier of Tainted"]


def test_a_scroll_is_ruined_by_a_failed_trial_and_used_up_either_way(player):
    scroll = Item("Scroll of Mend", 2, enc=0, scroll=Scroll("Mend", 3, 0, ("1d6", "1d8"), True))
    hero = carrying(player, scroll, play={"health_lost": 8})
    url = url_for(player, "use_item", hero)
    assert "against DC 4" in text_of(player.client.get(url))
    player.posts(url, {"way": "try", "total": ["3", "5"]})
    assert stored(hero).character.play == {"health_lost": 8}
    player.posts(url, {"way": "try", "total": ["4", "5"]})
    assert (stored(hero).character.play, kit_of(hero).gear) == ({"health_lost": 3}, ())


def test_worn_and_spare_pieces_are_repaired_by_a_kit_or_by_an_amount(player, dice_show):
    gear = (Item("Repair Kit"), Item("Heater", 2, wear=18))
    hero = carrying(player, *gear, armor_name="Byrnie", play={"armor_wear": {"Byrnie": 36}})
    assert "durability 22 of 58" in text_of(player.opens("mastery:pack", hero))
    dice_show(2, 3)
    url = url_for(player, "repair_item", hero)
    player.posts(url, {"way": "kit"}, LIVE)
    assert stored(hero).character.play == {"armor_wear": {"Byrnie": 36 - 4 * 5}}
    assert "no Repair Kit" in text_of(player.posts(url, {"way": "kit"}, LIVE))
    player.posts(url_for(player, "repair_item", hero, 1), {"amount": "50"}, LIVE)
    assert kit_of(hero).gear == (Item("Heater", wear=18), Item("Heater"))


def test_a_meal_at_an_inn_needs_no_item(player):
    hero = carrying(player, Item("Meal, Good"), play={"health_lost": 8})
    player.posts(player.url("mastery:use_item", (hero,)) + "?thing=Meal, Good", {"way": "eat", "total": "7"})
    assert (stored(hero).character.play, kit_of(hero).gear) == ({"health_lost": 1}, (Item("Meal, Good"),))


def test_a_shot_from_the_sheet_counts_down_once_can_be_undone_and_is_never_blocked(player):
    bow = Weapon("Projectiles", "Heavy projectile", name="Selfbow")
    hero = carrying(player, Item("Leaf Head", 1, True), weapons=(bow,))
    assert "Cutting (Leaf Head ×1)" in text_of(player.opens("mastery:sheet", hero))
    for _ in range(2):
        player.taps("mastery:quick_roll", hero, what=f"attack:{bow.id}", request_id="same")
    assert (kit_of(hero).gear, hero.play_steps.count()) == ((), 1)
    answer = player.taps("mastery:quick_roll", hero, what=f"attack:{bow.id}")
    assert "There is no ammunition for the Selfbow." in text_of(answer)
    assert LoggedRoll.objects.count() == 2
    undo(player, hero)
    assert kit_of(hero).gear == (Item("Leaf Head", 1, True),)


def test_an_extra_die_is_rolled_after_the_attack_and_takes_real_dice(player):
    sword = Weapon(
        "Swords", "Versatile in one hand", name="Longsword", details=Details("Emberfang", bonuses=FIERY)
    )
    hero = carrying(player, weapons=(sword,))
    said = text_of(player.taps("mastery:quick_roll", hero, what=f"attack:{sword.id}", total=["6", "3"]))
    assert "6 damage" in said
    assert "3 Fire damage more, if the attack does damage" in said


def test_a_standing_bonus_can_be_limited_and_survives_a_file(player):
    hero = carrying(player)
    player.taps("mastery:add_bonus", hero, source="Bless", on="trial:Wisdom", amount="+2")
    player.taps("mastery:add_bonus", hero, source="enchant", on="die:Stone", amount="d6")
    assert "is a die" in text_of(player.taps("mastery:add_bonus", hero, on="die:Stone", amount="2"))
    state = stored(hero)
    assert [dice(state.in_play, f"attribute:{each}").endswith("+ 2") for each in ("Wisdom", "Agility")] == [
        True,
        False,
    ]
    assert play_of(state).bonuses[1].skips_armor
    copy = player.uploads(character_file.write(state, private=True) | {"id": "other"})
    assert (copy.pk != hero.pk, copy.play) == (True, state.character.play)


def test_enchant_costs_3_magan_once_and_is_turned_off_by_its_name(player):
    club = Weapon("Bludgeons", "Versatile in one hand", name="Club")
    magus = player.makes("Magus", 1, {1: "Fire"}, kit=Kit((club,)), pool_dice={"magan": (2, 3)})
    for _ in range(2):
        player.taps("mastery:enchant", magus, offer="Enchant:Fire:Club")
    assert play_of(stored(magus)).magan_spent == 3
    assert "Enchant: +d3 Fire" in text_of(player.opens("mastery:sheet", magus))
    player.taps("mastery:remove_bonus", magus, source="Enchant")
    assert play_of(stored(magus)).bonuses == ()


def test_a_repair_tells_only_what_it_gave_back(player):
    hero = carrying(player, play={"shield_wear": {"Heater": 6}}, shield_name="Heater")
    player.posts(
        url_for(player, "repair_item", hero), {"way": "amount", "amount": 99, "request_id": "a"}, LIVE
    )
    assert hero.play_steps.get().summary == "Repaired Heater by 6: durability 18 of 18."
