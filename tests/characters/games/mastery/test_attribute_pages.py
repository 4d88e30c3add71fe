"""Building attributes, spending their points, and the dice of health and magan."""

import pytest

from characters.models import LoggedRoll
from tests.visitor import stored, text_of

BUILT = {
    "attribute_dice": {"Strength": 10, "Endurance": 6},
    "attribute_rolls": {"Strength": 17, "Endurance": 14},
}


def spend(player, character, level, attribute, points):
    return text_of(
        player.taps("mastery:attribute_points", character, level, attribute=attribute, value=points)
    )


def spent(character):
    return sorted(stored(character).choices.attribute_points)


@pytest.fixture
def orc(player):
    return player.makes("Orc", 3, **BUILT)


def test_the_suggested_dice_are_one_tap_and_a_roll_is_logged_once(player, dice_show):
    thief = player.makes("Thief", attributes={"Strength": 5})
    player.taps("mastery:buy_suggested", thief)
    dice_show(*[2] * 24)
    for _ in range(2):
        player.taps("mastery:roll_attribute_dice", thief, request_id="same")
    assert "rolled already" in text_of(player.taps("mastery:roll_attribute_dice", thief))
    choices = stored(thief).choices
    assert (
        choices.attribute_dice["Physique"],
        set(choices.attribute_rolls.values()),
        choices.attributes,
    ) == (10, {6}, {})
    assert LoggedRoll.objects.count() == 1
    assert "Physique 6 on 3d10 (2 + 2 + 2)" in text_of(player.opens("roll_log", thief))
    assert "Rolled the attributes: Strength 6" in text_of(player.opens("history", thief))


def test_dice_past_the_budget_and_impossible_totals_are_refused(player):
    thief = player.makes("Thief")
    player.taps("mastery:buy_suggested", thief)
    assert "would cost 37 of 36" in text_of(
        player.taps("mastery:buy_dice", thief, attribute="Strength", sides=6)
    )
    answer = player.taps("mastery:type_roll", thief, attribute="Strength", value=13)
    assert (answer.status_code, "rolls from 3 to 12, not 13" in text_of(answer)) == (422, True)
    player.taps("mastery:type_roll", thief, attribute="Strength", value=12)
    assert "rolled already" in text_of(player.taps("mastery:buy_dice", thief, attribute="Strength", sides=2))


def test_there_is_one_swap_or_one_reroll(player, orc, dice_show):
    player.taps("mastery:swap_attributes", orc, attribute="Strength", other="Endurance")
    choices = stored(orc).choices
    assert (choices.attribute_dice["Strength"], choices.attribute_rolls["Strength"]) == (6, 14)
    assert "only once" in text_of(player.taps("mastery:reroll_attribute", orc, attribute="Strength"))
    player.taps("undo", orc)
    dice_show(1, 2, 3)
    player.taps("mastery:reroll_attribute", orc, attribute="Strength")
    assert (stored(orc).choices.attribute_rolls["Strength"], LoggedRoll.objects.count()) == (6, 1)
    assert "only once" in text_of(
        player.taps("mastery:swap_attributes", orc, attribute="Strength", other="Endurance")
    )


def test_a_point_shows_the_score_the_die_and_what_is_left(player, orc):
    page = spend(player, orc, 1, "Endurance", 1)
    assert "Endurance is 10, tier 3: d3 → d4." in page
    assert "Endurance d4 10 15 points to a d6" in page
    assert "takes 3 attribute points, and level 1 has 2 left" in spend(player, orc, 1, "Strength", 3)
    assert "Not saved. Enter a whole number" in spend(player, orc, 1, "Strength", "two")
    assert "only once its dice are rolled" in spend(player, orc, 1, "Wisdom", 1)
    assert spent(orc) == [(1, "Endurance", 1)]


def test_a_point_that_overspends_a_later_level_is_taken_and_flagged(player, orc):
    spend(player, orc, 3, "Strength", 8)
    assert "Now flagged: By level 3, 9 attribute points are spent, and only 8 granted." in spend(
        player, orc, 1, "Strength", 1
    )


def test_same_as_last_level_repeats_attribute_points_that_fit(player):
    orc = player.makes("Orc", attribute_points=frozenset([(1, "Strength", 1), (1, "Endurance", 2)]), **BUILT)
    player.taps("mastery:set_level", orc, level=2, points="same")
    assert spent(orc)[2:] == [(2, "Endurance", 2)]


