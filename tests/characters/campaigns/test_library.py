"""Homebrew between a GM's library and their campaigns."""

import pytest

from characters.core import limits
from characters.core.choices.state import rules_of
from characters.models import Campaign, SavedEntry
from tests.characters.games.mastery.test_homebrew import BARD, SAILING, official
from tests.characters.transfer.test_archives import HOMEBREW
from tests.scenario import example
from tests.visitor import hidden, key_of, stored, text_of


def rules(campaign):
    return rules_of(Campaign.objects.get(pk=campaign.pk))


def saves(gm, campaign, part, name):
    answer = gm.submits("campaigns:save_to_library", campaign, part, key=key_of(campaign, part, name))
    return text_of(answer)


def adds(gm, campaign, name):
    return text_of(
        gm.submits("campaigns:add_from_library", campaign, add=SavedEntry.objects.get(name=name).slug)
    )


def skill_points(campaign, name):
    rulebook = rules(campaign)
    return rulebook.progressions[
        rulebook.classes[key_of(campaign, "classes", name)].skill_progression
    ].starting


@pytest.fixture
def second(gm):
    return gm.starts_campaign("The Ford")


@pytest.fixture
def bard(gm, campaign):
    """A saved class that needs a progression and a skill, in a campaign that has other homebrew too."""
    sailing = gm.adds_homebrew(campaign, "masteries", **SAILING)
    gm.adds_homebrew(campaign, "masteries", name="Juggling", kind="skill")
    quick = gm.adds_homebrew(campaign, "progressions", name="Quick", starting=6)
    gm.adds_homebrew(campaign, "classes", **BARD | {"skill_progression": quick, "granted_skills": sailing})
    saves(gm, campaign, "classes", "Bard")
    return SavedEntry.objects.get()


@pytest.mark.parametrize("file", HOMEBREW)
def test_an_entry_is_saved_and_added_once_and_each_table_has_its_own_copy(gm, file):
    first, other = (gm.starts_campaign(name, example(file)["game"]) for name in ("One", "Two"))
    part, values = HOMEBREW[file]
    key = gm.adds_homebrew(first, part, **values)
    assert "Saved Sailing to your library" in saves(gm, first, part, "Sailing")
    assert "already in your library" in saves(gm, first, part, "Sailing")
    assert "Added Sailing." in adds(gm, other, "Sailing")
    assert "already has Sailing" in adds(gm, other, "Sailing")
    assert getattr(rules(other), part) == getattr(rules(first), part)

    gm.changes_homebrew(first, part, key, **values | {"name": "Rowing"})
    assert "Sailing" in text_of(gm.opens("campaigns:library"))
    assert "Remove Sailing" in text_of(gm.is_asked("campaigns:library", remove=SavedEntry.objects.get().slug))
    gm.submits("campaigns:library", remove=SavedEntry.objects.get().slug)
    assert not SavedEntry.objects.exists()
    assert getattr(rules(other), part)[key].name == "Sailing"


def test_a_class_brings_what_it_needs_and_nothing_else(gm, bard, second):
    assert "Comes with Sailing, Quick" in text_of(gm.opens("campaigns:library"))
    assert "Added Bard, with Sailing and Quick." in adds(gm, second, "Bard")
    assert skill_points(second, "Bard") == 6
    assert "Juggling" not in [each.name for each in rules(second).masteries.values()]


def test_what_a_class_needs_never_changes_what_the_campaign_has(gm, bard, second):
    sailing = gm.adds_homebrew(second, "masteries", **SAILING | {"attribute": "Strength"})
    quick = gm.adds_homebrew(second, "progressions", name="Quick", starting=1)
    assert "Added Bard, with Quick (2)." in adds(gm, second, "Bard")
    assert "already has Bard" in adds(gm, second, "Bard")
    now = rules(second)
    assert (skill_points(second, "Bard"), now.progressions[quick].starting) == (6, 1)
    assert now.classes[bard.key].granted_skills == (sailing,)
    assert now.masteries[sailing].attributes == ("Strength",)


