"""The purse, the shop and their undo, through their pages."""

import json
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from characters.core import limits
from characters.core.choices.operations import Change, apply_to
from characters.core.seating import own_homebrew
from characters.games.mastery.play.storage import play_of
from characters.models import Character
from rules.mastery.equipment.catalog import ARMOR
from rules.mastery.equipment.kit import Item, Kit, Weapon
from rules.mastery.trade.holdings import worth_of
from tests.visitor import hidden, stored, text_of

ROPE = "Rope, Hemp (50 ft.)"
LONGSWORD = {"weapon_type": "Swords", "grip": "Versatile in one hand", "name": "Longsword"}


def purse(character):
    return play_of(stored(character)).purse


def pennies(character):
    farthings = {"cf": 1, "sp": 4, "ss": 48, "gs": 960}
    return sum(farthings[code] * held for code, held in purse(character).items()) / 4


def gear(character):
    return {each.name: each.count for each in stored(character).choices.kit.gear}


def gains(player, character, amount):
    return player.taps("mastery:change_purse", character, how="gain", amount=amount)


def undoes(player, character, words=""):
    step = character.play_steps.filter(summary__contains=words, undone=False).latest("pk")
    return text_of(player.taps("mastery:undo_pack", character, change=step.pk))


def test_starting_wealth_is_taken_or_rolled_once(player, dice_show):
    taker, roller = player.makes(), player.makes()
    dice_show(6, 5)
    for character, how in ((taker, "take"), (roller, "roll")):
        player.taps("mastery:take_wealth", character, how=how)
        assert "taken already" in text_of(player.taps("mastery:take_wealth", character, how="take"))
    assert (pennies(taker), pennies(roller)) == (1100, 11 * 100 + 400)
    copy = player.uploads(json.loads(player.opens("download", roller).content))
    assert "taken already" in text_of(player.taps("mastery:take_wealth", copy, how="take"))


def test_three_gold_coins_buy_a_torch_with_change_and_the_purse_never_goes_below_nothing(player):
    gains(player, fighter := player.makes(), "3 gs")
    for _ in range(2):
        player.taps("mastery:buy", fighter, ware="Torch", how="buy", request_id="same")
    assert (purse(fighter), gear(fighter)) == ({"gs": 2, "ss": 19, "sp": 11, "cf": 2}, {"Torch": 1})
    refusal = player.taps("mastery:change_purse", fighter, how="pay", amount="3 gs")
    assert (refusal.status_code, "There is only 719.5 sp" in text_of(refusal)) == (422, True)
    assert "No coin is called “gp”" in text_of(gains(player, fighter, "3 gp"))
    assert "You cannot afford that" in text_of(
        player.is_asked("mastery:buy", fighter, ware="Destrier", how="buy")
    )
    undoes(player, fighter)
    assert (purse(fighter), gear(fighter)) == ({"gs": 3}, {})


def test_a_kit_comes_as_its_parts_and_an_animal_as_a_companion(player):
    gains(player, fighter := player.makes(), "200")
    for ware in ("Climber's Kit", "Ox"):
        player.taps("mastery:buy", fighter, ware=ware, how="buy")
    assert gear(fighter) == {"Grappling Hook": 1, "Piton": 10, "Hammer": 1, ROPE: 1}
    assert ([each.called for each in play_of(stored(fighter)).companions], pennies(fighter)) == (["Ox"], 30)


def test_a_sale_is_at_the_suggested_price_or_at_the_typed_one(player):
    fighter = player.makes()
    player.taps("mastery:buy", fighter, ware="Torch", how="take", count=12)
    sale = {"thing": "carried:Torch", "count": 4}
    assert 'value="3 sp"' in player.opens("mastery:pack", fighter).text
    player.taps("mastery:sell", fighter, price="3 sp", **sale)
    player.taps("mastery:sell", fighter, price="1 ss", **sale)
    assert "only 4 of Torch" in text_of(player.taps("mastery:sell", fighter, thing="carried:Torch", count=5))
    assert (pennies(fighter), gear(fighter)) == (13, {"Torch": 4})


def animals(character):
    return {each.called: each.id for each in play_of(stored(character)).companions}


def test_an_animal_is_sold_once_at_half_its_price_or_the_typed_one_and_undone_whole(player):
    gains(player, fighter := player.makes(), "288")
    player.taps("mastery:buy", fighter, ware="Ox", how="buy", count=2)  # An ox costs 144 sp.
    bought = stored(fighter).character.play
    first, second = animals(fighter).values()
    assert 'value="72 sp"' in player.opens("mastery:pack", fighter).text
    player.taps("mastery:sell_animal", fighter, companion=first, price="72 sp")
    assert "no longer with" in text_of(player.taps("mastery:sell_animal", fighter, companion=first))
    player.taps("mastery:sell_animal", fighter, companion=second, price="1 gs")
    assert (pennies(fighter), animals(fighter)) == (72 + 240, {})
    for words in ("for 240 sp", "for 72 sp"):
        undoes(player, fighter, words)
    assert stored(fighter).character.play == bought


