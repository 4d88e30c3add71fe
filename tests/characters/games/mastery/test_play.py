"""The Play page: its steps, its drawers, its file key and who sees it."""

import html
import re

import pytest

from characters.campaigns.review import review_of
from characters.games.mastery.play.storage import play_of
from characters.models import Character, LoggedRoll, PlayStep
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.lines.lines import entries_of
from rules.mastery.play import gauges
from rules.mastery.spells.spell import MATERIALS, SAMPLES, Spell
from tests.factories import MasteryCharacterFactory
from tests.rules.mastery.test_play import EVERY_TIER, SWORD, hero
from tests.scenario import example
from tests.visitor import as_upload, hidden, markup_of, stored, text_of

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


def undoes(visitor, character, summary):
    step = PlayStep.objects.get(summary__startswith=summary)
    return text_of(visitor.taps("mastery:undo_play", character, change=step.pk))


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
    sheet = text_of(player.opens("mastery:sheet", aldith))
    assert "Swords DC 8 · Heavy one-handed Dominance · Blessing: +2 d8 + d8 + 2" in sheet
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
    page = text_of(player.taps("mastery:take_hit", aldith, to_armor=58, to_health=17))
    for expected in (
        "To stay awake, roll d6 + d6 − 1 against 17",
        "4 rounds left to live",
        "Armor broken",
        "Injured: −1",
    ):
        assert expected in page
    undoes(player, aldith, "Took")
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
    asked = text_of(player.taps("mastery:cast", aldith, name="Cauterize"))
    assert ("This fight: 3 magan" in asked, "Grievous: ×6" in asked) == (True, True)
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


def test_experience_offers_a_level_and_counters_count(player, aldith):
    assert "level up to 7" not in text_of(player.taps("mastery:change_xp", aldith, how="set", amount=100))
    assert "level up to 7" in text_of(player.taps("mastery:change_xp", aldith, how="regain", amount=5000))
    player.taps("mastery:add_counter", aldith, name="Arrows", most=20)
    page = text_of(player.taps("mastery:count_own", aldith, name="Arrows", by=-1))
    assert "Arrows − 19 of 20" in page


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


def test_a_repeated_request_counts_once_however_long_ago_and_whatever_it_changed(player, aldith):
    player.taps("mastery:end_condition", aldith, name="Prone", request_id="nothing")
    for sent in ("a", "a", *range(21), "a"):
        player.taps("mastery:change_xp", aldith, how="regain", amount=1, request_id=sent)
    player.taps("mastery:gain_condition", aldith, name="Prone")
    player.taps("mastery:end_condition", aldith, name="Prone", request_id="nothing")
    assert stored(aldith).character.play == {"xp": 22, "conditions": [{"name": "Prone"}]}


def test_play_leaves_the_history_and_an_approval_alone(gm, campaign, player, aldith):
    player.joins(campaign, "Oda", aldith)
    gm.approves(campaign, aldith)
    steps = aldith.snapshots.count()
    loses(player, aldith, 99)
    assert (review_of(stored(aldith)).status.key, aldith.snapshots.count()) == ("approved", steps)
    assert "Now: Health 0 of 16 · Injured 1" in text_of(gm.opens("campaigns:character", campaign, aldith))
    gm.submits("campaigns:roll", campaign, trial="attribute:Strength", who=aldith.slug)
    assert LoggedRoll.objects.get().result["dice"] == "d6 + d6 − 1"


def test_it_is_in_the_file_and_behind_a_link_and_a_duplicate_starts_rested(player, newcomer, aldith):
    player.submits("share", aldith, link="make")
    token = stored(aldith).character.share_token
    assert "Now:" not in text_of(newcomer.opens("shared_sheet", token))
    loses(player, aldith, 2)
    player.taps("mastery:change_xp", aldith, how="set", amount=120)
    player.taps("mastery:gain_condition", aldith, name="Exhausted")
    newcomer.client.cookies.clear()
    assert re.search(
        "Now: Health 14 of 16 · Exhausted 1. .*Experience: 120 · Purse: empty",
        text_of(newcomer.opens("shared_sheet", token)),
    )
    file = player.opens("download", aldith).json()
    assert file["play"] == {
        "health_lost": 2,
        "conditions": [{"name": "Exhausted", "is_new": True}],
        "xp": 120,
    }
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


