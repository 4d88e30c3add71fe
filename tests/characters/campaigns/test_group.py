"""Joining, roles, leaving and links."""

import pytest

from characters.models import Campaign, Character, Membership
from tests.factories import PASSWORD
from tests.visitor import Visitor, stored, text_of


def member(name):
    return Membership.objects.get(name=name).pk


def test_a_guest_cannot_start_a_campaign_but_can_join_and_stays_in_after_sign_in(campaign, player):
    guest = Visitor()
    guest.accepts_invitation(campaign, "Tam’s player")
    assert guest.submits("campaigns:list", name="Mine", game="mastery").status_code == 403
    guest.submits("mastery:start_in", campaign, "thief", name="Tam", level=2)
    guest.submits("sign_in", username=player.user.username, password=PASSWORD, guest="move")
    assert "Tam Thief 2 · Tam’s player" in text_of(player.opens("campaigns:party", campaign))


def test_the_roster_shows_each_character_and_the_retired_apart(gm, campaign, player, brannoc):
    row = "Brannoc Fighter 3 · Oda Swords Basic Ranged Basic Stealth Basic Not reviewed"
    assert row in text_of(player.opens("campaigns:party", campaign))
    player.submits("campaigns:change_seat", campaign, brannoc, change="retire")
    page = text_of(gm.opens("campaigns:party", campaign))
    assert "Nobody is in the party yet." in page
    assert "Retired Brannoc Fighter 3 · Oda" in page


def test_a_character_is_in_one_campaign_at_a_time(player, brannoc):
    answer = player.submits("campaigns:bring", player.starts_campaign("Another"), character=brannoc.slug)
    assert "Brannoc is in The Sunken Road. Take them out of it first." in text_of(answer)


def test_the_last_gm_cannot_leave_or_step_down_without_handing_over(gm, campaign, player, brannoc):
    assert "A campaign needs a GM" in text_of(gm.submits("campaigns:leave", campaign))
    assert "A campaign needs a GM" in text_of(
        gm.submits("campaigns:set_role", campaign, member("keeper"), role="player")
    )
    gm.submits("campaigns:set_role", campaign, member("Oda"), role="gm")
    gm.submits("campaigns:leave", campaign)
    assert list(campaign.members.values_list("name", "is_gm")) == [("Oda", True)]


@pytest.mark.parametrize("how", ["leaves", "is removed", "takes it out", "campaign is deleted"])
def test_a_character_comes_out_whole_with_the_rules_that_it_played_by(gm, campaign, player, brannoc, how):
    sailing = gm.adds_homebrew(campaign, "masteries", name="Sailing", kind="skill", attribute="Wisdom")
    gm.submits("campaigns:rules", campaign, banking="False", max_level=40, d2_explodes="None")
    gm.submits(
        "campaigns:give", campaign, awards="on", who=brannoc.slug, pool="skill", points=1, reason="The voyage"
    )
    player.adds(brannoc, 3, sailing)
    before = stored(brannoc)
    {
        "leaves": lambda: player.submits("campaigns:leave", campaign),
        "is removed": lambda: gm.submits("campaigns:remove", campaign, member("Oda")),
        "takes it out": lambda: player.submits("campaigns:change_seat", campaign, brannoc, change="take_out"),
        "campaign is deleted": lambda: gm.submits("campaigns:delete", campaign),
    }[how]()
    gm.submits("campaigns:rules", campaign, banking="True", max_level=2, d2_explodes="True")
    after = stored(brannoc)
    assert after.character.seat is None
    assert (after.choices, after.rulebook, after.faults) == (before.choices, before.rulebook, [])
    assert after.evaluation.standing(sailing, 3).points == 1


def test_a_removed_player_cannot_use_the_old_invitation(gm, campaign, player, brannoc):
    gm.submits("campaigns:remove", campaign, member("Oda"))
    assert player.submits("campaigns:join", campaign.invite_token, name="Oda").status_code == 404


