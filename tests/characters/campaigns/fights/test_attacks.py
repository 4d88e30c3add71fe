"""Attacks and spells land on their targets, and are undone whole."""

import re

import pytest

from characters.models import FightEntry, PlayStep
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.items.bonuses import ItemBonus
from tests.characters.campaigns.fights.helpers import sheet, spells
from tests.characters.games.mastery.test_play import left, made
from tests.visitor import stored, text_of


def test_a_players_attack_waits_with_its_working_and_lands_at_one_tap(
    keeper, oda, fight, aldith, orc, dice_show
):
    dice_show(5, 3, 4)
    assert "Waiting for the GM" in oda.attacks(aldith, orc)
    assert (keeper.health(orc), keeper.ap(aldith)) == (22, 1)
    assert "8 Cutting − 7 defense = 1 damage." in keeper.page
    keeper.applies()
    assert (keeper.health(orc), keeper.ap(aldith), keeper.ap(orc)) == (21, 1, 1)
    assert re.search(r"Round 1 Aldith → Orc \w+, 8 less 7: 1 damage\.", keeper.page)
    assert re.search(r"Aldith → Orc \w+, 8: a hit\.", oda.page)
    assert "less 7" not in oda.page


def test_what_does_no_damage_needs_no_confirming(keeper, oda, fight, aldith, orc, dice_show):
    dice_show(1, 2, 4)
    assert "3: blocked" in oda.attacks(aldith, orc)
    assert (keeper.waiting.count(), keeper.ap(aldith), keeper.ap(orc)) == (0, 1, 1)


def test_a_foe_keeps_one_ap_for_its_own_attack_unless_the_gm_says_otherwise(
    keeper, oda, fight, aldith, orc, dice_show
):
    dice_show(4)
    oda.attacks(aldith, orc, total=3)
    oda.attacks(aldith, orc, total=10)
    assert "10 less 3: 7 damage" in keeper.page
    keeper.taps("answer", entry=keeper.waiting.get().pk, part="0", defend="", overrule="on")
    assert ("10 less 7: 3 damage" in keeper.page, keeper.ap(orc)) == (True, 0)


@pytest.mark.parametrize(
    ("numbers", "health"),
    [({"0-total": 20}, 9), ({"0-defense": 5}, 17), ({"0-no_defense": "on"}, 15), ({"0-health": 2}, 20),
     ({"0-type": "Fire", "0-no_defense": "on"}, 12)],
)  # fmt: skip
def test_the_gm_can_change_any_number_before_it_lands(
    keeper, oda, fight, aldith, orc, dice_show, numbers, health
):
    dice_show(4)
    oda.attacks(aldith, orc, total=10)
    keeper.applies(**numbers)
    assert keeper.health(orc) == health


def test_an_attack_is_made_once_and_applied_once(keeper, oda, fight, aldith, orc, dice_show):
    dice_show(4)
    form = oda.attack_form(aldith, orc, total=10)
    for request_id, answer in (("a", "Waiting"), ("a", "Waiting"), ("b", "Nothing was rolled")):
        assert answer in oda.taps("attack", aldith, **form, request_id=request_id)
    ruling = keeper.ruling_form(apply=1)
    keeper.taps("rule", **keeper.ruling_form(rework=1, **{"0-total": 12}))
    assert "Look again" in keeper.taps("rule", **ruling)
    ruling = keeper.ruling_form(apply=1)
    keeper.taps("rule", **ruling)
    assert "settled already" in keeper.taps("rule", **ruling)
    assert keeper.health(orc) == 17


def test_a_waiting_attack_outlasts_its_round_its_fight_and_its_target(
    keeper, gm, campaign, oda, fight, aldith, orc, dice_show
):
    dice_show(4)
    for _ in range(2):
        oda.attacks(aldith, orc, total=10)
    keeper.begins_round()
    keeper.applies()
    assert (keeper.health(orc), keeper.ap(aldith)) == (19, 2)
    keeper.taps("end")
    gm.submits("campaigns:change_foe", campaign, orc, change="take_out")
    assert "no longer at the Table" in keeper.page
    assert "It costs nothing" in keeper.taps("rule", **keeper.ruling_form(drop=1))


