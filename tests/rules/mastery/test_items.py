"""Items' bonuses, ammunition, containers and lines."""

from dataclasses import replace

import pytest

from rules.mastery.all_actions import action_named
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defenses
from rules.mastery.combat.hits import resolve as hit
from rules.mastery.combat.strikes import Blow
from rules.mastery.dice.roll import resolve
from rules.mastery.equipment.catalog import CATALOG, CONCOCTIONS, ITEMS, KITS, WEAPONS
from rules.mastery.equipment.defense import form_resistances, resistances
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.items import ammunition, containers, enchanting, using
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.items.catalog import SUBSTANCES
from rules.mastery.items.entries import price_of_one, put_on, taken_off
from rules.mastery.items.lines import line_of
from rules.mastery.items.scrolls import Scroll
from rules.mastery.picks.catalog import OwnAbility
from rules.mastery.play import fights
from rules.mastery.play.conditions import in_play
from rules.mastery.play.state import Active, Dose, Play, StandingBonus
from rules.mastery.trade import shop
from rules.mastery.vitals.figures import health, magan, speed
from tests.scenario import play


def weapon(name, *bonuses, label="", grip=0, **rest):
    listed = WEAPONS[name]
    return Weapon(listed.type, listed.grips[grip], name=name, details=Details(label, "", bonuses), **rest)


def ring(*bonuses, name="Ring", **rest):
    return Item(name, enc=0, details=Details(bonuses=bonuses), **rest)


def fighter(*weapons, gear=(), **kit):
    """Every attribute is at tier 2, so it has a d3 for each, and a speed of 5."""
    tiers = dict.fromkeys(["Strength", "Physique", "Agility", "Endurance", "Intelligence"], 2)
    return play("Fighter", attributes=tiers, pool_dice={"health": (2, 3)}, kit=Kit(weapons, gear=gear, **kit))


def attack(evaluation, number=0):
    return action_named(evaluation, 1, f"attack:{evaluation.choices.kit.weapons[number].id}")


def bonus_of(action):
    return resolve(action.roll).bonus


EMBERFANG = weapon(
    "Longsword", ItemBonus("attack", 2), ItemBonus("attack", 0, "1d4", "Fire"), label="Emberfang"
)


def test_a_weapons_bonus_is_its_own_and_gears_is_every_weapons():
    armed = fighter(EMBERFANG, weapon("Club"), gear=(ring(ItemBonus("attack", 1), ItemBonus("dc", 2)),))
    assert [bonus_of(attack(armed, each)) for each in (0, 1)] == [3, 1]
    assert attack(armed, 1).dc == 1 + 2 + 2  # Unskilled, tier 2, and the ring.
    assert attack(armed).why == ("Emberfang: +2 attack, +d4 Fire", "Ring: +1 attack, +2 DC")


def test_bonuses_add_up_even_from_things_of_one_name():
    gear = (ring(ItemBonus("attack", 1), ItemBonus("attack", 1)), ring(ItemBonus("attack", 3)))
    assert bonus_of(attack(fighter(weapon("Labrys", ItemBonus("attack", -1)), gear=gear))) == 2 - 1 + 5


def test_an_entry_counts_once_whatever_its_count_and_grips_and_packed_gear_not_at_all():
    quick = ItemBonus("speed", 1)
    grips = (weapon("Longsword", quick, count=2), weapon("Longsword", quick, grip=1))
    gear = (ring(quick, count=5), ring(quick, name="Boots", packed=True))
    assert speed(fighter(*grips, gear=gear), 1) == 5 + 1 + 1


def test_speed_stops_at_0_and_health_at_1_and_a_non_caster_has_no_magan():
    cursed = fighter(gear=(ring(ItemBonus("speed", -99), ItemBonus("health", -99), ItemBonus("magan", 4)),))
    assert (speed(cursed, 1), health(cursed, 1).value, magan(cursed, 1).value) == (0, 1, 0)


def test_a_dc_bonus_reaches_spells_but_not_skills_and_a_trials_bonus_not_damage():
    bonuses = (ItemBonus("dc", 2), ItemBonus("magan", 3), ItemBonus("trial:Fire", 1))
    plain, helped = (
        play("Magus", 1, {1: "Fire, Lore"}, pool_dice={"magan": (1, 1)}, own_abilities=own)
        for own in ((), (OwnAbility("Gifted", "", bonuses),))
    )

    def gain(action_id, figure):
        return figure(action_named(helped, 1, action_id)) - figure(action_named(plain, 1, action_id))

    assert [gain(each, lambda action: action.dc) for each in ("spell:Fire", "trial:Lore")] == [2, 0]
    assert [gain(each, bonus_of) for each in ("miscast:Fire", "spell:Fire")] == [1, 0]
    assert magan(helped, 1).so_far - magan(plain, 1).so_far == 3


