"""Joining, leaving, hand-over and upload never rewrite a character."""

import re

import pytest

from characters.core.choices.state import rules_of
from characters.core.seating import own_homebrew
from characters.models import Campaign, Character
from tests.scenario import example, faults
from tests.visitor import as_upload, hidden, key_of, markup_of, stored, text_of

SAILING = {"name": "Sailing", "kind": "skill", "attribute": "Wisdom"}
FIGHTER = {"name": "Fighter", "group": "Warrior", "column": "Experienced"}


def clash(character):
    [only] = own_homebrew.holdings(stored(character))
    return only.id


def review_page(gm, table):
    return text_of(gm.opens("campaigns:review", table))


@pytest.fixture
def falconer(gm, player):
    """With her own Falconry at 80, in a campaign that has since made another."""
    own = {"custom_skills": {"Falconry": {"attributes": ["Empathy"], "multiple": 4}}}
    maren = player.uploads(
        example("climber") | own | {"attributes": {"Empathy": 12, "Will": 8}, "skills": {"Falconry": 80}}
    )
    table = gm.starts_campaign(game="percentile")
    player.joins(table, "Pia", maren)
    gm.adds_homebrew(table, "skills", name="Falconry", primary="Will", multiple=1)
    return table, maren


def test_a_clash_is_shown_to_both_and_survives_a_download(gm, player, stranger, falconer):
    table, maren = falconer
    assert "Yours: Empathy, opens at ×4 The campaign’s Falconry: Will, opens at ×1" in text_of(
        player.opens("character", maren)
    )
    assert "clashes with the campaign’s Falconry" in review_page(gm, table)
    imported = stranger.sends(a_zip=gm.opens("download_campaign", table).content)
    copy = stored(stranger.user.characters.get())
    assert (copy.choices, copy.summary.best, copy.faults) == (stored(maren).choices, ["Falconry 80"], [])
    assert "The homebrew of Maren clashes with the campaign’s. Both are kept." in text_of(imported)


def test_the_player_can_keep_their_own(gm, player, falconer):
    table, maren = falconer
    before = stored(maren).choices
    player.taps("settle_clash", maren, keep=clash(maren))
    assert stored(maren).choices == before
    assert "Yours is kept until you choose" not in text_of(player.opens("character", maren))
    assert "Falconry, kept by the player" in review_page(gm, table)
    gm.approves(table, maren)
    assert "clashes" not in review_page(gm, table)


def test_the_player_can_use_the_campaigns_and_undo_it(player, falconer):
    _, maren = falconer
    wanted = clash(maren)
    player.taps("settle_clash", maren, use=wanted)
    assert stored(maren).summary.best == ["Falconry 56"]  # Seven times a Will of 8.
    assert "settled or changed meanwhile" in text_of(player.taps("settle_clash", maren, use=wanted))
    player.taps("undo", maren)
    assert stored(maren).summary.best == ["Falconry 80"]


def test_the_gm_can_adopt_it_beside_the_campaigns(gm, falconer):
    table, maren = falconer
    answer = gm.taps("campaigns:adopt", table, maren, own=clash(maren))
    assert "Falconry (2) is now in the campaign’s rules" in text_of(answer)
    assert (stored(maren).summary.best, own_homebrew.holdings(stored(maren))) == (["Falconry (2) 80"], [])


def test_a_background_of_the_same_name_is_kept_too(gm, player, stranger):
    oda = player.uploads(example("swordswoman") | {"backgrounds": {"Sailor": ["Hook"]}})
    table = gm.starts_campaign(game="competencies")
    sailor = gm.adds_homebrew(table, "backgrounds", name="Sailor", proficiencies="Cutlass")
    player.joins(table, "Pia")
    assert "The campaign has another Sailor. Yours is kept." in text_of(player.brings(table, oda))
    player.taps("competencies:change_background", oda, pick=sailor)
    stranger.sends(a_zip=gm.opens("download_campaign", table).content)
    copy = stored(stranger.user.characters.get())
    assert copy.choices == stored(oda).choices
    assert {"Hook", "Cutlass"} <= {each.weapon.name for each in copy.evaluation.weapons_now}