def test_attacking_without_ap_asks_first(keeper, player, campaign, oda, fight, aldith, orc):
    for _ in range(2):
        oda.taps("declare", aldith, ap=1)
    question = player.is_asked("mastery:scene_attack", campaign, aldith, **oda.attack_form(aldith, orc))
    assert "It takes 1 AP, and Aldith has 0 left" in text_of(question)
    assert not FightEntry.objects.exclude(attack=None).exists()


def test_a_foes_attack_asks_its_targets_player_on_any_page_and_lands_at_their_tap(
    keeper, oda, player, campaign, fight, aldith, orc, dice_show
):
    is_stale = player.staleness_of("mastery:sheet", aldith)
    dice_show(5, 4)
    keeper.attacks(orc, aldith)
    assert is_stale()
    for route, about in (("mastery:sheet", aldith), ("story", aldith), ("campaigns:party", campaign)):
        page = text_of(player.opens(route, about))
        assert "Your turn" in page
        assert "Orc attacks you Do you defend?" in page
    assert "answer for each target first" in keeper.applies()
    assert "Orc → Aldith: 9 less 5: 4 damage. Real dice." in oda.answers(defend="", total=5)
    assert (left(aldith), keeper.ap(aldith), keeper.ap(orc)) == (12, 1, 1)


def test_the_gm_answers_for_a_player_and_the_first_answer_stands(keeper, oda, fight, aldith, orc):
    keeper.attacks(orc, aldith, total=9)
    entry = keeper.waiting.get().pk
    keeper.answers()
    assert "settled already" in oda.taps("answer", entry=entry, part="0", defend="", total=5)
    assert (left(aldith), keeper.ap(aldith)) == (7, 2)


def test_an_impossible_total_is_refused_and_the_question_stays(keeper, oda, fight, aldith, orc):
    keeper.attacks(orc, aldith, total=9)
    assert "cannot come to 6" in oda.answers(defend="", total=6)
    assert "Enter a whole number" in oda.answers(defend="", total="five")
    assert (left(aldith), keeper.waiting.count()) == (16, 1)


@pytest.mark.parametrize(("spare", "shield", "armor"), [({}, 11, 0), ({"spare_shield": "on"}, 18, 7)])
def test_the_shield_takes_the_damage_if_its_bearer_wishes(keeper, oda, brings, orc, spare, shield, armor):
    knight = brings(kit=Kit(armor_name="Byrnie", shield_name="Heater"))
    keeper.attacks(orc, knight, total=22)  # A Byrnie and her Agility resist 15 of Cutting.
    oda.answers(**spare)
    assert (keeper.combatant(knight).shield.left, keeper.combatant(knight).armor.lost) == (shield, armor)


def test_two_weapons_are_two_hits_for_one_ap(keeper, oda, brings, new_foe):
    thief = brings(kit=Kit((Weapon("Swords", "Heavy one-handed", "Two-Weapon", count=2),)))
    dummy = new_foe(ap=1)
    keeper.begins_round()
    oda.attacks(thief, dummy, total=9, second=5)
    keeper.applies()
    assert (keeper.health(dummy), keeper.ap(thief)) == (22 - 6 - 2, 1)


def test_a_creature_with_two_weapons_has_one_extra_attack_in_its_phase(keeper, oda, aldith, new_foe):
    rogue = new_foe(**{"attack-1-grip": "two weapons"})
    for _ in range(2):
        keeper.begins_round()
        for _ in range(2):
            keeper.attacks(rogue, aldith, total=2, second=2)
            while keeper.waiting:
                oda.answers()
    assert keeper.health(aldith) == 16 - 2 * 3 * 2
    keeper.begins_round()
    for _ in range(2):
        keeper.attacks(rogue, aldith)
    assert [len(each.parts) for _, each in keeper.lineup.attacks] == [2, 1]


