"""Correcting a party in its preview, and updating characters from it."""

import re
from dataclasses import replace

import pytest

from characters.core import lifecycle
from characters.core.games.registry import GAMES
from characters.models import Character, Snapshot
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment
from rules.mastery.rulebook import Pool
from tests.scenario import example
from tests.visitor import markup_of, stored, text_of


def pastes(visitor, cells, **more):
    return visitor.submits("upload_party", cells=cells, **more)


def ticked(page):
    return list(map(int, re.findall(r'name="row" value="(\d+)" checked', markup_of(page))))


def named(name):
    return Character.objects.get(name=name)


def points(name):
    state = stored(named(name))
    return {
        key: each["points"] for key, each in state.game.files.report(state.evaluation)["masteries"].items()
    }


def test_a_row_that_lost_a_filled_column_is_ticked_once_that_has_a_meaning(player):
    first = pastes(player, "Name,Class,Level,Blades,HP,Luck\nA,Orc,2,2,9,1\nB,Orc,2,,,-")
    assert (ticked(first), "It would come in without Blades, HP, Luck." in text_of(first)) == ([3], True)
    second = player.rechecks(first, **{"column-3": "Swords", "column-4": "Notes"})
    third = player.rechecks(second, **{"column-5": "-"})
    assert (ticked(second), ticked(third)) == ([3], [2, 3])
    player.confirms(third)
    assert (points("A"), named("A").notes) == ({"Swords": 2}, "HP: 9")


def test_a_column_that_was_matched_can_be_given_another_meaning(player):
    first = pastes(player, "Name,Class,Level,STR\nA,Orc,2,17")
    assert "If it is a score, the column is “Strength score”" in text_of(first)
    player.confirms(player.rechecks(first, **{"column-3": "Strength score"}))
    assert stored(named("A")).choices.attribute_scores == {"Strength": 17}


def test_an_unknown_class_is_asked_about_once(player):
    first = pastes(player, "Name,Class,Level\nA,Wizard,2\nB,Wizard,3")
    assert text_of(first).count("The class “Wizard”") == 1
    player.confirms(player.rechecks(first, **{"class-1": "Magus", "class-1-text": "Wizard"}))
    assert [stored(named(each)).title for each in "AB"] == ["Magus 2", "Magus 3"]


def test_a_cell_is_fixed_and_checked_again_before_anything_is_saved(player):
    first = pastes(player, "Name,Class,Level,Axes\nA,Orc,2,Basic (2)\nB,Orc,2,3\nC,Orc,1,")
    assert re.findall(r'name="(cell-[\d-]+)"', markup_of(first)) == ["cell-2-3"]
    assert 'name="cell-3-2" value="2"' in markup_of(player.rechecks(first, edit=3))
    second = player.confirms(first, **{"cell-2-3": "2", "cell-3-2": "3"})
    assert (Character.objects.count(), ticked(second)) == (0, [2, 3, 4])
    player.confirms(second)
    assert (points("A"), points("B")) == ({"Axes": 2}, {"Axes": 3})


def test_corrections_are_forgotten_when_the_pasted_cells_change(player):
    first = player.rechecks(pastes(player, "Name,Class,Level\nA,Orc,1"), **{"cell-2-2": "9"})
    assert "B Orc 2 Legal" in text_of(player.rechecks(first, cells="Name,Class,Level\nB,Orc,2"))


SEATED = "Name,Class,Level,Notes,Player,Status\nA,Orc,1,Owes <b>,Pia,retired\nB,Orc,1,,,not hidden"


def test_notes_player_and_status_in_a_campaign(gm, campaign):
    gm.confirms(pastes(gm, SEATED, campaign=campaign.slug), shown="on")
    assert [
        (each.notes, each.seat.gm_notes, each.seat.retired, each.seat.hidden) for each in map(named, "AB")
    ] == [
        ("Owes <b>", "Played by Pia.", True, False),
        ("Status: not hidden", "", False, False),
    ]


def test_outside_a_campaign_the_player_goes_in_the_notes(player):
    player.confirms(pastes(player, SEATED))
    assert named("A").notes == "Owes <b>\n\nPlayed by Pia."


def test_a_gms_rows_are_shown_by_default_only_while_nobody_else_is_there(gm, player):
    table = gm.starts_campaign()
    gm.confirms(pastes(gm, "Name,Class,Level\nA,Orc,1", campaign=table.slug))
    player.joins(table, "Pia")
    gm.confirms(pastes(gm, "Name,Class,Level\nB,Orc,1", campaign=table.slug))
    assert [named(each).seat.hidden for each in "AB"] == [False, True]


def updating(visitor, cells, **more):
    return visitor.rechecks(pastes(visitor, cells, **more), update="on")


