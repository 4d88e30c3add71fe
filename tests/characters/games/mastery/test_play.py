"""The Play page: its steps, its drawers, its file key and who sees it."""

import re

import pytest

from characters.campaigns.review import review_of
from characters.core import play as core_play
from characters.core import recent_choices
from characters.games.mastery.play.storage import play_of
from characters.models import Character, LoggedRoll, PlayStep
from characters.web.pages import page_version
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.play import gauges
from rules.mastery.spells.spell import SAMPLES
from tests.factories import MasteryCharacterFactory
from tests.rules.mastery.test_play import EVERY_TIER, SWORD, hero
from tests.scenario import example
from tests.visitor import LIVE, as_upload, hidden, markup_of, statements_run, stored, text_of

ATTACK = f"attack:{SWORD.id}"
SPELLS = tuple(SAMPLES[name].spell for name in ("Flame Dart", "Torchlight", "Cauterize"))


def made(visitor, **more):
    choices = hero(**{"armor": "Byrnie", "spells": SPELLS} | more).choices
    return MasteryCharacterFactory(owner=visitor.user, name="Aldith", choices=choices)


@pytest.fixture
def aldith(player):
    return made(player)


def left(character, gauge="health"):
    state = stored(character)
    return gauges.all_of(state.evaluation, play_of(state))[gauge].left


def loses(visitor, character, amount, **more):
    values = {"gauge": "health", "how": "lose", "amount": amount} | more
    return visitor.taps("mastery:change_gauge", character, **values)


def takes_back(visitor, character, summary):
    step = PlayStep.objects.get(summary__startswith=summary)
    return text_of(visitor.taps("mastery:take_back", character, change=step.pk))


def test_the_first_screen_has_what_the_character_uses_and_what_is_pinned(player, aldith):
    def at_hand():
        page = markup_of(player.opens("mastery:sheet", aldith))
        return re.findall("<bdi>(.*?)</bdi>", page.split('id="at-hand"')[1].split("</section>")[0])

    usual = ["Swords", "Defense", "Flame Dart", "Torchlight", "Cauterize", "Athletics", "Lore"]
    assert at_hand() == usual
    player.taps("mastery:set_pin", aldith, pin="attribute:Wisdom")
    player.taps("mastery:set_pin", aldith, unpin="cast:Torchlight")
    player.taps("mastery:set_pin", aldith, pin="use:Turn")
    assert at_hand() == [*(each for each in usual if each != "Torchlight"), "Wisdom", "Turn"]


def test_a_roll_shows_what_it_means_and_where_it_fell(player, aldith, dice_show):
    dice_show(6, 1, 2)
    answer = text_of(player.taps("mastery:quick_roll", aldith, what=ATTACK))
    assert "d6 6 ✸ explodes into 1 d6 2 9 damage" in answer
    # Below 9: 22 ways in 36 without a 6, and 2 in 216 with a 6 that explodes into a 1, beside a 1.
    assert "A total of 9 or more comes 38% of the time" in answer


def test_the_dice_shown_are_those_of_the_odds_and_those_rolled(player, aldith):
    for name, tiers in map(str.split, EVERY_TIER):
        Character.objects.update(play={})
        sheet = markup_of(player.taps("mastery:gain_condition", aldith, name=name, tiers=tiers))
        for what in (ATTACK, "trial:Athletics"):
            [shown] = set(re.findall(rf'value="{what}" aria-label="[^"]*: ([^"]*)"', sheet))
            odds = markup_of(player.taps("mastery:roll", aldith, what=what, roll=1, in_drawer=1))
            assert f'class="formula">{shown}<' in odds
            assert LoggedRoll.objects.latest("pk").result["dice"] == shown


def test_modifiers_stay_on_and_a_tuned_roll_is_saved_under_a_name(player, aldith):
    player.taps("mastery:set_modifier", aldith, on="dominance")
    player.taps("mastery:add_bonus", aldith, source="Blessing", amount=2)
    assert "Swords Dominance · Blessing: +2 d8 + d8 + 2" in text_of(player.opens("mastery:sheet", aldith))
    page = player.taps("mastery:save_roll", aldith, what=ATTACK, saved_as="Smite", extra1=1)
    assert "d8 + 2d8 + 2" in text_of(page)
    player.taps("mastery:set_modifier", aldith, off="dominance")
    player.taps("mastery:remove_bonus", aldith, source="Blessing")
    player.taps("mastery:quick_roll", aldith, what="saved:Smite")
    assert [(each.label, each.result["dice"]) for each in LoggedRoll.objects.all()] == [("Smite", "d6 + 2d6")]
    player.taps("mastery:remove_weapon", aldith, weapon=SWORD.id)
    assert "Smite The character no longer has that roll" in text_of(player.opens("mastery:sheet", aldith))


