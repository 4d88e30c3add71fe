"""Coins and prices, with the game's values: 4 cf to the penny, and 240 sp to the sovereign."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.play.state import Play
from rules.mastery.quick.build import build
from rules.mastery.trade import holdings, money, shop
from rules.mastery.trade.wealth import after_outfitting, wealth_of
from rules.problem import Refused

FARTHINGS = {"cf": 1, "sh": 2, "sp": 4, "ep": 8, "sg": 16, "st": 24, "ss": 48, "sf": 96, "sc": 240}
FARTHINGS |= {"gn": 320, "gm": 640, "gs": 960}
purses = st.dictionaries(st.sampled_from(list(FARTHINGS)), st.integers(1, 40))


def worth(purse):
    return sum(FARTHINGS[code] * held for code, held in purse.items())


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("3 gs 4 sp", {"gs": 3, "sp": 4}),
        ("1,200", {"sp": 1200}),
        ("3gs, 4 pennies", {"gs": 3, "sp": 4}),
        ("3gs,4sp", {"gs": 3, "sp": 4}),
        ("2 Gold Nobles and 1 shilling.", {"gn": 2, "ss": 1}),
        ("1 electrum penny + 1 PENNY", {"ep": 1, "sp": 1}),
        ("1,234.75 sp", {"sp": 1234, "cf": 3}),
        ("1.5 gs", {"gs": 1, "ss": 10}),
        ("0", {}),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, coins):
    assert money.parse(typed) == coins


@pytest.mark.parametrize(
    "typed", ["", "-5", "lots", "3 gp", "1,20", "1.200", "0.1", "3 4 sp", "1 200", "9" * 30, "1e5"]
)
def test_an_amount_that_could_mean_two_things_or_nothing_is_refused(typed):
    with pytest.raises(Refused):
        money.parse(typed)


@pytest.mark.parametrize(
    ("purse", "pennies", "left"),
    [
        ({"gs": 3}, 2, {"gs": 2, "ss": 19, "sp": 10}),
        ({"gs": 1, "sp": 5}, 2, {"gs": 1, "sp": 3}),
        ({"ss": 1, "cf": 3}, 2, {"sp": 10, "cf": 3}),
        ({"gn": 1, "sc": 1}, 140, {}),
    ],
)
def test_the_smallest_coins_pay_and_the_change_is_in_the_common_ones(purse, pennies, left):
    assert money.paid(purse, 4 * pennies) == left


@given(purses, st.integers(0, 40_000))
def test_paying_takes_exactly_the_price_or_nothing(purse, price):
    if price > worth(purse):
        with pytest.raises(Refused, match="There is only"):
            money.paid(purse, price)
    else:
        left = money.paid(purse, price)
        assert (worth(left), min(left.values(), default=1) > 0) == (worth(purse) - price, True)


@given(purses, st.integers(1, 9))
def test_a_split_is_even_and_leaves_less_than_a_farthing_each(purse, among):
    share, remainder = money.split(purse, among)
    assert (worth(share), worth(remainder)) == divmod(worth(purse), among)


@given(st.integers(0, 10**9))
def test_a_printed_price_can_be_typed(farthings):
    assert worth(money.parse(money.in_pennies(farthings))) == farthings


@pytest.mark.parametrize(
    ("classes", "formula", "fixed"),
    [
        ("Avenger,Bahador,Paladin", "2d6 × 100 + 450", 1150),
        ("Dwarf,Fighter,Knight", "2d6 × 100 + 400", 1100),
        ("Cleric,Gnome", "2d6 × 50 + 200", 550),
        ("Cursed,Druid,Fili,Gray Elf,Halfling,Magus,Orc,Ranger,Sylvan Elf,Thief", "2d6 × 50 + 50", 400),
    ],
)
def test_starting_wealth_is_the_games_and_a_quick_build_keeps_within_it(classes, formula, fixed):
    for name in classes.split(","):
        assert (wealth_of(name).formula, wealth_of(name).fixed) == (formula, fixed)
        built = build(bundled_rulebook(), Choices(name), "seed").choices
        play, _ = after_outfitting(Play(), Choices(name), built)
        assert 0 <= 4 * fixed - worth(play.purse) - holdings.worth_of(built.kit) < 1, name


def test_used_gear_sells_for_half_treasure_for_its_value_and_broken_armor_for_a_twentieth():
    byrnie = Item("Byrnie", details=Details(value=4000))
    durability = byrnie.listed.durability
    entries = [byrnie, *(replace(byrnie, wear=lost) for lost in (durability // 2, durability))]
    entries += [Item("Ruby", 2, details=Details(value=500)), Item("Torch"), Item("Odd idol")]
    assert [shop.selling_price(each) for each in entries] == [2000, 1000, 200, 1000, 1, 0]


def test_nothing_sells_for_more_than_it_cost_when_it_is_sold_one_at_a_time():
    for ware in shop.wares().values():
        bought = shop.entries_of(ware.listed) if ware.listed else []
        fetched = sum(shop.selling_price(replace(each, count=1)) * each.count for each in bought)
        assert fetched <= ware.farthings, ware.name


def test_listing_a_pack_does_not_compare_each_weapon_with_all_the_others(monkeypatch):
    looked_up = []
    monkeypatch.setattr(Weapon, "listed", property(looked_up.append))
    kit = Kit(tuple(Weapon("Swords", "Two-handed", name=f"Blade {number}") for number in range(100)))
    assert len(list(holdings.holdings(kit, Play()))) == 100
    assert len(looked_up) <= 300


def test_a_weapon_in_two_grips_is_one_weapon():
    grips = ("Versatile in one hand", "Versatile in two hands")
    kit = Kit(tuple(Weapon("Swords", grip, name="Longsword") for grip in grips))
    [held] = holdings.holdings(kit, Play())
    left, _, sword = holdings.without(kit, Play(), held, None)
    assert (left, sword.count) == (Kit(), 1)


def test_the_shop_has_kits_and_animals_and_puts_the_plain_match_first():
    prices = {name: shop.wares()[name].farthings / 4 for name in ("Adventurer's Pack", "Ox", "Riding Horse")}
    assert prices == {"Adventurer's Pack": 38, "Ox": 144, "Riding Horse": 1440}
    assert shop.found("rope")[0].name.startswith("Rope")


def test_the_shop_finds_names_first_and_no_word_by_a_part_of_its_stem():
    def found(search):
        return [each.name for each in shop.found(search)]

    assert not {"Caltrops", "Snowdrop"} & {name.partition(" (")[0] for name in found("rope")}
    assert "Climber's Kit" in found("rope")[1:]
    assert found("ox")[0] == "Ox"
    assert found("pi").index("Piton") < found("pi").index("Rapier")
    assert "Selfbow" in found("bows")
