"""After an import or an update, the roster says what the sheet says, or the preview has said why not."""

import csv
import io

import pytest
from openpyxl import Workbook

from characters.core import limits
from characters.models import Character
from tests.characters.transfer.test_party_preview import named, pastes, points, ticked, updating
from tests.factories import PASSWORD
from tests.scenario import EXAMPLES
from tests.visitor import stored, text_of


def sheet(name):
    return (EXAMPLES / "sheets" / f"{name}.csv").read_text()


def roster(visitor, game, *headings):
    content = visitor.opens("download_table", game, "csv").content.decode("utf-8-sig")
    return {
        row["Name"]: [row.get(each, "") for each in headings] for row in csv.DictReader(io.StringIO(content))
    }


def test_a_d100_skill_stays_at_the_sheets_ml_when_an_attribute_changes(player):
    player.confirms(pastes(player, sheet("d100-first")))
    player.confirms(updating(player, sheet("d100-corrected")))
    assert roster(player, "percentile", "Agility", "Climbing ML", "Stealth ML", "Dodge ML") == {
        "Pell": ["16", "30", "41", "20"],
        "Quin": ["8", "50", "36", ""],
    }


def test_no_under_a_proficiency_is_no(player):
    player.confirms(pastes(player, sheet("weapons-yes-no")))
    assert roster(player, "competencies", "Longsword column", "Longsword proficiency", "Bow proficiency") == {
        name: ["Experienced", "Fighter", ""] for name in ("Ana", "Ben", "Cid")
    }
    for each in Character.objects.all():
        choices = stored(each).choices
        assert (choices.backgrounds, choices.proficiencies) == ((), ("Longsword",))


def test_weapons_follow_a_corrected_sheet(player):
    player.confirms(pastes(player, sheet("weapons-first")))
    player.confirms(updating(player, sheet("weapons-corrected")))
    assert roster(player, "competencies", "Longsword column", "Spear column", "Sling column", "Injure") == {
        "Ulf": ["Mastered", "", "", "3"],
        "Vera": ["Experienced", "", "Experienced", "-3"],
        "Wat": ["Experienced", "Familiar", "", "-3"],
    }


def test_weapons_and_a_shield_under_plain_headings(player):
    preview = pastes(player, sheet("weapons-plain-headings"))
    assert "as Weapon Competencies characters" in text_of(preview)
    player.confirms(preview)
    assert roster(player, "competencies", "Shield", "Longsword column", "Spear column", "Trip") == {
        "Bram": ["1", "Experienced", "", "-3"],
        "Oda": ["2", "Mastered", "Experienced", "-3"],
    }


def test_the_game_can_be_changed_in_the_preview(player):
    first = pastes(player, "Name,Class,Level,STR\nA,Fighter,2,2")
    assert "as Mastery characters" in text_of(first)
    second = player.confirms(first, game="competencies")
    assert not Character.objects.exists()
    player.confirms(second)
    assert roster(player, "competencies", "STR") == {"A": ["2"]}


def test_a_campaign_says_when_a_sheet_looks_like_another_games(gm, campaign):
    preview = pastes(gm, sheet("weapons-first"), campaign=campaign.slug)
    assert "its headings look more like Weapon Competencies" in text_of(preview)


def test_a_d100_skill_that_is_not_listed_is_asked_about(player):
    first = pastes(player, "Name,Agility,Will,Stelth ML,Juggling\nA,12,12,52%,40")
    assert (ticked(first), "Did you mean Stealth ML?" in text_of(first)) == ([], True)
    player.confirms(player.rechecks(first, **{"column-3": "Stealth ML", "column-4": "Juggling ML"}))
    assert stored(named("A")).choices.skills == {"Stealth": 52, "Juggling": 40}


def test_a_d100_score_has_a_limit(player):
    text = text_of(pastes(player, "Name,Agility\nA,999\nB,60"))
    assert "the score must be from -99 to 99" in text
    assert "Agility 60 was read as a score" in text


def test_a_remark_under_a_d100_party_is_not_ticked(player):
    assert ticked(pastes(player, "Name,Agility\nA,12\nLast changed in May")) == [2]


def test_an_empty_attribute_is_kept_aloud(player):
    player.confirms(pastes(player, "Name,Agility,Will\nA,12,9"))
    assert "Will is empty, and stays 9." in text_of(updating(player, "Name,Agility,Will\nA,13,"))


def test_a_workbooks_hidden_rows_and_percentages(player):
    book, out = Workbook(), io.BytesIO()
    for row in (["Name", "Agility", "Will", "Stealth"], ["A", 12, 12, 0.4], ["A", 12, 12, 0.52]):
        book.active.append(row)
        book.active.cell(book.active.max_row, 4).number_format = "0%"
    book.active.row_dimensions[2].hidden = True
    book.save(out)
    preview = player.sends(party_xlsx=out.getvalue())
    assert (ticked(preview), "The workbook hides it." in text_of(preview)) == ([3], True)
    player.confirms(preview)
    assert stored(named("A")).choices.skills == {"Stealth": 52}


