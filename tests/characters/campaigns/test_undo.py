"""Undo in play: a step is undone whole or not at all, by a player or a GM, for a character or a foe."""

import random

import pytest

from characters.core.fingerprint import fingerprint
from characters.models import Character, Foe, PlayStep
from tests.characters.campaigns.test_scene import hurts
from tests.characters.games.mastery.test_play import left, loses, made
from tests.fighting import AtTheTable
from tests.visitor import hidden, is_question, stored, text_of


@pytest.fixture
def aldith(player, campaign):
    """She has 16 health."""
    player.joins(campaign, "Oda", character := made(player))
    return character


@pytest.fixture
def orc(gm, campaign):
    gm.makes_foe(campaign, "Orc")
    return Foe.objects.get()


def step(summary, **which):
    return PlayStep.objects.filter(summary__startswith=summary, **which).earliest("pk").pk


def play(who):
    return type(who).objects.get(pk=who.pk).play


def test_a_loss_before_a_rest_is_not_undone_alone(player, aldith):
    loses(player, aldith, 5)
    player.taps("mastery:rest", aldith, name="Bed Rest")
    player.taps("mastery:change_xp", aldith, how="regain", amount=7)
    loses(player, aldith, 4)
    question = text_of(player.is_asked("mastery:undo_play", aldith, change=step("Lost 5")))
    assert "Bed Rest: +5 health, now 16 of 16. Lost 4: health 12 of 16." in question
    assert ("XP" in question, left(aldith)) == (False, 12)
    answer = player.taps("mastery:undo_play", aldith, change=step("Lost 5"))
    assert "So were 2 later changes" in text_of(answer)
    assert play(aldith) == {"xp": 7}


def test_a_loss_before_a_fatal_one_leaves_nobody_dying_with_health(player, aldith):
    for amount in (5, 20):
        loses(player, aldith, amount)
    assert "Lost 20" in text_of(player.is_asked("mastery:undo_play", aldith, change=step("Lost 5")))
    player.taps("mastery:undo_play", aldith, change=step("Lost 20"))
    assert play(aldith) == {"health_lost": 5}


def test_undoing_a_gain_and_then_a_purchase_makes_no_coins(player, aldith):
    for how, amount in (("gain", 100), ("pay", 80)):
        player.taps("mastery:change_purse", aldith, how=how, amount=amount)
    player.taps("mastery:change_purse", aldith, how="gain", amount="1 gn")
    player.taps("mastery:undo_play", aldith, change=step("Gained 100"))
    assert "undone already" in text_of(player.taps("mastery:undo_play", aldith, change=step("Paid 80")))
    assert play(aldith) == {"purse": {"gn": 1}}


@pytest.mark.parametrize("who", ["aldith", "orc"])
def test_another_condition_does_not_keep_an_injury_from_being_undone(request, gm, campaign, who):
    who = request.getfixturevalue(who)
    hurts(gm, campaign, who, 99)
    gm.taps("mastery:scene_step", campaign, who, "gain-condition", name="Prone")
    url = gm.url("mastery:scene_undo", [campaign])
    assert not is_question(gm.posts(url, {"change": step("Lost 99")}, agrees=False))
    assert play(who) == {"conditions": [{"name": "Prone"}]}


def test_a_removed_counter_comes_back_in_its_place(player, aldith):
    for name in "ABC":
        player.taps("mastery:add_counter", aldith, name=name)
    player.taps("mastery:remove_counter", aldith, name="B")
    player.taps("mastery:count_own", aldith, name="C", by=1)
    player.taps("mastery:undo_play", aldith, change=step("Removed"))
    assert play(aldith)["counters"] == [{"name": "A"}, {"name": "B"}, {"name": "C", "value": 1}]


def test_a_yes_does_not_cover_a_step_that_came_after_the_question(gm, campaign, player, aldith):
    for amount in (1, 2):
        loses(player, aldith, amount)
    question = player.is_asked("mastery:undo_play", aldith, change=step("Lost 1"))
    hurts(gm, campaign, aldith, 3)
    again = player.taps("mastery:undo_play", aldith, change=step("Lost 1"), agreed=hidden(question, "agreed"))
    assert (is_question(again), left(aldith)) == (True, 10)