def test_a_trials_bonus_is_only_on_that_mastery_or_attribute():
    sneak = fighter(
        gear=(ring(ItemBonus("trial:Stealth", 2), ItemBonus("trial:Physique", modifier="dominance")),)
    )
    dice = {
        each: str(resolve(action_named(sneak, 1, each).roll))
        for each in ("trial:Stealth", "trial:Athletics", "attribute:Physique", "attribute:Strength")
    }
    assert list(dice.values()) == ["d3 + d2 + 2", "d3 + d2", "d4 + d4", "d3 + d3"]


def test_resistance_outlasts_broken_armor_and_has_its_items_name_in_a_defense():
    details = Details("Mere Mail", bonuses=(ItemBonus("resistance", 2), ItemBonus("resistance:Fire", 3)))
    gear = (ring(ItemBonus("resistance:Cutting", 1), ItemBonus("defense", modifier="superiority")),)
    knight = fighter(weapon("Club"), gear=gear, armor_name="King's Mail", armor_details=details)
    assert list(resistances(knight, 1).values()) == [23, 9, 12, 12, 16]
    broken = Combatant(knight, Play(armor_wear={"King's Mail": 80}))
    assert list(resistances(broken.now, 1).values()) == [3, 2, 2, 2, 2]
    assert {name: value for name, value in form_resistances(broken.now, 1).items() if value} == {"Fire": 3}
    action = defenses(broken, Blow(9, "Cutting"))[0].action
    assert [each[:2] for each in action.roll.bonuses][:2] == [(2, "Mere Mail"), (1, "Ring")]
    assert action.why == ("Ring: Superiority on defense",)


def test_without_armor_a_defense_asks_the_type_only_when_that_matters():
    even, uneven = (fighter(gear=(ring(ItemBonus(on, 2)),)) for on in ("resistance", "resistance:Crushing"))
    assert bonus_of(action_named(even, 1, "defense")) == 2
    assert action_named(uneven, 1, "defense").needs_damage_type
    assert [bonus_of(action_named(uneven, 1, f"defense:{each}")) for each in ("Crushing", "Cutting")] == [
        2,
        0,
    ]


def test_a_spare_gives_nothing_until_it_is_put_on_and_keeps_its_wear():
    spare = Item("Heater", details=Details("Aegis of Ys", bonuses=(ItemBonus("defense", 1),)), wear=5)
    assert bonus_of(action_named(fighter(gear=(spare,)), 1, "defense")) == 0
    kit, state = put_on(Kit(gear=(spare,)), Play(), spare)
    assert bonus_of(action_named(play("Fighter", kit=kit), 1, "defense")) == 4 + 1
    assert state.shield_wear == {"Heater": 5}
    assert taken_off(kit, state, "shield") == (Kit(gear=(spare,)), Play())


def test_only_enchants_die_passes_armor_and_it_is_on_one_weapon_for_one_fight():
    kit = Kit((weapon("Club"), weapon("Spear")))
    paladin = play("Paladin", 1, {1: "Stone"}, kit=kit)
    offered = {each.id: each.bonus for each in enchanting.offers(paladin)}
    state = Play(bonuses=(offered["Imbue:Stone:"], offered["Enchant:Stone:Club"]))
    club, spear = Combatant(paladin, state).attacks
    assert [each.name for each in club.extras] == ["Imbue", "Enchant"]
    assert [each.name for each in spear.extras] == ["Imbue"]
    assert [str(resolve(each.action.roll)) for each in club.extras] == ["d2", "d3"]  # Hallmark 1, Untrained.
    target = Combatant(fighter(armor_name="Byrnie"), Play())
    shares = [hit(target, each.blow(2)).shares for each in club.extras]
    assert [(each.armor, each.health) for each in shares] == [(2, 0), (0, 2)]
    assert fights.over(state).bonuses == ()


def test_a_standing_bonus_is_on_every_roll_unless_it_is_limited():
    bonuses = (
        StandingBonus(1, "Luck"),
        StandingBonus(2, "Bless", "attack"),
        StandingBonus(4, "Vigor", "health"),
    )
    who = Combatant(fighter(weapon("Club")), Play(bonuses=bonuses))
    assert [bonus_of(each) for each in (attack(who.now), who.action("attribute:Wisdom"))] == [3, 1]
    assert who.health.most == Combatant(in_play(who.evaluation, who.play), who.play).health.most == 5 + 4