@pytest.mark.parametrize(("pool", "health"), [(9, 22), (5, 22 - 1 - 2)])
def test_an_items_extra_die_needs_damage_that_got_past_the_ward(keeper, oda, brings, orc, pool, health):
    flaming = Details("Emberfang", bonuses=(ItemBonus("attack", die="1d4", type="Fire"),))
    knight = brings(kit=Kit((Weapon("Swords", "Heavy one-handed", details=flaming),)))
    keeper.taps("step", orc, "set-ward", against="mundane", pool=pool)
    oda.attacks(knight, orc, total=9, extra=2)
    keeper.applies(**{"0-no_defense": "on"})
    assert keeper.health(orc) == health


def test_a_gms_own_trial_can_charm_without_a_form_of_magic(keeper, oda, aldith, orc):
    keeper.attacks(orc, aldith, move="other", trial="Wisdom", dc=9, condition="Charmed")
    oda.answers(total=3)
    assert keeper.combatant(aldith).play.tier_of("Charmed") == 1


def test_a_shot_aims_first_and_uses_an_arrow_whether_it_hits_or_not(keeper, oda, brings, orc, dice_show):
    bow = Weapon("Projectiles", "Heavy projectile", name="Selfbow")
    archer = brings(class_name="Fighter", kit=Kit((bow,), gear=(Item.named("Needle Bodkin", 5),)))
    keeper.begins_round()
    assert "a miss" in oda.attacks(archer, orc, aim=2, range=2)
    assert stored(archer).choices.kit.gear[0].count == 4
    oda.attacks(archer, orc, aim=2, total=8)
    assert "only with a shield" in keeper.page
    keeper.applies()
    assert (keeper.health(orc), stored(archer).choices.kit.gear[0].count) == (17, 3)
    keeper.undoes("5 damage")
    assert (keeper.health(orc), stored(archer).choices.kit.gear[0].count) == (22, 4)


def test_real_dice_against_minions_need_the_number_of_dice(keeper, oda, aldith, new_foe):
    militia = new_foe(creature="militia")
    keeper.begins_round()
    keeper.taps("declare", militia, ap=1)
    heads = keeper.health(militia)
    assert "how many dice" in oda.attacks(aldith, militia, total=11)
    oda.attacks(aldith, militia, total=11, dice=3)
    keeper.applies()
    assert keeper.health(militia) == heads - 3


def test_an_area_spell_is_one_roll_and_a_trial_for_each(keeper, oda, brings, orc, new_foe, dice_show):
    caster, troll = brings(spells=spells("Fire Burst", "Flame Dart")), new_foe("Troll", trial="d12")
    keeper.begins_round()
    assert "has one target" in oda.attacks(caster, orc, troll, move="cast:Flame Dart")
    dice_show(3, 4, 2, 12)
    oda.attacks(caster, orc, troll, move="cast:Fire Burst")
    keeper.applies()
    assert (keeper.health(orc), keeper.health(troll), left(caster, "magan")) == (15, 22, 9)
    assert re.search(r"Orc Fire Burst, 7: a hit\. Aldith → Troll Fire Burst, resisted\.", oda.page)


@pytest.mark.parametrize(("die", "expected"), [(6, [1, 0]), (2, [0, 0])], ids=["on its turn", "before it"])
def test_a_spells_condition_falls_when_its_casters_next_turn_ends(
    keeper, gm, campaign, oda, aldith, die, expected
):
    gm.joins(campaign, "keeper", witch := made(gm), hidden=True)
    keeper.begins_round(die=die)
    keeper.attacks(witch, aldith, move="other", trial="Wisdom", dc=9, condition="Restricted")
    oda.answers(total=3)
    tiers = []
    for _ in range(2):
        keeper.ends_turn(witch)
        tiers.append(keeper.combatant(aldith).play.tier_of("Restricted"))
        keeper.begins_round()
    assert tiers == expected