def test_unnamed_bonuses_add_up_and_a_named_one_replaces_itself(player, aldith):
    for source, amount in (("", 2), ("", 1), ("Blessing", 10), ("blessing", 20)):
        player.taps("mastery:add_bonus", aldith, source=source, amount=amount)
    player.taps("mastery:quick_roll", aldith, what=ATTACK)
    assert LoggedRoll.objects.get().result["dice"] == "d6 + d6 + 23"


def test_a_stale_offer_of_a_level_never_lowers_it(player, aldith):
    page = player.taps("mastery:change_xp", aldith, how="set", amount=5100)
    offer = markup_of(page).partition('id="level-offer"')[2].partition("</form>")[0]
    player.taps("mastery:set_level", aldith, level=8)
    player.submits("mastery:set_level", aldith, **dict(re.findall(r'name="(\w+)" value="([^"]*)"', offer)))
    assert stored(aldith).choices.level == 8


def test_rolling_a_maneuver_pays_its_price(player):
    bow = Weapon("Projectiles", "Heavy projectile")
    archer = player.makes("Fighter", 30, {range(1, 31): "Projectiles"}, kit=Kit((bow,)))
    for _ in range(2):
        answer = player.taps(
            "mastery:quick_roll", archer, what=f"maneuver:Power Shot:{bow.id}", request_id="a"
        )
        assert "damage" in text_of(answer)
    assert [str(each) for each in play_of(stored(archer)).conditions] == ["Exhausted 1"]


def test_casting_again_says_what_it_costs_without_the_material(player):
    caster = made(player, spells=(Spell("Blast", "Fire", "Obliterate", "Distant", "Large"),))
    sent = {"spell": "Blast", "material": next(name for name, less in MATERIALS.items() if less == 3)}
    yes = hidden(player.taps("mastery:cast", caster, **sent), "confirmed")
    answer = text_of(player.taps("mastery:cast", caster, confirmed=yes, **sent))
    assert ("Cast Blast for 2" in answer, "Cast again for 5 magan" in answer) == (True, True)


@pytest.mark.parametrize(
    ("condition", "tiers", "asks"),
    [
        ("Deafened", 1, "trial is due, since you are Deafened"),
        ("Catatonic", 1, "You are Catatonic, so you cannot cast."),
        ("Unconscious", 1, "You are Unconscious, so you cannot cast."),
        ("Impaired", 3, "You are Impaired 3, so you cannot cast."),
        ("Disoriented", 3, "You are Disoriented 3, so you cannot cast."),
        ("Restricted", 3, "cannot cast a spell with a somatic component."),
    ],
)
def test_a_condition_that_hinders_casting_is_asked_about_first(player, aldith, condition, tiers, asks):
    player.taps("mastery:gain_condition", aldith, name=condition, tiers=tiers)
    assert asks in text_of(player.taps("mastery:cast", aldith, name="Flame Dart"))
    assert left(aldith, "magan") == 14


def test_a_deafened_caster_needs_no_trial_for_a_silent_spell(player):
    caster = made(player, spells=(Spell("Hush", "Fire", omitted=("Verbal",)),))
    player.taps("mastery:gain_condition", caster, name="Deafened")
    assert "Cast Hush for 2" in text_of(player.taps("mastery:cast", caster, name="Hush"))


def test_a_new_spell_with_damage_is_headed_by_its_name(player, aldith, dice_show):
    sent = {"spell": "", "form": "Fire", "kind": "damage", "cost": 2}
    yes = hidden(player.taps("mastery:cast", aldith, **sent), "confirmed")
    dice_show(3, 3, 2, 2)
    drawer = markup_of(player.taps("mastery:cast", aldith, confirmed=yes, **sent))
    assert re.search(r'id="drawer-title"[^>]*> ?<bdi>A new spell</bdi>', drawer)