def test_a_changed_official_progression_arrives_as_a_new_one(gm, campaign, second):
    usual = rules(second).progressions["Master"]
    gm.changes_homebrew(campaign, "progressions", "Master", name="Master", starting=29)
    gm.adds_homebrew(campaign, "classes", **BARD)
    saves(gm, campaign, "classes", "Bard")
    assert "already has Bard" in adds(gm, campaign, "Bard")
    adds(gm, second, "Bard")
    assert (skill_points(second, "Bard"), rules(second).progressions["Master"]) == (29, usual)


@pytest.mark.parametrize("file", HOMEBREW)
def test_a_name_that_is_in_use_is_refused(gm, file):
    first, other = (gm.starts_campaign(name, example(file)["game"]) for name in ("One", "Two"))
    part, values = HOMEBREW[file]
    gm.adds_homebrew(first, part, **values)
    gm.adds_homebrew(other, part, **values | {"name": "SAILING"})
    saves(gm, first, part, "Sailing")
    before = rules(other)
    assert "called SAILING. Rename it first." in adds(gm, other, "Sailing")
    assert rules(other) == before


def test_another_version_replaces_the_saved_one_only_after_a_yes(gm, campaign, bard):
    gm.changes_homebrew(
        campaign, "progressions", key_of(campaign, "progressions", "Quick"), name="Quick", starting=7
    )
    asked = gm.is_asked("campaigns:save_to_library", campaign, "classes", key=bard.key)
    assert "Replace Bard in your library?" in text_of(asked)
    assert SavedEntry.objects.get().homebrew == bard.homebrew
    saves(gm, campaign, "classes", "Bard")
    assert SavedEntry.objects.get().homebrew["progressions"][0]["starting"] == 7


def test_one_question_comes_before_a_class_is_replaced_and_names_who_would_break(
    gm, player, campaign, second
):
    gm.changes_homebrew(campaign, "classes", "Fighter", **official("Fighter", barred_skills=["Stealth"]))
    saves(gm, campaign, "classes", "Fighter")
    sent = {"add": SavedEntry.objects.get().slug}
    assert "Replace the campaign’s Fighter?" in text_of(
        gm.is_asked("campaigns:add_from_library", second, **sent)
    )
    player.joins(second, "Pia", hero := player.makes("Fighter", 1, {1: "Stealth"}))
    asked = gm.is_asked("campaigns:add_from_library", second, **sent)
    assert "This would break 1 character" in text_of(asked)
    assert "takes the place of" in text_of(asked)
    assert not stored(hero).faults
    gm.submits("campaigns:add_from_library", second, **sent, agreed=hidden(asked, "agreed"))
    assert stored(hero).faults


def test_the_limits_of_a_library_and_of_a_campaign_hold(gm, campaign, bard, second, monkeypatch):
    monkeypatch.setattr(limits, "ON_A_SHELF", 1)
    monkeypatch.setattr(limits, "HOMEBREW_ENTRIES", 1)
    assert "at most 1 homebrew entries" in saves(gm, campaign, "masteries", "Sailing")
    gm.adds_homebrew(second, "masteries", name="Rowing", kind="skill")
    assert "at most 1 masteries" in adds(gm, second, "Bard")
    assert bard.key not in rules(second).classes


def test_a_second_gm_reaches_nothing_of_the_library(gm, stranger, bard, second):
    stranger.joins(second, "Sam")
    second.members.update(is_gm=True)
    assert "Bard" not in text_of(stranger.opens("campaigns:library"))
    assert "Bard" not in text_of(stranger.opens("campaigns:add_from_library", second))
    assert "no longer in your library" in adds(stranger, second, "Bard")
    stranger.submits("campaigns:library", remove=bard.slug)
    assert SavedEntry.objects.exists()
    assert bard.key not in rules(second).classes


def test_an_entry_cannot_go_to_another_game_or_be_saved_after_it_was_deleted(gm, campaign, bard):
    assert "no longer in your library" in adds(gm, gm.starts_campaign("Hârn", "percentile"), "Bard")
    for part, key in (("classes", "Gone~00000000"), ("spells", bard.key)):
        answer = gm.submits("campaigns:save_to_library", campaign, part, key=key)
        assert "no longer has that homebrew" in text_of(answer)
