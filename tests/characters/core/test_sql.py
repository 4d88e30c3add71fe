import pytest
from django.db import connection
from django.forms.models import model_to_dict
from django.http import Http404
from django.utils import timezone

from characters.core import access, sql
from characters.models import Campaign, Character, Seat


def typed(*rows):
    return [(name, type(value), value) for row in rows for name, value in model_to_dict(row).items()]


def test_a_seat_is_read_as_the_orm_reads_it(gm, campaign, brannoc):
    gm.approves(campaign, brannoc)
    Campaign.objects.update(house_rules={"max_level": 20}, open_sheets=True)
    Seat.objects.update(hidden=True, kept_own=["a"], comment="Żeglarstwo")

    seat = Seat.objects.get()
    read = sql.seat_with_rules(seat.pk)
    assert typed(read, read.campaign, read.campaign.rulebook) == typed(
        seat, seat.campaign, seat.campaign.rulebook
    )


def test_a_character_is_read_as_the_orm_reads_it(brannoc):
    Character.objects.update(house_rules={"max_level": 20}, notes="Żeglarstwo")

    character = Character.objects.get()
    read = sql.lock_own_character(character.owner_id, character.slug)
    assert typed(read, read.rulebook) == typed(character, character.rulebook)


@pytest.mark.parametrize("find", [access.own_character, access.lock_own_character])
def test_reading_and_locking_refuse_the_same(find, player, gm, brannoc):
    assert find(player.user, brannoc.slug, "mastery") == brannoc
    for user, game in ((gm.user, None), (player.user, "percentile")):
        with pytest.raises(Http404):
            find(user, brannoc.slug, game)
    Character.objects.update(deleted=timezone.now())
    with pytest.raises(Http404):
        find(player.user, brannoc.slug)


def test_a_member_and_those_who_play_are_read_as_the_orm_reads_them(gm, campaign, player, brannoc):
    for name in ("Zed", "Ada", "Retired", "Deleted"):
        gm.brings(campaign, gm.makes(name=name), hidden="on")
    Character.objects.update(notes="Żeglarstwo")
    Seat.objects.filter(character__name="Retired").update(retired=True)
    Character.objects.filter(name="Deleted").update(deleted=timezone.now())

    member, read = access.memberships(gm.user).get(), access.member(gm.user, campaign.slug)
    assert typed(read, read.campaign, read.campaign.rulebook) == typed(
        member, member.campaign, member.campaign.rulebook
    )
    playing = access.playing(read)
    assert [each.name for each in playing] == ["Ada", "Brannoc", "Zed"]
    for each in playing:
        stored = Character.objects.get(pk=each.pk)
        assert each.get_deferred_fields() == {"notes", "private_notes"}
        assert each.seat.get_deferred_fields() == {"gm_notes", "comment_draft"}
        each.seat.gm_notes, each.seat.comment_draft = "", ""
        assert typed(each, each.seat, each.rulebook) == typed(stored, stored.seat, stored.rulebook)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs PostgreSQL.")
def test_a_statement_that_is_run_often_is_prepared(brannoc):
    for _ in range(3):
        assert sql.own_character(brannoc.owner_id, brannoc.slug) == brannoc
    prepared = connection.connection.execute("SELECT statement FROM pg_prepared_statements")
    assert any("own.slug = $2" in statement for (statement,) in prepared)