def test_a_maximum_that_lacks_its_newest_die_is_what_is_known_so_far(player, aldith):
    loses(player, aldith, 1)
    player.taps("mastery:set_tier", aldith, attribute="Endurance", tier=5)
    page = text_of(player.opens("mastery:sheet", aldith))
    assert ("15 / 16 health" in page, "Roll the health d8." in page) == (True, True)
    assert "Dying:" in text_of(loses(player, aldith, 15))
    assert play_of(stored(aldith)).tier_of("Injured") == 1


def test_health_with_no_die_at_all_has_no_empty_bar(player):
    page = loses(player, player.makes(), 1)
    assert "? health, 1 lost" in text_of(page)
    assert "meter" not in page.text.partition('id="gauge-health"')[2].partition("</a>")[0]


def test_no_defense_is_judged_without_the_armor(player, aldith):
    asked = {"what": "defense", "target": 14}
    assert "Against which type of damage?" in text_of(player.taps("mastery:quick_roll", aldith, **asked))
    odds = text_of(player.taps("mastery:roll", aldith, roll=1, **asked))
    assert ("Choose the type of damage" in odds, "to meet 14" in odds) == (True, False)
    player.taps("mastery:save_roll", aldith, saved_as="Brace", **asked)
    assert "Against which type" in text_of(player.taps("mastery:quick_roll", aldith, what="saved:Brace"))
    assert not LoggedRoll.objects.exists()
    # A Byrnie resists 13 of Cutting, and Medium armor adds half of Agility's tier of 4.
    assert "100% to meet 14" in text_of(player.taps("mastery:roll", aldith, damage_type="Cutting", **asked))
    for what in ("defense", "saved:Brace"):
        answer = player.taps("mastery:quick_roll", aldith, what=what, target=14, damage_type="Cutting")
        assert (
            "Blocks the attack of 14" in text_of(answer),
            LoggedRoll.objects.latest("pk").result["dice"],
        ) == (
            True,
            "d6 + 15",
        )


def test_abilities_maneuvers_and_spells_are_in_view_with_what_they_do(player, aldith):
    state = stored(aldith)
    entries = list(entries_of(state.evaluation, 6))
    assert {each.kind for each in entries} >= {"ability", "maneuver", "guard", "spell"}
    player.submits("share", aldith, link="make")
    token = stored(aldith).character.share_token
    for page in (
        player.opens("mastery:sheet", aldith),
        player.opens("as_text", aldith),
        player.opens("shared_sheet", token),
    ):
        unfolded = re.sub(r"<details.*?</details>|<[^>]*>", "", page.text, flags=re.DOTALL)
        text = " ".join(html.unescape(unfolded).split())
        assert [each.name for each in entries if not (each.line and each.line in text)] == []


def test_casting_or_using_says_the_effect_and_the_log_keeps_only_the_cost(player, aldith):
    lines = {each.name: each.line for each in entries_of(stored(aldith).evaluation, 6)}
    for route, name in (("cast", "Torchlight"), ("use_ability", "Turn")):
        notices = player.taps(f"mastery:{route}", aldith, name=name).text.partition('id="notices"')[2]
        assert lines[name] in html.unescape(notices)
        assert lines[name] not in PlayStep.objects.latest("pk").summary


def test_a_modifier_is_on_the_sheet_only_while_it_is_on(player, aldith):
    assert 'value="dominance"' not in player.opens("mastery:sheet", aldith).text
    assert (
        'aria-label="Turn off Dominance"' in player.taps("mastery:set_modifier", aldith, on="dominance").text
    )


def test_armor_that_resists_every_type_alike_shows_one_number(player):
    # An Aketon resists 1 of every type, and light armor adds the Agility tier, which is 4.
    assert "Armor adds 5 more" in text_of(player.opens("mastery:sheet", made(player, armor="Aketon")))