def test_bound_magan_adds_the_hallmark_tier_in_the_later_rules():
    chapter, later = (
        magan(play("Cursed", 8, pool_dice={"magan": (1,)}, house_rules={"printing": each}), 8).so_far
        for each in ("chapter", "later")
    )
    assert later - chapter == 3


@pytest.mark.parametrize(
    ("launcher", "types", "bonus"),
    [
        ("Selfbow", ("Cutting",), 0),
        ("Crossbow, Munition", ("Cutting",), 0),
        ("Crossbow, Balestrino", ("Piercing",), 0),
        ("Sling", ("Crushing",), 2),
        ("Javelin", ("Piercing",), 0),
    ],
)
def test_ammunition_gives_a_launcher_its_damage_type_and_bonus(launcher, types, bonus):
    gear = tuple(Item(name, 24) for name in ("Basket Head", "Bullet, Lead", "Leaf Head", "Dart"))
    strike = Combatant(fighter(weapon(launcher), gear=gear), Play()).attacks[0]
    assert (strike.types, bonus_of(strike.action)) == (types, bonus)


def test_the_shop_finds_arrows_by_that_word():
    assert {"Leaf Head", "Needle Bodkin"} <= {each.name for each in shop.found("arrows")}


def test_a_magic_arrow_helps_only_the_bow_that_shoots_it():
    arrows = Item("Leaf Head", 3, True, details=Details("Slayers", bonuses=(ItemBonus("attack", 3),)))
    armed = fighter(weapon("Selfbow", ammunition="Slayers"), weapon("Club"), gear=(Item("Leaf Head"), arrows))
    assert [bonus_of(attack(armed, each)) for each in (0, 1)] == [3, 0]


def test_shots_count_down_and_running_out_only_warns():
    bow = weapon("Selfbow", ammunition="Short Bodkin")
    kit, said = Kit((bow,), gear=(Item("Leaf Head"), Item("Short Bodkin", 2, True))), []
    for _ in range(4):
        kit, warning = ammunition.shot(kit, bow)
        said.append(warning)
    assert said == [
        "Only 1 Short Bodkin left.",
        "That was the last Short Bodkin. Next is Leaf Head.",
        "That was the last Leaf Head.",
        "There is no ammunition for the Selfbow.",
    ]
    assert not attack(fighter(bow)).off


@pytest.mark.parametrize(
    ("purse", "room"),
    [
        ({"sp": 320}, 0),
        ({"sp": 321}, 1),
        ({"gs": 160, "cf": 1}, 2),
        ({"ss": 400, "ep": 1600}, 2),
        ({"gn": 480}, 1),
    ],
)
def test_coins_take_room_rounded_up_once(purse, room):
    assert containers.room_for_coins(purse) == room


def test_containers_hold_their_capacity_and_quivers_and_quick_places_what_they_are_for():
    packed = (Item("Torch", 40, True), Item("Leaf Head", 25, True), Item("Healing Supplies (Noble)", 5, True))
    owned = (Item("Backpack, Canvas"), Item("Sack, Large", packed=True))
    assert containers.room(Kit(gear=(*packed, *owned)), {}) == (8 + 2 + 5 + 1, 8, 0)
    more = (Item("Quiver"), Item("Belt Pouch, Small"), Item("Belt Pouch, Large"))
    fitting = containers.room(Kit(gear=(*packed, *owned, *more)), {"sp": 500})
    assert (fitting, fitting.warning) == ((8 + 1 + 1 + 1 + 1, 12, 1), "")
    assert fitting._replace(used=13).warning == "You have packed 13, and your containers hold only 12."


def test_prices_are_in_farthings_and_a_kit_costs_its_parts_or_up_to_3_pennies_less():
    assert price_of_one(Item("Needle Bodkin")) * 24 == 3 * 24
    assert price_of_one(Item("Scroll", scroll=Scroll("Spark", 3))) == 9 * 48 + 4
    for kit in KITS.values():
        parts = sum(ITEMS[name].farthings * count for name, count in kit.parts)
        assert 0 <= parts - kit.farthings <= 12, kit.name