def test_undoing_a_hit_offers_the_whole_round_that_followed_it(gm, campaign, aldith, orc):
    keeper = AtTheTable(gm, campaign)
    keeper.begins_round()
    for who, name in ((aldith, "Impaired"), (orc, "Restricted")):
        gm.taps("mastery:scene_step", campaign, who, "gain-condition", name=name, tiers=2)
    for _ in range(2):  # A condition skips the round in which it came.
        keeper.begins_round()
    assert "Restricted 1" in keeper.page
    question = text_of(gm.is_asked("mastery:scene_undo", campaign, change=step("Impaired")))
    assert "Round 2 began. Round 3 began." in question
    gm.taps("mastery:scene_undo", campaign, change=step("Impaired"))
    assert (play(aldith), keeper.combatant(orc).play.tier_of("Restricted"), keeper.lineup.now.number) == (
        {},
        2,
        1,
    )


def test_experience_that_the_player_undid_is_not_undone_again(gm, campaign, player, aldith):
    player.taps("mastery:change_xp", aldith, how="set", amount=900)
    gm.submits("campaigns:end_session", campaign, who=aldith.slug, xp=500)
    batch = aldith.seats.get().grants.get().batch
    player.taps("mastery:undo_play", aldith, change=step("+500"))
    for _ in range(21):
        player.taps("mastery:change_purse", aldith, how="gain", amount=1)
    assert "Given lately" not in text_of(gm.opens("campaigns:give", campaign))
    assert "undone already" in text_of(gm.submits("campaigns:undo_gift", campaign, batch=batch))
    assert play(aldith)["xp"] == 900


def test_a_session_is_undone_with_a_later_level_or_not_at_all(gm, campaign, player, aldith):
    gm.submits("campaigns:end_session", campaign, who=aldith.slug, xp=500, level="on")
    player.taps("mastery:set_level", aldith, level=8)
    batch = aldith.seats.get().grants.first().batch
    assert "Later, Aldith: the level-up to 8" in text_of(
        gm.is_asked("campaigns:undo_gift", campaign, batch=batch)
    )
    assert (stored(aldith).choices.level, play(aldith)) == (8, {"xp": 500})
    gm.undoes_gift(campaign)
    assert (stored(aldith).choices.level, play(aldith)) == (6, {})


def test_an_award_that_the_player_raised_is_named_and_undone(gm, campaign, player, aldith):
    award = {"pool": "skill", "reason": "Bridge"}
    gm.submits("campaigns:give", campaign, awards="on", who=aldith.slug, points=1, **award)
    seen = fingerprint(stored(aldith).choices.adjustments[0])
    player.submits("mastery:edit_adjustment", aldith, seen, points=5, level=6, **award)
    batch = aldith.seats.get().grants.get().batch
    assert "the award’s change to +5" in text_of(gm.is_asked("campaigns:undo_gift", campaign, batch=batch))
    gm.undoes_gift(campaign)
    assert stored(aldith).choices.adjustments == ()


def test_a_step_behind_a_gap_in_the_log_is_refused(player, aldith):
    loses(player, aldith, 5)
    Character.objects.update(play={"health_lost": 2})
    assert "Nothing was undone" in text_of(player.taps("mastery:undo_play", aldith, change=step("Lost 5")))
    assert (left(aldith), PlayStep.objects.get().undone) == (14, False)


def test_the_builds_undo_is_not_on_a_page_of_rolls(player, aldith):
    for route, args, has_undo in (
        ("roll_log", (), False),
        ("seat", (), False),
        ("mastery:sheet", (), False),
        ("mastery:build", (6,), True),
    ):
        assert ('id="undo"' in player.opens(route, aldith, *args).text) == has_undo