def test_planned_points_are_shown_for_a_yes_and_count_as_at_their_level(player, orc):
    spend(player, orc, 4, "Endurance", 12)
    assert "Endurance 9 · Tier 2" in text_of(player.opens("mastery:sheet", orc))
    assert "Endurance 13 · Tier 3" in text_of(player.opens("mastery:sheet", orc, level=4))
    assert "Endurance, level 4: 12, d4" in player.opens("mastery:plan", orc).content.decode()
    assert "Level 4 Endurance +12" in text_of(player.submits("mastery:set_level", orc, level=4))
    assert stored(orc).choices.level == 3


def test_a_gms_level_up_leaves_planned_attribute_points_for_the_player(gm, campaign, player, orc):
    player.joins(campaign, "Oda", orc)
    spend(player, orc, 4, "Strength", 4)
    gm.submits("campaigns:give", campaign, level="on", who=orc.slug)
    assert (spent(orc), stored(orc).choices.level) == ([], 4)
    assert "You had planned Strength +4" in text_of(player.opens("mastery:sheet", orc))
    player.taps("mastery:settle_unconfirmed", orc, 4)
    assert spent(orc) == [(4, "Strength", 4)]


def test_a_new_tier_asks_for_its_die_and_a_gm_sees_every_roll(gm, campaign, player, orc, dice_show):
    player.joins(campaign, "Oda", orc)
    dice_show(2, 1)
    assert "Health 16" in text_of(
        player.taps("mastery:roll_pools", orc)
    )  # 3, 4 for level 3, and a score of 9
    page = spend(player, orc, 3, "Endurance", 1)
    assert ("Roll the health d4" in page, "Next: health" in page) == (True, True)
    dice_show(1)
    player.taps("mastery:roll_pools", orc)
    dice_show(4)
    player.taps("mastery:reroll_die", orc, pool="health", tier=3)
    assert stored(orc).choices.pool_dice == {"health": (2, 1, 4)}
    log = text_of(gm.opens("campaigns:table", campaign, page=1))
    assert all(
        each in log
        for each in ("Health 2 on d2, 1 on d3", "Health 1 on d4", "Rerolled the health d4 It was 1")
    )


def test_real_dice_are_typed_in_order(player, orc):
    def typed(tier, value):
        return text_of(player.taps("mastery:type_die", orc, pool="health", tier=tier, value=value))

    assert "The health d2 comes first." in typed(2, 3)
    assert "rolls from 1 to 2, not 3" in typed(1, 3)
    typed(1, 2), typed(2, 3), typed(1, 1)
    assert stored(orc).choices.pool_dice == {"health": (1, 3)}
    assert "Typed 1 for the health d2, which was 2" in text_of(player.opens("history", orc))


def test_the_review_says_that_a_score_was_typed(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    player.taps("mastery:set_score", brannoc, attribute="Strength", value=17)
    assert "Strength: tier 2 → score 17, typed" in text_of(gm.opens("campaigns:character", campaign, brannoc))


def test_build_by_ranks_takes_scores(player):
    answer = player.submits(
        "mastery:paper", class_key="Orc", level=1, Strength_score=17, Strength=7, Wisdom=3
    )
    assert "Strength 17 · Tier 4" in text_of(answer)
    assert "Wisdom Tier 3" in text_of(answer)


def test_each_tap_on_plus_or_minus_moves_one_score_and_a_resent_tap_none(player, orc):
    def taps(button, request_id):
        player.taps("mastery:attribute_step", orc, 3, request_id=request_id, **{button: "Strength"})
        return stored(orc).evaluation.attribute("Strength", 3).score

    start = stored(orc).evaluation.attribute("Strength", 3).score
    scores = [taps("raise", "a"), taps("raise", "b"), taps("raise", "b"), taps("lower", "c")]
    assert [each - start for each in scores] == [1, 2, 2, 1]


def test_a_maximum_that_lacks_a_die_keeps_its_place_and_asks_for_it(player):
    orc = player.makes("Orc", 3, pool_dice={"health": (1, 2)}, **BUILT)
    assert "Your health now needs a d4." in spend(player, orc, 3, "Endurance", 1)
    assert "Roll the health d4. Until then" in text_of(player.opens("mastery:sheet", orc))
