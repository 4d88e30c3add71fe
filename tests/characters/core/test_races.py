"""Real threads against a real database."""

import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Barrier

import pytest
from django.db import connection, transaction

from characters.accounts.models import User
from characters.campaigns import roster
from characters.core.choices import snapshots
from characters.core.choices.state import rules_of
from characters.core.seating import seats
from characters.models import Campaign, Character, Foe, LoggedRoll
from tests.characters.games.mastery.test_play import made
from tests.factories import PASSWORD, UserFactory
from tests.fighting import AtTheTable
from tests.scenario import FOE
from tests.visitor import Visitor, hidden, stored, text_of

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
    assert (
        snapshots.choices_in(stored(fighter).game, fighter.snapshots.latest("pk")) == stored(fighter).choices
    )


def test_devices_that_change_health_at_once_all_count_and_a_repeat_counts_once(player):
    fighter = player.makes()
    lose = {"gauge": "health", "how": "lose"}
    sent = [(Visitor(player.user), amount) for amount in (1, 2, 4, 4)]
    at_once(
        *(
            partial(tab.taps, "mastery:change_gauge", fighter, **lose, amount=amount, request_id=amount)
            for tab, amount in sent
        )
    )
    assert stored(fighter).character.play == {"health_lost": 7}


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
            partial(gm.submits, "campaigns:give", campaign, level="on", who=slugs),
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
    assert set("XYZ") <= {each.name for each in rules_of(Campaign.objects.get()).masteries.values()}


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


ROUNDS = 15


def new_member(campaign, *, guest=False):
    """A player in the campaign with one character, and a second tab of theirs."""
    visitor = Visitor() if guest else Visitor(UserFactory())
    visitor.accepts_invitation(campaign, secrets.token_hex(4))
    visitor.submits("mastery:start_in", campaign, "orc", name="Tam", level=1)
    character = Character.objects.latest("pk")
    return visitor, Visitor(character.owner), character


def ending(how, campaign, into):
    visitor, tab, character = new_member(campaign, guest=how == "merge")
    if how == "merge":
        end = partial(visitor.submits, "sign_in", username=into.username, password=PASSWORD, guest="move")
    else:
        end = partial(visitor.submits, "delete_account", password=PASSWORD, sure=1)
    return end, tab, character


def after(seconds, action):
    """Each round starts one side a little later, so that they meet at every point of their work."""
    return lambda: time.sleep(seconds) or action()


def test_a_hand_over_against_a_delete(gm, player, campaign):
    player.joins(campaign, "Oda")
    oda, other_tab = campaign.members.get(name="Oda").pk, Visitor(gm.user)
    for turn in range(ROUNDS):
        gm.submits("campaigns:bring", campaign, character=(gift := gm.makes()).slug)
        yes = hidden(gm.is_asked("campaigns:hand_over", campaign, gift, to=oda), "agreed")
        handed, deleted = at_once(
            partial(gm.submits, "campaigns:hand_over", campaign, gift, to=oda, agreed=yes),
            after(turn / 1000, partial(other_tab.submits, "delete", gift)),
        )
        gift.refresh_from_db()
        assert (gift.owner, bool(gift.deleted)) in [(player.user, False), (gm.user, True)]
        assert ("now belongs to Oda" in text_of(handed)) == (gift.owner == player.user)
        assert ("Deleted Brannoc" in text_of(deleted)) == bool(gift.deleted)


@pytest.mark.parametrize("how", ["delete", "merge"])
def test_rolls_against_the_end_of_an_account(gm, player, campaign, how):
    for turn in range(ROUNDS):
        end, tab, character = ending(how, campaign, player.user)
        loose = Visitor(character.owner)
        ended, *rolled, by_gm = at_once(
            end,
            after(turn / 500, partial(tab.taps, "mastery:quick_roll", character, what="defense")),
            after(turn / 500, partial(loose.taps, "mastery:dice", roll=1)),
            after(
                turn / 500,
                partial(gm.taps, "campaigns:roll", campaign, trial="trial:Lore", who=character.slug),
            ),
        )
        assert (ended.status_code, User.objects.filter(pk=character.owner_id).exists()) == (200, False)
        assert {each.status_code for each in (*rolled, by_gm)} <= {200, 401, 404, 422}
        if how == "merge":
            kept = LoggedRoll.objects.filter(character=character, roller=player.user).exists()
            assert kept == (rolled[0].status_code == 200)


@pytest.mark.parametrize("how", ["delete", "merge"])
def test_the_party_page_against_the_end_of_an_account(gm, player, campaign, how):
    for turn in range(ROUNDS):
        end, _, _ = ending(how, campaign, player.user)
        looks = [
            after((turn + tab) / 300, partial(Visitor(gm.user).opens, "campaigns:party", campaign))
            for tab in range(2)
        ]
        assert {each.status_code for each in at_once(end, *looks)} == {200}


def test_a_page_shows_one_moment_whatever_is_deleted_between_its_queries(gm, campaign, monkeypatch):
    end, _, _ = ending("delete", campaign, None)
    load = roster.load_all
    monkeypatch.setattr(
        roster, "load_all", lambda *asked: monkeypatch.undo() or (at_once(end) and load(*asked))
    )
    assert "Tam Orc 1" in text_of(gm.opens("campaigns:party", campaign))
    assert not Character.objects.exists()