def test_a_deleted_campaign_can_be_restored_with_its_review(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:delete", campaign)
    assert player.opens("campaigns:party", campaign).status_code == 404
    gm.submits("campaigns:undelete", campaign)
    assert "Stealth Basic Approved" in text_of(
        player.submits("campaigns:bring", campaign, character=brannoc.slug)
    )


def test_handing_over_reveals_the_character_but_not_the_gms_secrets(gm, campaign, player, brannoc):
    gm.submits("mastery:start_in", campaign, "druid", name="Witch", level=1, hidden="on")
    witch = Character.objects.get(name="Witch")
    Character.objects.filter(pk=witch.pk).update(private_notes="A traitor", share_token="old")
    gm.submits("mastery:quick_roll", witch, what="defense")
    assert "Witch" not in text_of(player.opens("campaigns:party", campaign))

    assert "A traitor" in text_of(gm.submits("campaigns:hand_over", campaign, witch, to=member("Oda")))
    assert player.adds(witch, 1, "Fire").status_code == 200
    assert gm.adds(witch, 1, "Sea").status_code == 404
    assert b"traitor" not in player.opens("download", witch).content
    assert "No rolls yet" in text_of(player.opens("roll_log", witch))
    assert gm.opens("shared_sheet", "old").status_code == 404


def test_only_a_gms_own_character_can_be_hidden(gm, campaign, player, brannoc):
    for visitor in (gm, player):
        assert visitor.submits("campaigns:change_seat", campaign, brannoc, change="hide").status_code == 403
    player.submits("campaigns:bring", campaign, character=player.makes().slug, hidden="on")
    assert not campaign.seats.filter(hidden=True).exists()


def test_a_roster_link_as_json(gm, campaign, brannoc, newcomer):
    gm.submits("campaigns:share_roster", campaign, link="make")
    token = Campaign.objects.get().roster_token
    [row] = newcomer.opens("campaigns:shared_roster_json", token).json()["characters"]
    assert row == {
        "name": "Brannoc",
        "player": "Oda",
        "concept": "",
        "emblem": "barbute",
        "colour": "rust",
        "class": "Fighter",
        "level": 3,
        "best": ["Swords Basic", "Ranged Basic", "Stealth Basic"],
        "legal": True,
        "review": "unreviewed",
        "retired": False,
        "fallen": False,
    }
    gm.submits("campaigns:share_roster", campaign, link="revoke")
    assert newcomer.opens("campaigns:shared_roster", token).status_code == 404


def test_a_sheet_link_needs_no_campaign(player, newcomer):
    fighter = player.makes("Fighter", 1, {1: "Swords"})
    player.submits("share", fighter, link="make")
    token = stored(fighter).character.share_token
    page = newcomer.opens("shared_sheet", token)
    assert "Swords Untrained" in text_of(page)
    assert b"<form" not in page.content
    assert newcomer.opens("shared_sheet_json", token).json() == player.opens("download", fighter).json()
    player.submits("delete", fighter)
    assert newcomer.opens("shared_sheet", token).status_code == 404


def test_the_demo_makes_a_campaign_that_can_be_signed_in_to(command, newcomer):
    command("demo")
    username, password = command("demo").out.splitlines()[2].split()
    newcomer.submits("sign_in", username=username, password=password)
    mine = {each.game: each for each in Campaign.objects.filter(members__user__username=username)}
    assert set(mine) == {"mastery", "percentile", "competencies"}
    for route, expected in (
        ("review", ("Not legal", "Changed since approval", "points or choices left")),
        ("party", ("Approved",)),
        ("table", ("Round 2", "Orc Raider 2", "Prone", "Asked for Alertness", "Secret")),
    ):
        page = text_of(newcomer.opens(f"campaigns:{route}", mine["mastery"]))
        assert [each for each in expected if each not in page] == []


def test_two_members_cannot_go_by_the_same_name(campaign, brannoc, newcomer):
    assert "goes by that name" in text_of(
        newcomer.submits("campaigns:join", campaign.invite_token, name="oda")
    )


def test_undoing_a_click_after_leaving_keeps_the_house_rules(gm, campaign, player, brannoc):
    gm.submits("campaigns:rules", campaign, banking="True", max_level=40, d2_explodes="None")
    player.submits("campaigns:leave", campaign)
    player.removes(brannoc, 3, "Swords")
    player.taps("undo", brannoc)
    assert stored(brannoc).house_rules == {"max_level": 40}