def test_the_companions_page_shows_the_purse_and_offers_to_undo_a_purchase(player):
    gains(player, fighter := player.makes(), "200")
    player.taps("mastery:buy", fighter, ware="Ox", how="buy")
    page = player.opens("mastery:companions", fighter)
    assert "which holds 56 sp" in text_of(page)
    assert 'aria-label="Undo: Bought Ox for 144 sp."' in page.text


def test_a_companion_that_is_no_animal_cannot_be_sold(player):
    druid = player.makes("Druid")
    for creature in ("", "ogre"):
        player.submits("mastery:add_companion", druid, creature=creature)
    for each in animals(druid).values():
        assert "not an animal" in text_of(
            player.taps("mastery:sell_animal", druid, companion=each, price="9")
        )
    assert (len(animals(druid)), purse(druid)) == (2, {})


def test_build_pays_from_the_starting_wealth_and_takes_back_only_what_was_paid_for(player):
    thief = player.makes("Thief")
    player.taps("mastery:add_weapon", thief, **LONGSWORD)
    after_the_sword = pennies(thief)
    assert 0 < after_the_sword < 400
    player.taps(
        "mastery:add_grip",
        thief,
        weapon="Versatile in one hand:Swords:Longsword",
        grip="Versatile in two hands",
    )
    player.taps("mastery:wear", thief, name="Full Plate")  # It is too dear, so it is taken without paying.
    player.taps("mastery:wear", thief, name="")
    player.taps("mastery:remove_weapon", thief, weapon="Versatile in one hand:Swords:Longsword")
    assert (pennies(thief), gear(thief)) == (after_the_sword, {"Full Plate": 1})
    player.taps("mastery:remove_weapon", thief, weapon="Versatile in two hands:Swords:Longsword")
    assert (pennies(thief), stored(thief).choices.kit.weapons) == (400, ())


def test_trying_one_armor_after_another_in_build_costs_nothing(player):
    fighter = player.makes()
    for name in (
        "Byrnie",
        cheapest := min(ARMOR, key=lambda name: ARMOR[name].farthings),
        "Byrnie",
        cheapest,
        "",
    ):
        player.taps("mastery:wear", fighter, name=name)
    assert (pennies(fighter), gear(fighter)) == (1100, {})


def test_the_history_undoes_the_build_past_a_purchase_and_leaves_the_purchase(player):
    fighter = player.makes()
    first = fighter.cursor_id
    player.adds(fighter, 1, "Swords")
    player.taps("mastery:buy", fighter, ware="Torch", how="buy")
    player.adds(fighter, 1, "Axes")
    seen = []
    for route in ("undo", "undo", "redo", "redo"):
        player.taps(route, fighter)
        seen.append(len(stored(fighter).choices.ledger))
    player.submits("restore", fighter, first)
    assert (seen, stored(fighter).choices.ledger) == ([1, 0, 1, 2], frozenset())
    assert (gear(fighter), pennies(fighter)) == ({"Torch": 1}, 1099.5)


def test_a_quick_build_keeps_what_it_did_not_spend_and_its_purchase_can_be_undone(player):
    player.posts(player.url("mastery:quick_build", ()) + "?class=Fighter", {"level": 1})
    fighter = Character.objects.get()
    kit, left = stored(fighter).choices.kit, pennies(fighter)
    assert 0 <= left < 1100
    assert "Equipment and coins stay" in text_of(player.taps("undo", fighter))
    assert (stored(fighter).choices.ledger, stored(fighter).choices.kit.weapons, pennies(fighter)) == (
        frozenset(),
        kit.weapons,
        left,
    )
    undoes(player, fighter, "bought equipment")
    assert (stored(fighter).choices.kit.weapons, purse(fighter)) == ((), {})


def test_a_step_that_took_up_a_weapon_in_an_earlier_release_is_passed_without_making_another(player):
    fighter = player.makes()
    armed = replace(
        stored(fighter).choices, kit=Kit((Weapon("Swords", "Versatile in one hand", name="Longsword"),))
    )
    apply_to(stored(fighter), player.user, lambda _: Change(armed, "Took up Longsword"))
    step = stored(fighter).character.cursor_id
    player.taps("mastery:sell", fighter, thing=armed.kit.weapons[0].id)
    for route in ("undo", "redo"):
        assert "Took up Longsword" in text_of(player.taps(route, fighter))
    player.submits("restore", fighter, step)
    assert (stored(fighter).choices.kit, pennies(fighter)) == (Kit(), 30)


def removes_its_weapon(player, character):
    player.taps("mastery:remove_weapon", character, weapon=stored(character).choices.kit.weapons[0].id)