def test_two_weapons_roll_both_and_maneuvers_roll_from_their_weapon(player):
    sword, dagger = Weapon("Swords", "Heavy one-handed", "Two-Weapon"), Weapon("Daggers", "Light one-handed")
    duelist = made(player, kit=Kit((sword, dagger)))
    for _ in range(2):
        answer = player.taps("mastery:quick_roll", duelist, what=ATTACK, request_id="same")
        assert "Both weapons" in text_of(answer)
    assert [each.result["dice"] for each in LoggedRoll.objects.order_by("pk")] == ["d6 + d6", "d3 + 1"]
    drawer = markup_of(player.opens("mastery:sheet", duelist, drawer="maneuvers", weapon=dagger.id))
    assert re.search(f'value="maneuver:[^"]*:{dagger.id}"', drawer.partition('id="drawer-maneuvers"')[2])


def test_a_hit_is_worked_out_before_it_is_taken_and_can_be_changed(player, aldith, dice_show):
    dice_show(3)
    answer = player.taps("mastery:work_out_hit", aldith, attack=80, hit_type="Cutting", defend=1)
    assert (
        "80 Cutting − 18 defense = 62 damage. The Byrnie takes 58, and is broken. Health takes 4."
        in text_of(answer)
    )
    assert left(aldith) == 16
    page = text_of(player.taps("mastery:take_hit", aldith, hit_type="Cutting", to_armor=58, to_health=17))
    for expected in ("Endurance trial against 17", "4 rounds left to live", "Armor broken", "Injured: −1"):
        assert expected in page
    takes_back(player, aldith, "Took")
    assert stored(aldith).character.play == {}


def test_without_javascript_a_drawer_is_a_page(player, aldith):
    page = player.submits("mastery:work_out_hit", aldith, attack=20, hit_type="Fire")
    assert "It passes through the Byrnie. Health takes 20." in text_of(page)


def test_a_tap_casts_unless_there_is_something_to_ask(player, aldith, dice_show):
    dice_show(2, 3)
    for _ in range(2):
        assert "5 damage" in text_of(
            player.taps("mastery:cast", aldith, name="Flame Dart", request_id="same")
        )
    assert left(aldith, "magan") == 12
    yes = hidden(player.taps("mastery:cast", aldith, spell="Flame Dart"), "confirmed")
    player.taps("mastery:gain_condition", aldith, name="Exhausted", tiers=2)
    for sent in ({"name": "Flame Dart"}, {"spell": "Flame Dart", "confirmed": yes}):
        drawer = player.taps("mastery:cast", aldith, **sent)
        assert "since you are Exhausted 2: d4 + d4 against 2, a chance of 94%" in text_of(drawer)
    assert left(aldith, "magan") == 12
    dice_show(1, 1)
    answer = player.taps("mastery:cast", aldith, spell="Flame Dart", confirmed=hidden(drawer, "confirmed"))
    assert "Miscast Flame Dart for 2: magan 10 of 14" in text_of(answer)
    assert LoggedRoll.objects.count() == 2


def test_a_spell_whose_cost_varies_asks_for_it(player, aldith):
    assert "How grave" in text_of(player.taps("mastery:cast", aldith, name="Cauterize"))
    drawer = player.taps("mastery:cast", aldith, spell="Cauterize", age="This fight", trauma="Grievous")
    assert "more magan than you have" in text_of(drawer)
    assert "Cast for 18 magan" in text_of(drawer)


def test_a_rest_says_what_changed_and_logs_its_dice(player, aldith, dice_show):
    loses(player, aldith, 9)
    player.taps("mastery:use_ability", aldith, name="Turn")
    player.taps("mastery:gain_condition", aldith, name="Exhausted")
    dice_show(4)
    answer = player.taps("mastery:rest", aldith, name="Good Night’s Rest")
    assert "+4 health, now 11 of 16; no longer Exhausted; Turn refilled." in text_of(answer)
    assert "Health: d6 rolled 4" in text_of(player.opens("roll_log", aldith))
    dice_show(6)
    assert "+5 health, now 16 of 16" in text_of(player.taps("mastery:rest", aldith, name="Good Night’s Rest"))


def test_experience_offers_a_level_and_the_purse_and_counters_count(player, aldith):
    assert "level up" not in text_of(player.taps("mastery:change_xp", aldith, how="set", amount=100))
    assert "level up to 7" in text_of(player.taps("mastery:change_xp", aldith, how="regain", amount=5000))
    player.taps("mastery:change_purse", aldith, coin="gn", how="regain", amount=2)
    refusal = player.taps("mastery:change_purse", aldith, coin="gn", how="lose", amount=3)
    assert (refusal.status_code, "Gold Noble is at 2" in text_of(refusal)) == (422, True)
    player.taps("mastery:add_counter", aldith, name="Arrows", most=20)
    page = text_of(player.taps("mastery:count_own", aldith, name="Arrows", by=-1))
    assert "Arrows − 19 of 20" in page
    assert "2 Gold Noble · worth 160 in Silver Pennies" in page