def test_entered_proficiencies_outlast_a_campaign_that_lists_them(gm, player):
    oda = player.uploads(example("swordswoman") | {"proficiencies": ["Axe", "Longsword", "Spear"]})
    before, first, second = stored(oda), *(gm.starts_campaign(game="competencies") for _ in "12")
    gm.changes_homebrew(first, "classes", "Fighter", **FIGHTER, proficiencies="Axe, Longsword, Spear")
    player.joins(first, "Pia", oda)
    player.submits("campaigns:leave", first)
    player.joins(second, "Pia", oda)
    assert (stored(oda).choices, stored(oda).evaluation.weapons_now) == (
        before.choices,
        before.evaluation.weapons_now,
    )


def test_an_own_class_is_kept_and_flagged_beside_the_campaigns(gm, player):
    table = gm.starts_campaign(game="competencies")
    gm.adds_homebrew(table, "classes", name="Hunter", group="Knave", column="Practiced")
    hunter = player.uploads(
        example("swordswoman") | {"class": "hunter", "column": "Mastered", "investments": {}}
    )
    player.joins(table, "Pia", hunter)
    assert stored(hunter).evaluation.character_class.column == "Mastered"
    assert [each.code for each in stored(hunter).faults] == ["foreign_class"]
    player.taps("settle_clash", hunter, use=clash(hunter))
    assert (stored(hunter).evaluation.character_class.column, stored(hunter).faults) == ("Practiced", [])


@pytest.fixture
def sailor(gm, campaign, player, brannoc):
    """Has left a campaign with a point in its Sailing."""
    player.removes(brannoc, 3, "Stealth")
    player.adds(brannoc, 3, gm.adds_homebrew(campaign, "masteries", **SAILING))
    player.submits("campaigns:leave", campaign)
    return brannoc


def test_another_campaigns_renamed_sailing_is_not_this_sailing(stranger, player, sailor):
    other, before = stranger.starts_campaign(), stored(sailor)
    riding = stranger.adds_homebrew(other, "masteries", **SAILING)
    stranger.changes_homebrew(other, "masteries", riding, name="Riding")
    player.joins(other, "Oda", sailor)
    assert faults(stored(sailor).faults) == [("no_access", 3, "Sailing")]
    assert "Add a point to Riding" in player.opens("character", sailor).text
    player.submits("campaigns:leave", other)
    assert (stored(sailor).choices, stored(sailor).faults) == (before.choices, [])
    assert "Sailing Untrained" in text_of(player.opens("mastery:sheet", sailor))


def test_a_returning_character_follows_its_campaigns_edits(gm, campaign, player, sailor):
    gm.changes_homebrew(campaign, "masteries", key_of(campaign, "masteries", "Sailing"), name="Seacraft")
    player.joins(campaign, "Oda", sailor)
    assert (stored(sailor).faults, own_homebrew.holdings(stored(sailor))) == ([], [])
    assert "Seacraft Untrained" in text_of(player.opens("mastery:sheet", sailor))


def test_adopting_changes_no_choice_where_the_entry_has_an_identity(stranger, player, sailor):
    other, before = stranger.starts_campaign(), stored(sailor).choices
    player.joins(other, "Oda", sailor)
    stranger.taps(
        "campaigns:adopt",
        other,
        sailor,
        own=hidden(stranger.opens("campaigns:character", other, sailor), "own"),
    )
    assert (stored(sailor).choices, stored(sailor).faults) == (before, [])


def test_adopting_a_class_brings_all_that_it_needs(gm, campaign, player):
    homebrew = {
        "masteries": [{"name": "Song", "kind": "skill"}],
        "progressions": [{"name": "Quick", "starting": 6, "rates": [[2, 2]]}],
        "classes": [
            {"name": "Bard", "weapon_cap": "Basic", "skill_progression": "Quick", "granted_skills": ["Song"]}
        ],
    }
    bard = player.uploads(
        {"format": 1, "game": "mastery", "name": "Lark", "class": "Bard", "level": 3, "homebrew": homebrew}
    )
    before = stored(bard).game.files.report(stored(bard).evaluation)
    player.joins(campaign, "Oda", bard)
    gm.taps("campaigns:adopt", campaign, bard, own=clash(bard))
    assert (stored(bard).faults, stored(bard).game.files.report(stored(bard).evaluation)) == ([], before)
    assert rules_of(Campaign.objects.get()).class_named("Bard") == stored(bard).evaluation.character_class