@pytest.mark.parametrize(("how", "refund"), [("take", 0), ("buy", 60)])
def test_renaming_a_weapon_or_raising_its_value_is_no_purchase(player, how, refund):
    gains(player, fighter := player.makes(), "100")
    player.taps("mastery:buy", fighter, ware="Longsword", how=how)
    before = pennies(fighter)
    for name in ("Bess", "Old Bess"):
        query = urlencode({"thing": stored(fighter).choices.kit.weapons[0].id})
        player.posts(f"{player.url('mastery:edit_item', (fighter,))}?{query}", {"name": name, "value": "900"})
    removes_its_weapon(player, fighter)
    assert (stored(fighter).choices.kit.weapons, pennies(fighter)) == ((), before + refund)


def test_a_first_purchase_is_returned_for_its_price_after_a_change_of_class(player):
    player.taps("mastery:add_weapon", fighter := player.makes(), **LONGSWORD)
    apply_to(
        stored(fighter), player.user, lambda now: Change(replace(now.choices, class_key="Thief"), "Thief")
    )
    removes_its_weapon(player, fighter)
    assert pennies(fighter) == 1100


def spends_the_rest(player, character):
    seen = hidden(player.opens("mastery:spend_the_rest", character), "seen")
    player.submits("mastery:spend_the_rest", character, seen=seen)


def test_spending_the_rest_gives_no_starting_wealth_to_a_character_that_has_coins(player):
    """A character from an earlier release has never been marked as having taken it."""
    gains(player, fighter := player.makes(level=5), "200")
    spends_the_rest(player, fighter)
    kit = stored(fighter).choices.kit
    assert kit.weapons
    assert pennies(fighter) < 200
    assert pennies(fighter) + worth_of(kit) / 4 <= 200 + worth_of(Kit(kit.weapons[:1])) / 4


def test_armor_that_spending_the_rest_packs_away_keeps_its_wear(player):
    magus = player.makes("Magus", kit=Kit(armor_name="Full Plate"))
    Character.objects.filter(pk=magus.pk).update(play={"armor_wear": {"Full Plate": 30}})
    spends_the_rest(player, magus)
    assert Item("Full Plate", packed=True, wear=30) in stored(magus).choices.kit.gear
    assert play_of(stored(magus)).armor_wear == {}


@pytest.mark.parametrize(
    ("limit", "ware", "other"), [("GEAR", "Torch", "Chalk"), ("COMPANIONS", "Ox", "Riding Horse")]
)
def test_an_undo_cannot_pass_a_limit_which_the_characters_file_must_keep(
    player, monkeypatch, limit, ware, other
):
    monkeypatch.setattr(limits, limit, 1)
    player.taps("mastery:buy", fighter := player.makes(), ware=ware, how="take")
    if companions := play_of(stored(fighter)).companions:
        player.taps("mastery:remove_companion", fighter, companions[0].id)
    else:
        player.taps("mastery:drop", fighter, thing=f"carried:{ware}")
    player.taps("mastery:buy", fighter, ware=other, how="take")
    assert "Nothing was undone. There is room for at most 1 " in undoes(player, fighter, ware)
    undoes(player, fighter, other)
    assert "Undone" in undoes(player, fighter, ware)


def test_undoing_the_purchase_of_damaged_armor_takes_the_hit_with_it(player):
    gains(player, fighter := player.makes(), "5 gs")
    player.taps("mastery:buy", fighter, ware="Aketon", how="buy")
    player.taps("mastery:take_hit", fighter, to_armor=3, to_health=0)
    assert play_of(stored(fighter)).armor_wear == {"Aketon": 3}
    bought = fighter.play_steps.get(summary__contains="Bought")
    assert "Undo the later changes too?" in text_of(
        player.is_asked("mastery:undo_pack", fighter, change=bought.pk)
    )
    undoes(player, fighter, "Bought")
    assert (play_of(stored(fighter)).armor_wear, pennies(fighter)) == ({}, 1200)


def test_weapons_follow_a_switch_to_the_campaigns_homebrew_through_undo_redo_and_restore(
    gm, campaign, player
):
    whips = {"name": "Whips", "kind": "weapon_type"}
    first = gm.starts_campaign()
    own, theirs = (gm.adds_homebrew(each, "masteries", **whips) for each in (first, campaign))
    player.joins(first, "Oda", fighter := player.makes(levels={1: "Swords"}))
    player.adds(fighter, 1, own)
    player.taps("mastery:add_weapon", fighter, weapon_type=own, grip="Versatile in one hand")
    player.submits("campaigns:leave", first)
    player.joins(campaign, "Oda", fighter)
    before = stored(fighter)
    player.taps("settle_clash", fighter, use=own_homebrew.holdings(before)[0].id)
    player.taps("mastery:buy", fighter, ware="Torch", how="take")
    seen = []
    for route in ("undo", "redo"):
        player.taps(route, fighter)
        seen.append([each.type for each in stored(fighter).choices.kit.weapons])
    player.submits("restore", fighter, before.character.cursor.step.pk)
    assert seen == [[own], [theirs]]
    assert (stored(fighter).choices.kit.weapons, gear(fighter)) == (before.choices.kit.weapons, {"Torch": 1})