def test_healing_reaches_an_ally_at_once(keeper, oda, player, stranger, brings, campaign):
    player.joins(
        campaign, "Oda", healer := player.makes("Druid", 1, {1: "Primal"}, spells=spells("Mend Flesh"))
    )
    berin = brings("Berin", stranger)
    keeper.taps("step", berin, "change-gauge", gauge="health", how="lose", amount=16)
    oda.attacks(healer, berin, move="cast:Mend Flesh", total=4)
    assert (left(berin), keeper.combatant(berin).play.dying, keeper.waiting.count()) == (4, None, 0)


def test_the_log_does_not_claim_more_healing_than_there_were_wounds(keeper, oda, player, brings, campaign):
    player.joins(
        campaign, "Oda", healer := player.makes("Druid", 1, {1: "Primal"}, spells=spells("Mend Flesh"))
    )
    berin = brings("Berin")
    keeper.taps("step", berin, "change-gauge", gauge="health", how="lose", amount=5)
    assert "Mend Flesh, heals 4." in oda.attacks(healer, berin, move="cast:Mend Flesh", total=4)
    assert "rolls 4, and heals to full health." in oda.attacks(healer, berin, move="cast:Mend Flesh", total=4)


def asked_before(table, who, *targets, **data):
    form = table.attack_form(who, *targets, **data)
    return text_of(table.visitor.is_asked("mastery:scene_attack", table.campaign, who, **form))


def test_a_second_spell_in_a_round_brings_a_question(keeper, oda, fight, aldith, orc, dice_show):
    dart = {"move": "cast:Flame Dart", "total": 5}
    dice_show(1, 1, 1)
    oda.attacks(aldith, orc, **dart)
    assert "has cast a spell this round" in asked_before(oda, aldith, orc, **dart)
    keeper.applies()
    assert "has cast a spell this round" in asked_before(oda, aldith, orc, **dart)
    keeper.begins_round()
    assert keeper.lineup.attacks_made(keeper.lineup.fighters[aldith.slug]) == 0


@pytest.mark.parametrize(("condition", "tiers"), [("Disoriented", 1), ("Restricted", 3)])
def test_attacking_with_a_condition_that_forbids_it_brings_a_question(
    keeper, oda, fight, aldith, orc, condition, tiers
):
    keeper.taps("step", aldith, "gain-condition", name=condition, tiers=tiers)
    assert "and cannot attack" in asked_before(oda, aldith, orc)


def test_a_befuddled_caster_is_asked_before_a_spell(keeper, oda, fight, aldith, orc):
    keeper.taps("step", aldith, "gain-condition", name="Disoriented")
    assert "so you cannot cast" in asked_before(oda, aldith, orc, move="cast:Flame Dart")


def test_a_maneuver_while_prone_brings_a_question(keeper, oda, fight, aldith, orc):
    keeper.taps("step", aldith, "gain-condition", name="Prone")
    assert "Prone, and cannot use a maneuver" in asked_before(oda, aldith, orc, move="use:Charge")


def test_a_spell_that_may_miscast_says_so_and_is_not_cast_at_one_tap(keeper, player, fight, aldith):
    assert "Flame Dart at the target" in player.opens("mastery:sheet", aldith).text
    keeper.taps("step", aldith, "gain-condition", name="Exhausted", tiers=2)
    page = player.opens("mastery:sheet", aldith).text
    assert ("May miscast" in page, "Flame Dart at the target" in page) == (True, False)


def test_a_waiting_trap_names_each_of_its_targets(keeper, aldith, brings):
    keeper.attacks("nobody", aldith, brings("Berin"), total=5)
    assert re.search(r"Aldith ?: undefended, 5 damage.*Berin ?: undefended, 5 damage", keeper.page)