def test_a_change_of_maximum_moves_health_once_and_moving_back_restores_it(player, aldith):
    loses(player, aldith, 5)
    seen = []
    for route, values in (
        ("mastery:set_level", {"level": 9}),
        ("mastery:set_tier", {"attribute": "Endurance", "tier": 3}),
        ("mastery:set_class", {"key": "Orc"}),
        *[("undo", {})] * 3,
    ):
        player.taps(route, aldith, **values)
        seen.append(left(aldith))
    # Three for each three levels; the d6 showed 4; an Orc has 4 for each three, and its score of 10.
    assert seen == [14, 10, 23, 10, 14, 11]


def test_a_repeated_request_counts_once_and_any_step_can_be_taken_back(player, aldith):
    for sent, amount in (("a", 3), ("a", 3), ("b", 4)):
        loses(player, aldith, amount, request_id=sent)
    assert left(aldith) == 9
    assert "Taken back: Lost 3" in takes_back(player, aldith, "Lost 3")
    assert "taken back already" in takes_back(player, aldith, "Lost 3")
    assert left(aldith) == 12
    player.taps("mastery:gain_condition", aldith, name="Tainted", tiers=2)
    player.taps("mastery:next_round", aldith)
    assert "Take the later one back first" in takes_back(player, aldith, "Tainted 2")
    for _ in range(core_play.KEPT):
        player.taps("mastery:next_round", aldith)
    assert PlayStep.objects.count() == core_play.KEPT


def test_play_leaves_the_history_and_an_approval_alone(gm, campaign, player, aldith):
    player.joins(campaign, "Oda", aldith)
    gm.approves(campaign, aldith)
    steps = aldith.snapshots.count()
    loses(player, aldith, 99)
    assert (review_of(stored(aldith)).status.key, aldith.snapshots.count()) == ("approved", steps)
    assert "Now: Health 0 of 16 · Injured 1" in text_of(gm.opens("campaigns:character", campaign, aldith))
    gm.submits("campaigns:roll", campaign, trial="attribute:Strength", who=aldith.slug)
    assert LoggedRoll.objects.get().result["dice"] == "d6 + d6 − 1"


def test_a_page_that_is_current_gets_only_its_vitals(player, aldith):
    def answer(version):
        values = {"gauge": "health", "how": "lose", "amount": 1}
        url = player.url("mastery:change_gauge", [aldith])
        return text_of(player.posts(url, values, LIVE | {"Page-Version": version}))

    version = page_version(stored(aldith).character)
    assert ["Attacks and defense" in answer(version) for _ in range(2)] == [False, True]


def test_it_is_in_the_file_and_behind_a_link_and_a_duplicate_starts_rested(player, newcomer, aldith):
    player.submits("share", aldith, link="make")
    token = stored(aldith).character.share_token
    assert "Now:" not in text_of(newcomer.opens("shared_sheet", token))
    loses(player, aldith, 2)
    player.taps("mastery:change_xp", aldith, how="set", amount=120)
    player.taps("mastery:gain_condition", aldith, name="Exhausted")
    newcomer.client.cookies.clear()
    assert "Now: Health 14 of 16 · Exhausted 1 · 120 XP" in text_of(newcomer.opens("shared_sheet", token))
    file = player.opens("download", aldith).json()
    assert file["play"] == {"health_lost": 2, "conditions": [{"name": "Exhausted", "held": True}], "xp": 120}
    assert player.uploads(file).play == file["play"]
    player.submits("duplicate", aldith)
    assert Character.objects.latest("pk").play == {"xp": 120}


@pytest.mark.parametrize(
    ("given", "kept", "warning"),
    [
        ({"XP": 5, "conditions": [{"name": " prone"}]}, {"xp": 5, "conditions": [{"name": "Prone"}]}, ""),
        ({"xp": 5, "health_lost": -1}, {"xp": 5}, "“health_lost” must be at least 0"),
        ({"conditions": [{"name": "Prone", "tier": 2}]}, {}, "Prone above its highest tier, 1"),
        ({"conditions": [{"name": "Exausted"}]}, {}, "Did you mean Exhausted"),
        ({"purse": {"zz": 1}, "xpp": 1}, {}, "Did you mean xp?"),
        ("tired", {}, "it must be an object"),
    ],
)
def test_a_wrong_value_in_a_files_play_is_left_out_by_name(player, given, kept, warning):
    page = player.submits("upload", file=as_upload(example("aldith") | {"play": given}))
    assert (Character.objects.get().play, warning in text_of(page)) == (kept, True)


def test_play_reads_the_choices_once_and_again_after_another_process_took_a_step(player, aldith, monkeypatch):
    def reads_of_choices():
        with statements_run() as queries:
            loses(player, aldith, 1)
        return sum("masteryinvestment" in each for each in queries)

    assert [reads_of_choices(), reads_of_choices()] == [1, 0]
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(recent_choices, "keep", lambda *_: None)
        player.taps("mastery:set_level", aldith, level=1)
    assert [reads_of_choices(), reads_of_choices()] == [1, 0]