def values_of(everyone):
    """Every separate value of every state, read without the code under test."""
    found = {}
    for who in everyone:
        for key, value in play(who).items():
            if key in ("conditions", "counters"):
                found |= {(who.slug, key, each["name"]): each for each in value}
            elif key in ("purse", "armor_wear", "used"):
                found |= {(who.slug, key, name): number for name, number in value.items()}
            else:
                found[who.slug, key, ""] = value
    return found


@pytest.mark.parametrize("seed", range(4))
def test_after_any_steps_and_undos_the_state_is_that_of_the_surviving_steps(
    seed, gm, campaign, player, aldith, orc
):
    """The test notes what each request did to each value, and plays again only those that were not undone."""
    dice = random.Random(seed)
    player.joins(campaign, "Oda", bryn := made(player))
    everyone, keeper = [aldith, bryn, orc], AtTheTable(gm, campaign)

    def as_player(route, **values):
        player.submits(f"mastery:{route}", dice.choice([aldith, bryn]), **values)

    def as_gm(which, **values):
        gm.submits("mastery:scene_step", campaign, dice.choice(everyone), which, **values)

    def gauge():
        return {
            "gauge": "health",
            "how": dice.choice(["lose", "lose", "regain"]),
            "amount": dice.randint(1, 12),
        }

    def condition():
        return {"name": dice.choice(["Prone", "Impaired", "Hastened"]), "tiers": dice.randint(1, 2)}

    def attack():
        keeper.attacks(orc, dice.choice([aldith, bryn]), total=dice.choice([9, 21]))
        if keeper.waiting:
            keeper.answers()

    def coins():
        return {"amount": dice.choice(["3 sp", "3 gn"]), "how": dice.choice(["pay", "gain"])}

    steps = [
        lambda: as_player("change_gauge", **gauge()),
        lambda: as_player("gain_condition", **condition()),
        lambda: as_player("change_purse", **coins()),
        lambda: as_player("change_xp", how="regain", amount=10),
        lambda: as_player("use_ability", name="Turn"),
        lambda: as_gm("change-gauge", **gauge()),
        lambda: as_gm("gain-condition", **condition()),
        lambda: as_gm("take-hit", to_armor=9, to_health=2),
        lambda: gm.submits("mastery:scene_rest", campaign, name="Bed Rest"),
        lambda: gm.submits("campaigns:end_session", campaign, who=[aldith.slug, bryn.slug], xp=5),
        keeper.begins_round,
        attack,
    ]
    effects = {}  # By the id of a row of the log: each value that it changed, before and after.
    undos = 0
    for _ in range(40):
        before = values_of(everyone)
        with_effect = [pk for pk in effects if effects[pk]]
        standing = list(PlayStep.objects.filter(undone=False, pk__in=with_effect).order_by("pk"))
        if standing and dice.random() < 0.3:
            chosen = dice.choice(standing)
            if chosen.character and dice.random() < 0.5:
                answer = text_of(player.submits("mastery:undo_play", chosen.character, change=chosen.pk))
                if "a step of the fight would go too" in answer:
                    assert values_of(everyone) == before
                    continue
            else:
                gm.submits("mastery:scene_undo", campaign, change=chosen.pk)
            assert PlayStep.objects.get(pk=chosen.pk).undone
            undos += 1
        else:
            dice.choice(steps)()
            after = values_of(everyone)
            for row in PlayStep.objects.exclude(pk__in=list(effects)):
                theirs = (
                    key
                    for key in before | after
                    if not row.fight and key[0] == (row.character or row.foe).slug
                )
                effects[row.pk] = {
                    key: (before.get(key), after.get(key))
                    for key in theirs
                    if before.get(key) != after.get(key)
                }
        replayed = {}
        for pk in PlayStep.objects.filter(undone=False).order_by("pk").values_list("pk", flat=True):
            for key, (old, new) in effects[pk].items():
                assert replayed.get(key) == old, "A surviving step rests on one that was undone."
                replayed[key] = new
        assert {key: value for key, value in replayed.items() if value is not None} == values_of(everyone)
    assert undos > 5