def test_when_the_last_target_is_out_no_earlier_one_is_picked(keeper, oda, player, aldith, orc, new_foe):
    troll, _ = new_foe("Troll"), new_foe("Wolf")
    keeper.begins_round()
    for target, total in ((orc, 12), (troll, 60)):
        oda.attacks(aldith, target, total=total)
        picked = re.findall(r'value="(\w+)"\s+checked', player.opens("mastery:sheet", aldith).text)
        assert picked == [target.slug]
        keeper.applies()
    assert not re.search(r'value="\w+"\s+checked', player.opens("mastery:sheet", aldith).text)


def test_acting_at_0_health_before_the_endurance_roll_brings_a_question(keeper, oda, fight, aldith, orc):
    keeper.taps("step", aldith, "change-gauge", gauge="health", how="lose", amount=16)
    assert "has yet to roll Endurance" in asked_before(oda, aldith, orc)


def test_a_miscast_costs_its_magan_and_can_be_forced(keeper, oda, fight, aldith, orc, dice_show):
    assert "miscast" in oda.attacks(aldith, orc, move="cast:Flame Dart", cost=6, miscast=3)
    assert (left(aldith, "magan"), keeper.health(orc)) == (8, 22)
    dice_show(2)
    oda.attacks(aldith, orc, move="cast:Flame Dart", cost=6, miscast=3, force="on", total=7)
    keeper.applies()
    assert (keeper.health(orc), keeper.combatant(aldith).play.tier_of("Exhausted")) == (15, 1)


def test_a_traits_line_is_shown_to_the_gm_and_not_to_the_players(keeper, oda, aldith, new_foe):
    militia = new_foe(creature="militia")
    keeper.attacks(militia, aldith, total=9)
    for _ in range(2):
        assert "the target must pass" in keeper.page
        assert "must pass" not in oda.page
        if keeper.waiting:
            oda.answers()


def test_a_trap_needs_no_attacker_and_no_fight(keeper, oda, player, aldith):
    keeper.attacks("nobody", aldith, total=9, type="Piercing")
    assert "Something attacks you" in sheet(player, aldith)
    assert "Something → Aldith: 9 damage." in oda.answers()


def test_an_attack_is_undone_whole_and_only_by_a_gm(keeper, oda, player, fight, aldith, orc):
    keeper.attacks(orc, aldith, total=9)
    oda.answers(defend="", total=5)
    own = PlayStep.objects.filter(character=aldith).latest("pk")
    assert "A GM can undo it" in text_of(player.taps("mastery:undo_play", aldith, change=own.pk))
    assert "From your GM" not in sheet(player, aldith)
    is_stale = player.staleness_of("mastery:sheet", aldith)
    assert "Orc → Aldith" in keeper.undoes("4 damage")
    assert (left(aldith), keeper.ap(aldith), keeper.ap(orc), is_stale()) == (16, 2, 2, True)
    assert ("Undone" in keeper.page, "4 damage" in oda.page) == (True, False)


def test_undoing_an_attack_names_the_later_ones_that_go_with_it(
    keeper, gm, campaign, oda, fight, aldith, orc
):
    for total in (4, 5):
        keeper.attacks(orc, aldith, total=total)
        oda.answers()
    first = FightEntry.objects.exclude(attack=None).earliest("pk")
    assert "Undo the later changes too?" in text_of(
        gm.is_asked("mastery:scene_undo", campaign, change=first.step_id)
    )
    keeper.undoes("4 damage")
    assert (left(aldith), keeper.ap(orc)) == (16, 2)


def test_a_round_and_the_end_of_a_fight_can_be_undone(keeper, fight, aldith):
    keeper.taps("step", aldith, "change-gauge", gauge="health", how="lose", amount=16)
    keeper.ends_turn()
    keeper.begins_round(die=6)
    assert "Dying: 3 left" in keeper.page
    keeper.taps("end")
    keeper.undoes("The fight is over")
    assert keeper.lineup.now.number == 2
    keeper.undoes("rolled 6")
    assert (keeper.whose_turn, "Dying: 4 left" in keeper.page) == ("Orc", True)