def test_a_repeated_name_starts_unticked_and_the_first_can_be_updated(player):
    preview = pastes(player, sheet("repeated-names"))
    assert (ticked(preview), "Row 2 has the same name" in text_of(preview)) == ([2, 3], True)
    player.confirms(preview)
    player.confirms(updating(player, sheet("repeated-names").replace("Hal,Fighter,3,3", "Hal,Fighter,5,3")))
    assert roster(player, "mastery", "Level") == {"Hal": ["5"], "Ivy": ["2"]}
    assert Character.objects.count() == 2


@pytest.mark.parametrize("into_the_campaign", [False, True])
def test_a_character_that_was_handed_over_is_not_copied_in_silence(gm, player, campaign, into_the_campaign):
    player.joins(campaign, "Pia")
    gm.confirms(pastes(gm, "Name,Class,Level\nHal,Orc,1", campaign=campaign.slug))
    gm.submits("campaigns:hand_over", campaign, named("Hal"), to=campaign.members.get(name="Pia").pk)
    preview = pastes(gm, "Name,Class,Level\nHal,Orc,2", campaign=campaign.slug if into_the_campaign else "")
    assert ticked(preview) == []
    assert "Hal is Pia’s now, in The Sunken Road, so this would be a copy." in text_of(preview)


def test_a_granted_skill_does_not_stop_a_new_level(player):
    player.makes("Fighter", 5, name="A")
    downloaded = player.opens("download_table", "mastery", "csv").content.decode("utf-8-sig")
    preview = updating(player, downloaded.replace('"Fighter",5', '"Fighter",6'))
    assert "Tactics advances by itself, and has 6 points at level 6." in text_of(preview)
    player.confirms(preview)
    assert (stored(named("A")).title, points("A")) == ("Fighter 6", {"Tactics": 6})


def test_a_new_character_has_the_experience_of_its_level(player):
    player.confirms(pastes(player, "Name,Class,Level\nA,Fighter,4"))
    assert named("A").play["xp"] == 450


@pytest.mark.parametrize(
    ("before", "answers", "after"),
    [
        ("Owes 50\n\nPlayed by Pia.", {}, "Owes 5\n\nPlayed by Pia."),
        ("Limps", {}, "Owes 5"),
        ("Limps", {"keep_note": 2}, "Limps\n\nOwes 5"),
        ("Born at sea.\n\nOwes 50", {}, "Born at sea.\n\nOwes 5"),
        ("Born at sea.\n\nLimps", {}, "Born at sea.\n\nLimps\n\nOwes 5"),
        ("A saga. " * 50, {}, "A saga. " * 50 + "\n\nOwes 5"),
    ],
)
def test_a_corrected_note_takes_the_place_of_the_old_one(player, before, answers, after):
    player.makes("Orc", 1, name="A")
    Character.objects.update(notes=before)
    player.confirms(updating(player, "Name,Class,Level,Notes\nA,Orc,1,Owes 5"), **answers)
    assert named("A").notes == after


def test_a_note_that_was_written_since_the_preview_is_not_replaced(player):
    player.confirms(pastes(player, "Name,Class,Level,Notes\nA,Orc,1,Limps"))
    stale = updating(player, "Name,Class,Level,Notes\nA,Orc,1,Healed")
    Character.objects.update(notes="My own words")
    assert "has changed since the preview" in text_of(player.confirms(stale))
    assert named("A").notes == "My own words"


def test_a_gm_who_leaves_can_leave_the_party_to_another(gm, player, campaign, monkeypatch):
    player.joins(campaign, "Pia")
    campaign.members.update(is_gm=True)
    cells = "Name,Class,Level,Status\nA,Orc,1\nB,Orc,1,Hidden"
    gm.confirms(pastes(gm, cells, campaign=campaign.slug), shown="on")
    gm.makes(name="Loner")
    Character.objects.update(private_notes="Mine")
    sure = {"password": PASSWORD, "sure": 1}
    unanswered = text_of(gm.submits("delete_account", **sure))
    assert "You own 2 characters in The Sunken Road" in unanswered
    sure[f"heir_{campaign.slug}"] = campaign.members.get(name="Pia").pk
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CHARACTERS", 1)
        assert "Nothing was deleted" in text_of(gm.submits("delete_account", **sure))
    assert gm.user.characters.count() == 3
    gm.submits("delete_account", **sure)
    assert [
        (each.name, each.owner, each.seat.hidden, each.private_notes, stored(each).title)
        for each in Character.objects.order_by("name")
    ] == [("A", player.user, False, "", "Orc 1"), ("B", player.user, True, "", "Orc 1")]
