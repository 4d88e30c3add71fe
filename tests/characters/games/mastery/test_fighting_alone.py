"""Hits, spells and dying on a sheet that is in no campaign."""

from dataclasses import replace

import pytest

from characters.games.mastery.play.storage import play_of
from characters.models import LoggedRoll
from tests.characters.games.mastery.test_play import left, loses, made
from tests.rules.mastery.test_combat import ARMED, BOW
from tests.visitor import stored, text_of


@pytest.fixture
def aldith(player):
    return made(player, kit=ARMED)


def now(character):
    return play_of(stored(character))


def is_hit(player, character, **more):
    return player.taps("mastery:work_out_hit", character, **{"attack": 25, "hit_type": "Cutting"} | more)


def casts(player, character, how="confirmed", trial=False, **more):
    stakes = f"trial {trial}, short False, barred False"
    return text_of(player.taps("mastery:cast", character, spell="Flame Dart", **{how: stakes}, **more))


def test_a_defended_hit_goes_to_the_shield_and_its_wear_is_in_the_file(player, aldith):
    said = text_of(is_hit(player, aldith, defend=1, total=22))
    assert "25 Cutting − 22 defense = 3 damage. The Heater takes 3." in said
    player.taps("mastery:take_hit", aldith, to_shield=3, to_health=0, hit_type="Cutting")
    file = player.opens("download", aldith).json()
    assert file["play"] == player.uploads(file).play == {"shield_wear": {"Heater": 3}}


def test_a_missile_cannot_be_defended_without_a_shield(player):
    said = text_of(is_hit(player, made(player), defend=1, source="missile"))
    assert "A ranged attack can be defended only with a shield." in said
    assert not LoggedRoll.objects.exists()


def test_a_resisted_spell_does_nothing_and_a_ward_takes_the_next(player, aldith):
    spell = {"hit_type": "Fire", "source": "spell", "resist": "Agility", "dc": 7}
    assert "is resisted, so it does nothing" in text_of(is_hit(player, aldith, total=7, **spell))
    player.taps("mastery:set_ward", aldith, against="Fire", pool=20)
    assert "20 on the ward = 5 damage" in text_of(is_hit(player, aldith, total=6, **spell))


def test_a_miscast_is_forced_once(player, aldith, dice_show):
    dice_show(1, 2)
    assert "Force it" in casts(player, aldith, trial=True, cost=7)
    force = {"name": "Flame Dart", "how": "force", "total": 9}
    assert "9 damage" in text_of(player.taps("mastery:finish_spell", aldith, **force))
    assert "cast or lost already" in text_of(player.taps("mastery:finish_spell", aldith, **force))
    assert (left(aldith, "magan"), now(aldith).tier_of("Exhausted")) == (7, 1)


def test_a_declared_spell_is_paid_for_and_must_be_kept_after_a_wound(player, aldith):
    casts(player, aldith, how="declared")
    assert (left(aldith, "magan"), LoggedRoll.objects.count()) == (12, 0)
    loses(player, aldith, 5)
    stale = player.taps("mastery:finish_spell", aldith, name="Flame Dart", how="cast")
    assert "Nothing was rolled" in text_of(stale)
    lost = player.taps("mastery:finish_spell", aldith, name="Flame Dart", how="keep", total=4)
    assert "Lost Flame Dart" in text_of(lost)
    casts(player, aldith, how="declared")
    assert "Flame Dart is lost" in text_of(is_hit(player, aldith, defend=1))
    casts(player, aldith, how="declared")
    assert "Flame Dart is lost" in text_of(player.taps("mastery:quick_roll", aldith, what="defense:Cutting"))
    assert (left(aldith, "magan"), now(aldith).declared) == (8, None)


def test_dying_from_the_first_trial_to_being_stabilized(player, aldith):
    loses(player, aldith, 10)
    assert "To stay awake, roll d6 + d6 − 1 against 7" in text_of(loses(player, aldith, 7))
    assert "you can fight on" in text_of(player.taps("mastery:roll_endurance", aldith, total=7))
    assert "No Endurance trial is due" in text_of(player.taps("mastery:roll_endurance", aldith))
    loses(player, aldith, 1)
    assert "Broken Back" in text_of(player.taps("mastery:roll_trauma", aldith, total="00"))
    file = player.opens("download", aldith).json()
    assert player.uploads(file).play == file["play"]
    player.taps("mastery:stabilise", aldith)
    assert (now(aldith).dying, now(aldith).tier_of("Unconscious")) == (None, 1)


def test_aiming_counts_allies_and_cover_and_the_highest_face_still_hits(player):
    archer = made(player, kit=replace(ARMED, weapons=(BOW,)), attributes={"Perception": 5})
    shot = {"what": "aim", "range": 2, "allies": 1, "cover": 1}
    said = [text_of(player.taps("mastery:quick_roll", archer, total=each, **shot)) for each in (5, 6)]
    assert ["A hit" in each for each in said] == [False, True]
    assert "A hit" in text_of(player.taps("mastery:quick_roll", archer, total=8, **shot | {"allies": 8}))


def test_the_sheet_says_what_the_character_has_against_magic(player):
    dwarf = made(player, class_name="Dwarf", spells=())
    said = text_of(player.taps("mastery:gain_condition", dwarf, name="Fortified", tiers=2))
    assert "Primal resistance 2 · immune to Stone · smaller dice (Impotence) to resist Sky damage" in said


def test_a_file_with_odd_figures_from_a_fight_still_plays(player, aldith):
    file = player.opens("download", aldith).json()
    file["play"] = {
        "health_lost": 99,
        "dying": {"target": 5000, "rounds": 2, "trial_due": True},
        "traumas": ["<b>Own</b>", "<b>Own</b>"],
        "declared": {"name": "Gone", "form": "Nothing", "kind": "damage", "losses": [5000]},
        "conditions": [{"name": "Impaired", "startled": 3, "held_tiers": 7, "by": "nobody"}],
        "wards": {"Cheese": 3},
    }
    odd = player.uploads(file)
    assert "wards" not in odd.play
    assert "<b>Own</b> ×2" in text_of(player.opens("mastery:sheet", odd))
    assert "no longer cast" in text_of(player.taps("mastery:finish_spell", odd, name="Gone", how="keep"))
    assert "Unconscious" in text_of(player.taps("mastery:roll_endurance", odd))
    assert "Gone was not cast" in text_of(player.taps("mastery:next_round", odd, number=2))
