"""The round of a campaign's fight: sides, phases, turns and AP."""

import re

from tests.characters.campaigns.fights.helpers import sheet
from tests.visitor import stored, text_of


def test_turns_pass_by_phase_and_the_gm_begins_each_round(keeper, oda, fight, aldith):
    assert re.search("Round 1 The party goes first .*Moderate Aldith .*Slow Orc", keeper.page)
    oda.ends_turn(aldith)
    assert keeper.whose_turn == "Orc"
    keeper.ends_turn()
    assert (keeper.whose_turn, "Begin round 2" in keeper.page) == (None, True)
    assert "The foes go first in each phase (rolled 5). Real dice." in keeper.begins_round(die=5)


def test_a_turn_or_a_round_that_is_named_twice_passes_once(keeper, oda, fight, aldith):
    oda.ends_turn(aldith)
    assert "That turn is over already" in keeper.ends_turn(aldith)
    assert keeper.whose_turn == "Orc"
    keeper.begins_round(number=2)
    assert "Round 2 has begun already" in keeper.begins_round(number=2)
    assert "That turn is over already" in oda.ends_turn(aldith, number=1)
    assert "back in round 2" in keeper.begins_round(number=4)
    assert (keeper.lineup.now.number, keeper.whose_turn) == (2, "Aldith")


def test_a_player_runs_only_their_own(keeper, oda, player, campaign, stranger, brings, fight, orc):
    other = brings("Berin", stranger)
    for who in (orc, other):
        for route, args, data in (
            ("next", (), {"number": 1, "turn": who.slug}),
            ("attack", (who,), keeper.attack_form(who, orc)),
            ("declare", (who,), {"phase": "Fast"}),
        ):
            assert player.taps(f"mastery:scene_{route}", campaign, *args, **data).status_code == 404
        assert "22" not in text_of(player.opens("mastery:scene_drawer", campaign, who, drawer="fighter"))
    keeper.attacks(orc, other, total=9)
    assert "answered already" in oda.answers()
    assert keeper.waiting.count() == 1


def test_joining_falling_and_leaving_in_mid_turn_upset_nobodys_turn(
    keeper, gm, campaign, brings, new_foe, fight, orc
):
    second = new_foe("Troll")
    keeper.ends_turn()
    brings("Berin")  # He acts in Moderate, which has passed.
    assert keeper.whose_turn == "Orc"
    gm.submits("campaigns:change_foe", campaign, orc, change="take_out")
    assert keeper.whose_turn == "Troll"
    keeper.taps("step", second, "change-gauge", gauge="health", how="lose", amount=22)
    assert (keeper.whose_turn, "Out of the fight Troll" in keeper.page) == ("Berin", True)


def test_the_phase_follows_the_spell_or_is_chosen_and_the_gm_hands_out_turns(keeper, oda, fight, aldith, orc):
    assert "acts in Fast" in oda.taps("declare", aldith, using="cast:Flame Dart")
    assert "acts in Slow" in oda.taps("declare", aldith, phase="Slow")
    keeper.taps("declare", orc, phase="Fast")
    assert keeper.whose_turn == "Orc"
    keeper.taps("arrange", number=1, turn=aldith.slug)
    assert keeper.whose_turn == "Aldith"
    keeper.taps("arrange", sits_out=aldith.slug)
    assert keeper.whose_turn == "Orc"


def test_startle_asks_the_players_slows_those_who_fail_and_eases_each_round(keeper, oda, player, aldith, orc):
    keeper.taps("declare", orc, phase="Moderate")
    keeper.begins_round(startled="party", dc=7)
    assert (keeper.whose_turn, "Roll Startle" in sheet(player, aldith)) == ("Aldith", True)
    oda.answers(total=4)  # Short by 3 is Impaired 2, and so Slow.
    assert (keeper.whose_turn, keeper.combatant(aldith).play.tier_of("Impaired")) == ("Orc", 2)
    keeper.begins_round()
    assert keeper.combatant(aldith).play.tier_of("Impaired") == 1


def test_a_lone_sheets_round_is_the_gms_during_a_fight(keeper, player, aldith, orc):
    player.taps("mastery:next_round", aldith, number=2)
    keeper.begins_round()
    assert "round" not in stored(aldith).character.play
    assert "Next round" not in sheet(player, aldith)
    assert "Your GM moves the round" in text_of(player.taps("mastery:next_round", aldith, number=2))
    keeper.taps("end")
    assert "Next round" in sheet(player, aldith)