def test_a_player_leaves_during_a_group_level_up(gm, campaign, brannoc):
    for turn in range(ROUNDS):
        visitor, _, character = new_member(campaign)
        who, before = [brannoc.slug, character.slug], stored(brannoc).choices.level
        yes = hidden(gm.is_asked("campaigns:give", campaign, level="on", who=who), "agreed")
        levelled, left = at_once(
            partial(gm.taps, "campaigns:give", campaign, level="on", who=who, agreed=yes),
            after(turn / 1000, partial(visitor.submits, "campaigns:leave", campaign)),
        )
        gained = (stored(brannoc).choices.level - before, stored(character).choices.level - 1)
        told = "Tam is level 2" if gained == (1, 1) else "has left the party|so nothing was done"
        assert (left.status_code, gained in [(0, 0), (1, 1)]) == (200, True)
        assert re.search(told, text_of(levelled))


def test_two_presses_at_once_make_one_thing(player):
    fighter = player.makes()
    for route, arguments, values in (
        ("duplicate", [fighter], {}),
        ("mastery:start", ["orc"], {"level": 1}),
        ("campaigns:list", [], {"name": "Once", "game": "mastery"}),
    ):
        at_once(
            *(
                partial(Visitor(player.user).submits, route, *arguments, **values, request_id="a")
                for _ in "12"
            )
        )
    assert (Character.objects.count(), Campaign.objects.count()) == (3, 1)


def test_two_presses_of_sign_up_at_once_both_sign_in(db):
    values = {"username": "oda", "password1": PASSWORD, "password2": PASSWORD}
    answers = at_once(*(partial(Visitor().submits, "sign_up", **values) for _ in "12"))
    assert ["Welcome, oda" in text_of(each) for each in answers] == [True, True]


@pytest.fixture
def two_gms(gm, stranger, campaign):
    stranger.joins(campaign, "Ren")
    campaign.members.filter(name="Ren").update(is_gm=True)
    return gm, stranger


def test_two_gms_who_end_the_session_together_give_it_once(two_gms, campaign, brannoc):
    for session in range(1, 4):
        seen = hidden(two_gms[0].opens("campaigns:end_session", campaign), "newest_grant")
        sent = {"who": brannoc.slug, "xp": 100, "newest_grant": seen}
        answers = at_once(
            *(partial(each.submits, "campaigns:end_session", campaign, **sent) for each in two_gms)
        )
        assert (
            sum("That is done already: a GM has just given +100 XP" in text_of(each) for each in answers) == 1
        )
        assert stored(brannoc).character.play == {"xp": 100 * session}


def test_two_gms_and_a_player_who_press_next_together_pass_one_round_and_one_turn(
    two_gms, player, campaign, brannoc
):
    two_gms[0].makes_foe(campaign, "Orc")
    tables = [AtTheTable(each, campaign) for each in (*two_gms, player)]
    for number in range(1, 4):
        answers = at_once(*(partial(each.begins_round, number=number) for each in tables[:2]))
        assert sum(f"Round {number} has begun already" in each for each in answers) == 1
        answers = at_once(*(partial(each.ends_turn, brannoc) for each in tables))
        assert sum("That turn is over already" in each for each in answers) == 2
        assert (tables[0].lineup.now.number, tables[0].whose_turn) == (number, "Orc")


def test_an_attack_that_several_make_answer_or_apply_at_once_lands_once(two_gms, player, campaign):
    player.joins(campaign, "Oda", aldith := made(player, armor=""))
    two_gms[0].makes_foe(campaign, "Orc", ap=1)  # With one AP it does not defend.
    orc, (first, second, oda) = Foe.objects.get(), (AtTheTable(each, campaign) for each in (*two_gms, player))
    for number in range(1, 4):
        first.begins_round()
        form = oda.attack_form(aldith, orc, total=5)
        at_once(*(partial(each.taps, "attack", aldith, **form) for each in (first, oda)))
        ruling = first.ruling_form(apply=1)
        at_once(*(partial(each.taps, "rule", **ruling) for each in (first, second)))
        first.attacks(orc, aldith, total=3)
        answer = {"entry": first.waiting.get().pk, "part": "0"}
        own_wound = partial(
            Visitor(player.user).taps, "mastery:change_gauge", aldith, gauge="health", how="lose", amount=1
        )
        at_once(own_wound, *(partial(each.taps, "answer", **answer) for each in (first, second, oda)))
        assert (first.health(orc), first.health(aldith)) == (22 - 2 * number, 16 - 4 * number)
        assert (first.waiting.count(), first.ap(aldith)) == (0, 1)


def test_one_gm_saves_a_foe_while_another_removes_it(two_gms, campaign):
    for _ in range(ROUNDS):
        two_gms[0].makes_foe(campaign, "Orc")
        orc = Foe.objects.get()
        removal = {"change": "take_out"}
        removal["agreed"] = hidden(
            two_gms[1].is_asked("campaigns:change_foe", campaign, orc, **removal), "agreed"
        )
        saved, _ = at_once(
            partial(two_gms[0].submits, "mastery:edit_foe", campaign, orc, name=orc.name, **FOE),
            partial(two_gms[1].submits, "campaigns:change_foe", campaign, orc, **removal),
        )
        assert re.search("Saved Orc|That foe has been removed", text_of(saved))
        assert not Foe.objects.exists()