def test_every_listed_item_that_does_something_has_a_line():
    assert len(SUBSTANCES) == 42 == len({each.substance for each in CONCOCTIONS.values()} | {"Bezoar"})
    plain_groups = ("Gear", "Tack", "Weapon")  # A weapon's card gives its figures and properties.
    doing = [each for each in CATALOG.values() if each.group not in plain_groups or "Component" in each.name]
    assert [each.name for each in (*doing, ITEMS["Repair Kit"]) if not line_of(each).endswith(".")] == []
    assert [each.name for each in CATALOG.values() if "{" in line_of(each)] == []
    assert "2d10 Primal damage" in line_of(ITEMS["Aconite (potency 3)"])
    assert "DC 12 each round for 3 rounds" in line_of(ITEMS["Aconite (potency 3)"])


HURT = Play(health_lost=4)


def way(name, way_id, state=HURT, who=None):
    user = Combatant(who or fighter(), state)
    return next(each for each in using.ways_of_using(Item(name), user, user) if each.id == way_id)


def test_every_usable_item_has_a_way_that_works():
    user = Combatant(fighter(), replace(HURT, conditions=(Active("Injured", 2), Active("Attrition"))))
    for item in filter(using.can_be_used, map(Item, ITEMS)):
        ways = using.ways_of_using(item, user, user)
        assert ways, item.name
        for each in ways:
            after = each.effect([1] * len(each.rolls)) if each.effect else user.play
            assert Combatant(user.evaluation, after).trial("Perception").roll.pools


def test_supplies_need_a_trial_below_their_rank_and_tiers_left_over_heal():
    assert way("Healing Supplies (Serf)", "dress").trials == ()
    dress = way("Healing Supplies (Knight)", "dress")
    assert ([each.roll.target for each in dress.trials], str(dress.rolls[0])) == ([8], "2d4 + d2 + d3")
    assert way("Healing Supplies (Knight)", "first aid").effect([]).health_lost == 1
    treat = way("Healing Supplies (Knight)", "injuries:1", replace(HURT, conditions=(Active("Injured"),)))
    assert (str(treat.rolls[0]), treat.effect([3])) == ("2d3", Play(health_lost=1))


def test_each_further_tier_of_tainted_costs_2_of_the_supplys_bonus():
    state = Play(conditions=(Active("Tainted", 3),))
    ways = [way("Healing Supplies (Magnate)", f"Tainted:{tiers}", state) for tiers in (1, 2, 3)]
    given = [
        sum(one.amount for one in each.trials[-1].roll.bonuses if "supplies" in one.source) for each in ways
    ]
    assert (given, [each.effect([]).tier_of("Tainted") for each in ways]) == ([4, 2, 0], [2, 1, 0])


def test_a_meal_gives_health_by_endurance_and_magan_by_the_casting_attribute():
    tiers = {"Endurance": 2, "Intelligence": 3}
    magus = play("Magus", attributes=tiers, pool_dice={"health": (2, 3), "magan": (2, 3, 4)})
    state = Play(health_lost=5, magan_spent=7)
    assert way("Rations, Iron", "eat", state, magus).effect([]) == Play(health_lost=3, magan_spent=4)
    assert way("Meal, Common", "eat", state, magus).effect([]) == Play(health_lost=1, magan_spent=1)
    assert [str(each) for each in way("Meal, Banquet", "eat", state, magus).rolls] == ["4d3", "4d4"]


def test_a_concoction_applies_its_numbers_and_never_stacks():
    once = way("Coffee", "swallow", Play(conditions=(Active("Exhausted", 2, True),))).effect([])
    assert (once.tier_of("Exhausted"), way("Coffee", "swallow", once).effect([])) == (1, once)
    dreamy = Combatant(fighter(), way("Mandrake (potency 2)", "swallow").effect([]))
    assert [bonus_of(dreamy.trial(each)) for each in ("Wisdom", "Agility")] == [2, -2]
    warded = way("Moly", "swallow").effect([])
    assert (warded.tier_of("Warded"), fights.over(warded).tier_of("Warded")) == (3, 0)
    bleeding = Play(conditions=(Active("Attrition", doses=(Dose(2, "Fire"), Dose(3))),))
    assert way("Alum", "apply", bleeding).effect([]).active("Attrition").doses == (Dose(2, "Fire"),)


def test_a_bezoar_has_ten_uses_and_a_sponge_is_never_used_up():
    kit, uses = Kit(gear=(Item("Bezoar"),)), 0
    while kit.gear:
        kit, uses = using.after_use(kit, kit.gear[0]), uses + 1
    sponge = Kit(gear=(Item("Vinegar Sponge"),))
    assert (uses, using.after_use(sponge, sponge.gear[0])) == (10, sponge)