def test_an_update_is_one_step_and_keeps_what_the_sheet_has_no_column_for(player):
    hero = player.makes(
        "Fighter", 4, {1: "Lore", 2: "Axes", 3: "Axes, Swords", 4: "Axes", 9: "Axes"}, name="A"
    )
    before, steps = stored(hero).choices, Snapshot.objects.count()
    cells = "Name,Class,Level,Axes,Swords,Daggers,Notes\na,Fighter,5,4,,1,Limps\nB,Orc,1"
    assert ticked(pastes(player, cells)) == [3]
    preview = updating(player, cells)
    assert (ticked(preview), "Level: 4 → 5" in text_of(preview)) == ([2, 3], True)
    for _ in range(2):
        player.confirms(preview)
    after = stored(named("A")).choices
    assert before.ledger - after.ledger == {(3, "Swords")}
    assert sorted(key for _, key in after.ledger - before.ledger) == ["Axes", "Daggers"]
    assert (Snapshot.objects.count() - steps, Character.objects.count(), named("A").notes) == (2, 2, "Limps")
    player.submits("undo", hero, step=named("A").cursor_id)
    assert stored(named("A")).choices == before


def test_a_character_that_changed_since_the_preview_is_not_updated(player):
    player.makes("Orc", 1, name="A")
    stale = updating(player, "Name,Class,Level\nB,Orc,1\nA,Orc,2")
    player.confirms(updating(player, "Name,Class,Level\nA,Orc,3"))
    assert "Nothing was saved. A has changed since the preview" in text_of(player.confirms(stale))
    assert [stored(each).title for each in Character.objects.all()] == ["Orc 3"]


def test_only_its_owner_can_update_a_character(gm, campaign, brannoc):
    before = stored(brannoc).choices
    preview = updating(gm, "Name,Class,Level\nBrannoc,Orc,9", campaign=campaign.slug)
    assert ("Update my" in text_of(preview), ticked(preview)) == (False, [])
    gm.confirms(preview, row=2)
    assert (stored(brannoc).choices, gm.user.characters.count()) == (before, 1)


def test_namesakes_are_not_updated(player):
    for _ in range(2):
        player.makes(name="A")
    assert "Update my" not in text_of(pastes(player, "Name,Class,Level\nA,Orc,2"))


def test_an_update_keeps_a_gms_award_and_built_attributes(player):
    award = Adjustment(1, Pool.SKILL, 2, "For the bridge", awarded_in="Road")
    choices = replace(
        stored(player.makes("Orc", 2)).choices,
        adjustments=(award,),
        attribute_rolls={"Strength": 6},
        attribute_dice={"Strength": 6},
    )
    lifecycle.create(player.user, GAMES["mastery"], "A", choices, "Made", rulebook=bundled_rulebook())
    assert "Change it in the builder" in text_of(updating(player, "Name,Class,Level,Strength\nA,Orc,3,7"))
    player.confirms(updating(player, "Name,Class,Level,Strength,Adjustments\nA,Orc,3,,"), row=2)
    assert stored(named("A")).choices == replace(choices, level=3)


@pytest.mark.parametrize("file", ["fighter", "climber", "swordswoman"])
def test_a_roster_sent_back_as_it_is_changes_nothing(player, file):
    before = stored(character := player.uploads(example(file))).choices
    roster = player.opens("download_table", character.game, "csv").content
    preview = player.rechecks(player.sends(party_csv=roster), update="on")
    assert ("No change" in text_of(preview), ticked(preview)) == (True, [])
    player.confirms(preview, row=2)
    assert stored(named(character.name)).choices == before


COMPETENCIES = "Name,Class,Level,Game,{}\nA,Fighter,3,Weapon Competencies,{}"


@pytest.mark.parametrize(
    ("headings", "cells", "words"),
    [
        ("Trip", "6", "1 of 1 row can come in"),
        ("Trip", "7", "Trip holds 7 points at level 3. The most is 6"),
        ("Trip", "-1", "no points give a bonus of −1"),
        ("Trip", "0", "Trip “0” was read as no points, which is −3."),
        ("Trip", "Experienced", "Trip “Experienced” was read as +3."),
        ("Trip", "Familiar", "no points make a maneuver Familiar"),
        ("Axe,Axe proficiency", "Experienced,Sailor", "“Sailor” was read as the name of a background"),
        ("Axe,Axe proficiency", "Experienced,3", "it must be yes, no, or a background"),
        ("Blok", "Practiced", "Did you mean Block?"),
        ("Axe column,Axe points", "Mastered,1", "with 1 point, it is"),
        ("Axe column", "Mastered", "“Axe” was taken as one of the class’s weapons"),
        ("Hit points", "12", "It would come in without Hit points"),
    ],
)
def test_a_weapon_competencies_row(player, headings, cells, words):
    assert words in text_of(pastes(player, COMPETENCIES.format(headings, cells)))


def test_a_d100_campaign_reads_a_sheet_with_plain_headings(gm):
    table = gm.starts_campaign(game="percentile")
    preview = pastes(gm, "Name,AGL,Dex,Climbing\nA,14,12,47\nB,2,2,47", campaign=table.slug)
    assert "Row 3: Climbing is trained to 47, but is used at its cap of 14." in text_of(preview)
    gm.confirms(preview)
    assert (stored(named("A")).choices.attributes, stored(named("A")).choices.skills) == (
        {"Agility": 14, "Dexterity": 12},
        {"Climbing": 47},
    )
