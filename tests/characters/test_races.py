"""Real threads against a real database."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Barrier

import pytest
from django.db import connection, transaction

from characters import seats
from characters.models import Campaign, LoggedRoll
from characters.state import rules_of
from tests.visitor import Visitor, stored, text_of

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def click_in_tabs(player, character, keys):
    tabs = [(Visitor(player.user), key) for key in keys]
    return at_once(*(lambda tab=tab, key=key: tab.adds(character, 1, key) for tab, key in tabs))


def test_five_clicks_at_once_all_land(player):
    fighter, keys = player.makes(), ["Swords", "Axes", "Ranged", "Lore", "Stealth"]
    assert {answer.status_code for answer in click_in_tabs(player, fighter, keys)} == {200}
    assert stored(fighter).choices.ledger == {(1, key) for key in keys}
    assert len(fighter.snapshots.latest("pk").choices["ledger"]) == 5


def test_two_tabs_racing_for_the_last_point(player):
    for _ in range(10):
        magus = player.makes("Magus")
        winner, loser = sorted(
            click_in_tabs(player, magus, ["Swords", "Axes"]), key=lambda each: each.status_code
        )
        assert (winner.status_code, loser.status_code) == (200, 409)
        assert ". No weapon points left at level 1." in text_of(loser)
        assert len(stored(magus).choices.ledger) == 1


def test_two_gms_cannot_both_step_down(gm, stranger, campaign):
    stranger.joins(campaign, "Ren")
    for _ in range(5):
        campaign.members.update(is_gm=True)
        mine = [(each, campaign.members.get(user=each.user).pk) for each in (gm, stranger)]
        at_once(
            *(partial(who.submits, "campaigns:set_role", campaign, pk, role="player") for who, pk in mine)
        )
        assert campaign.members.filter(is_gm=True).count() == 1


def test_a_character_is_not_left_in_a_campaign_that_its_player_has_left(gm, player, campaign):
    fighter, other_tab = player.makes(), Visitor(player.user)
    for _ in range(10):
        player.joins(campaign, "Oda")
        at_once(
            partial(player.submits, "campaigns:bring", campaign, character=fighter.slug),
            partial(other_tab.submits, "campaigns:leave", campaign),
        )
        assert stored(fighter).character.seat is None


def test_a_party_is_levelled_while_its_players_click_and_roll(gm, player, campaign):
    party = [player.makes(name=name) for name in "ABC"]
    player.joins(campaign, "Oda", *party)
    slugs, tabs = [each.slug for each in party], [Visitor(player.user) for _ in range(6)]
    for level in range(1, 6):
        answers = at_once(
            partial(gm.submits, "campaigns:level_up", campaign, who=slugs),
            *(partial(tab.adds, each, level, "Swords") for tab, each in zip(tabs[:3], party, strict=True)),
            *(
                partial(tab.taps, "mastery:quick_roll", each, what="defense")
                for tab, each in zip(tabs[3:], party, strict=True)
            ),
        )
        assert {answer.status_code for answer in answers} == {200}
    assert [(stored(each).choices.level, len(stored(each).choices.ledger)) for each in party] == [(6, 5)] * 3


def test_two_gms_adding_homebrew_at_once_lose_neither(gm, campaign):
    add = [
        partial(
            Visitor(gm.user).submits, "campaigns:homebrew", campaign, "masteries", name=name, kind="skill"
        )
        for name in "XYZ"
    ]
    at_once(*add)
    assert set("XYZ") <= set(rules_of(Campaign.objects.get()).masteries)


def test_a_request_that_arrives_twice_at_once_rolls_once(player):
    fighter = player.makes()
    same = [
        partial(Visitor(player.user).taps, "mastery:quick_roll", fighter, what="defense", request_id="a")
        for _ in "12"
    ]
    assert len({text_of(answer) for answer in at_once(*same)}) == 1
    assert LoggedRoll.objects.count() == 1


def test_guesses_at_once_are_all_counted(player):
    guesses = [
        partial(Visitor().submits, "sign_in", username=player.user.username, password="x") for _ in range(14)
    ]
    assert sorted(answer.status_code for answer in at_once(*guesses)) == [200] * 10 + [429] * 4


def test_a_click_is_saved_while_its_character_is_taken_out(gm, player, campaign):
    gm.submits("campaigns:homebrew", campaign, "masteries", name="Sailing", kind="skill")
    fighter = player.makes()
    player.joins(campaign, "Oda", fighter)
    with ThreadPoolExecutor() as pool, transaction.atomic():
        seats.take_out(fighter, campaign)
        waiting = pool.submit(at_once, partial(player.adds, fighter, 1, "Swords"))
        wait([waiting], timeout=0.5)  # Long enough for it to queue behind the lock.
    assert waiting.result()[0].status_code == 200
