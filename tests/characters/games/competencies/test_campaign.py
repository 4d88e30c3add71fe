from django.urls import reverse

from characters.models import Character
from tests.visitor import hidden, stored, text_of

HUNTER = {"name": "Hunter", "group": "Knave", "column": "Practiced", "proficiencies": "Bow, Spear"}


def test_a_gms_class_and_background_govern_and_go_along_on_leaving(gm, player, stranger, table):
    gm.adds_homebrew(table, "classes", **HUNTER)
    mercenary = gm.adds_homebrew(table, "backgrounds", name="Mercenary", proficiencies="Pike")
    player.joins(table, "Pia")
    player.client.post(reverse("competencies:start_in", args=[table.slug]) + "?class=hunter", {"level": 5})
    hunter = Character.objects.get()
    player.taps("competencies:change_background", hunter, pick=mercenary)
    assert "The GM lists the weapons" in text_of(
        player.taps("competencies:add_weapons", hunter, 1, proficiencies="Axe", proficient=1)
    )

    key = stored(hunter).choices.character_class
    gm.changes_homebrew(table, "classes", key, **HUNTER | {"name": "Ranger", "proficiencies": "Bow"})
    gm.changes_homebrew(table, "classes", key, how="archive")
    expected = ("Ranger 5", ["Bow Practiced", "Pike Practiced"])
    assert (stored(hunter).title, stored(hunter).summary.best) == expected

    player.submits("campaigns:leave", table)
    copy = stranger.uploads(player.opens("download", hunter).json())
    for each in (hunter, copy):
        assert (stored(each).title, stored(each).summary.best) == expected


def test_a_change_that_breaks_a_character_waits_for_a_yes(gm, player, table, oda):
    player.joins(table, "Pia", oda)
    fighter = {"name": "Fighter", "group": "Warrior", "column": "Experienced", "proficiencies": "Longsword"}
    page = gm.changes_homebrew(table, "classes", "Fighter", **fighter, agreed="")
    assert "A Fighter at this table is not proficient with Spear." in text_of(page)
    assert not stored(oda).faults
    gm.changes_homebrew(table, "classes", "Fighter", agreed=hidden(page, "agreed"), **fighter)
    assert [each.code for each in stored(oda).faults] == ["foreign_proficiency"]
    player.taps("competencies:change_weapon", oda, 4, not_proficient="Spear")
    assert not stored(oda).faults


def test_review_shows_the_difference_and_not_the_plan(gm, player, table, oda):
    player.joins(table, "Pia", oda)
    first = text_of(gm.opens("campaigns:character", table, oda))
    assert "Longsword Mastered, 25 points" in first
    assert "→" not in first
    gm.approves(table, oda)
    player.taps("competencies:step", oda, 5, more="Block")
    assert "Changed since approval" not in text_of(gm.opens("campaigns:party", table))
    gm.submits("campaigns:give", table, level="on", who=oda.slug)
    player.taps("competencies:settle_unconfirmed", oda, 5)
    page = text_of(gm.opens("campaigns:character", table, oda))
    assert "Level: 4 → 5 keeper Block: 2 → 3 points, Practiced → Experienced (+1 at level 5) Pia" in page


def test_the_matrix_and_the_gms_roll(gm, player, table, oda, recruit, dice_show):
    player.joins(table, "Pia", oda, recruit)
    page = text_of(gm.opens("campaigns:party", table))
    assert "Axe ★ +2 Unschooled +1 Experienced Longsword ★ +4 Mastered" in page
    assert "+0 Unschooled" not in page
    assert "Block ★ +2 Practiced" in page
    assert "Nobody has Cleave" in page
    dice_show(8)
    assert "Oda: −3 to an ability" in text_of(
        gm.submits("campaigns:roll", table, trial="Injure", who=oda.slug)
    )
    assert "Award" not in text_of(gm.opens("campaigns:table", table))


def test_a_shared_sheet_is_read_only(player, newcomer, oda):
    player.submits("share", oda, link="make")
    page = newcomer.opens("shared_sheet", stored(oda).character.share_token)
    assert "Longsword Mastered, 25 points" in text_of(page)
    assert b"<form" not in page.content