def test_an_unknown_name_is_asked_about_and_not_merged(gm, campaign, player):
    sailing, orc = gm.adds_homebrew(campaign, "masteries", **SAILING), player.makes("Orc", 1, {1: "sailing"})
    player.joins(campaign, "Oda", orc)
    assert stored(orc).choices.ledger == {(1, "sailing")}
    player.taps("settle_clash", orc, use=clash(orc))
    assert (stored(orc).choices.ledger, stored(orc).faults) == ({(1, sailing)}, [])


def test_two_entries_that_release_0_2_gave_one_key_stay_two(gm, player):
    def with_sailing(name):
        return {"masteries": [{"key": "Sailing", "name": name, "kind": "skill"}]}

    index = {"format": 1, "campaigns": [{"name": "B", "game": "mastery", "homebrew": with_sailing("Riding")}]}
    gm.submits("upload", file=as_upload(index))
    table = Campaign.objects.get()
    orc = player.uploads(
        example("fighter") | {"investments": {"1": ["Sailing"]}, "homebrew": with_sailing("Sailing")}
    )
    player.joins(table, "Oda", orc)
    assert faults(stored(orc).faults) == [("no_access", 1, "Sailing")]
    assert "This cannot be undone" in text_of(player.is_asked("settle_clash", orc, use=clash(orc)))
    player.taps("settle_clash", orc, use=clash(orc))
    assert (stored(orc).summary.best, stored(orc).faults) == (["Tactics Skilled", "Riding Untrained"], [])


def test_an_archived_class_is_told_to_both(gm, campaign, player):
    gm.changes_homebrew(campaign, "classes", "Orc", how="archive")
    player.joins(campaign, "Oda")
    assert "Orc is archived in this campaign" in text_of(player.brings(campaign, player.makes("Orc")))
    assert "Has something that is archived Orc" in review_page(gm, campaign)


PARTY = "Name,Class,Level,Status\nAda,Orc,1,Active\nSpy,Thief,2,Hidden\nOld,Knight,3,retired"


@pytest.mark.parametrize(("answer", "seen"), [({}, set()), ({"shown": "on"}, {"Ada", "Old"})])
def test_a_gms_party_is_shown_only_if_the_gm_says_so(gm, campaign, player, brannoc, answer, seen):
    gm.confirms(gm.submits("upload_party", cells=PARTY, campaign=campaign.slug), **answer)
    assert set(re.findall("Ada|Spy|Old", text_of(player.opens("campaigns:party", campaign)))) == seen
    assert Character.objects.get(name="Old").seat.retired


def test_a_players_hidden_row_is_refused_and_not_shown(player, campaign, brannoc):
    answer = player.confirms(player.submits("upload_party", cells=PARTY, campaign=campaign.slug))
    assert "Row 3 is Hidden, and only a GM can hide" in text_of(answer)
    assert Character.objects.count() == 1


def test_a_gms_uploaded_file_is_offered_hidden(gm, campaign):
    page = gm.submits("upload", file=as_upload(example("fighter")), campaign=campaign.slug)
    assert 'name="hidden" checked' in markup_of(page)


def test_rows_that_are_on_the_roster_are_not_ticked(gm, campaign):
    gm.confirms(gm.submits("upload_party", cells=PARTY, campaign=campaign.slug))
    preview = gm.submits("upload_party", cells=f"{PARTY.lower()}\nNew,Orc,1,", campaign=campaign.slug)
    assert text_of(preview).count("Already here") == 3
    gm.confirms(preview)
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Ada", "New", "Old", "Spy"]
