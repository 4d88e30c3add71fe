"""A campaign's own rules."""

import json
import re
from dataclasses import asdict, replace

import pytest

from characters.core.choices.state import rules_of
from characters.models import Campaign, Character
from rules.mastery.actions import paired_attribute
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.rulebook import Pool
from tests.scenario import faults
from tests.visitor import hidden, key_of, stored, text_of

SAILING = {"name": "Sailing", "kind": "skill", "attribute": "Wisdom"}
BARD = {
    "name": "Bard",
    "weapon_progression": "Expert",
    "skill_progression": "Master",
    "weapon_cap": "Expert",
    "entropic_count": 0,
}


def official(name, **changes):
    """The class form as it opens, with some changes."""
    values = asdict(bundled_rulebook().classes[name]) | changes
    return {field: value for field, value in values.items() if value is not False}


def edit(gm, campaign, part, key, /, **data):
    return gm.changes_homebrew(campaign, part, key, **data)


def remove(gm, campaign, part, name, how):
    return edit(gm, campaign, part, key_of(campaign, part, name), how=how)


@pytest.fixture
def bard(gm, campaign, player):
    """Of a homebrew class, on a homebrew progression, with a point in a homebrew skill."""
    sailing = gm.adds_homebrew(campaign, "masteries", **SAILING)
    quick = gm.adds_homebrew(campaign, "progressions", name="Quick", starting=6, from0=2, rate0=2)
    gm.adds_homebrew(campaign, "classes", **BARD | {"skill_progression": quick, "granted_skills": "Presence"})
    player.joins(campaign, "Oda")
    player.submits("mastery:start_in", campaign, "bard", name="Lark", level=3)
    character = Character.objects.get(name="Lark")
    assert player.adds(character, 1, sailing).status_code == 200
    return character


def test_homebrew_holds_in_its_campaign_only(player, bard, campaign):
    assert stored(bard).evaluation.totals(Pool.SKILL, 3) == (10, 1, 4)
    assert "Bard" in text_of(player.opens("mastery:campaign_reference", campaign, chapter="classes"))
    assert "Bard" not in text_of(player.opens("new_character"))
    assert player.adds(player.makes(), 1, key_of(campaign, "masteries", "Sailing")).status_code == 409


@pytest.mark.parametrize("name", bundled_rulebook().classes)
def test_saving_a_class_as_it_is_changes_nothing(gm, campaign, name):
    assert "18 as in the official rules" in text_of(edit(gm, campaign, "classes", name, **official(name)))


def test_the_gm_sees_who_would_break_before_saving_and_sheets_are_only_flagged(gm, campaign, brannoc):
    before, stricter = stored(brannoc).choices, official("Fighter", barred_skills=["Stealth"])
    question = edit(gm, campaign, "classes", "Fighter", **stricter, agreed="")
    assert "This would break 1 character" in text_of(question)
    assert "Brannoc: A Fighter cannot learn Stealth" in text_of(question)
    assert stored(brannoc).faults == []
    edit(gm, campaign, "classes", "Fighter", **stricter, agreed=hidden(question, "agreed"))
    assert (stored(brannoc).choices, len(stored(brannoc).faults)) == (before, 3)
    remove(gm, campaign, "classes", "Fighter", "reset")
    assert stored(brannoc).faults == []


def test_house_rules_are_the_gms_and_are_previewed_too(gm, campaign, player, brannoc):
    assert "The GM sets the house rules" in text_of(
        player.submits("set_house_rule", brannoc, "max_level", value=50)
    )
    shorter = {"banking": "True", "max_level": 2, "d2_explodes": "True"}
    question = gm.is_asked("campaigns:rules", campaign, **shorter)
    assert "Brannoc: The house rules end at level 2." in text_of(question)
    player.removes(brannoc, 3, "Stealth")
    gm.submits("campaigns:rules", campaign, **shorter, agreed=hidden(question, "agreed"))
    player.taps("undo", brannoc)
    assert faults(stored(brannoc).faults) == [("past_max_level", 3, None)]


def test_a_rename_carries_through_to_sheets_and_files(gm, campaign, player, stranger, brannoc):
    edit(gm, campaign, "masteries", "Swords", name="Blades")
    gm.submits("campaigns:homebrew", campaign, "masteries", name="Swords", kind="skill")
    assert "Blades Basic" in text_of(player.opens("mastery:sheet", brannoc))
    file = player.opens("download", brannoc).json()
    assert "Blades" in file["investments"]["2"]
    assert stored(stranger.uploads(file)).choices == stored(brannoc).choices


def test_what_is_in_use_is_archived_not_deleted(gm, campaign, player, bard):
    for part, key in (("masteries", "Sailing"), ("classes", "Bard"), ("progressions", "Quick")):
        assert f"Archived {key}" in text_of(remove(gm, campaign, part, key, "delete"))
    sailing = key_of(campaign, "masteries", "Sailing")
    assert stored(bard).evaluation.standing(sailing, 3).points == 1
    assert stored(bard).faults == []
    assert "Sailing is archived" in text_of(player.adds(bard, 2, sailing))
    assert player.opens("mastery:start_in", campaign, "bard").status_code == 404


def test_a_class_that_only_a_history_uses_is_still_in_use(gm, campaign, player, bard):
    player.taps("mastery:set_class", bard, key="Orc")
    assert "Archived Bard" in text_of(remove(gm, campaign, "classes", "Bard", "delete"))
    assert "Lark Bard 3" in text_of(player.taps("undo", bard))


def test_unused_homebrew_can_be_deleted(gm, campaign):
    gm.submits("campaigns:homebrew", campaign, "masteries", **SAILING)
    remove(gm, campaign, "masteries", "Sailing", "delete")
    assert "Sailing" not in text_of(gm.opens("campaigns:rules", campaign))


def test_a_file_carries_its_homebrew_to_another_server(player, stranger, bard, command, tmp_path):
    file = player.opens("download", bard).json()
    (tmp_path / "lark.json").write_text(json.dumps(file))
    answer = command("validate", tmp_path / "lark.json", "--json").answer
    assert (answer["legal"], answer["masteries"]["Sailing"]["rank"], answer["warnings"]) == (
        True,
        "Untrained",
        [],
    )
    assert stranger.opens("download", stranger.uploads(file)).json() == file


def test_own_homebrew_is_kept_and_flagged_in_another_campaign(player, stranger, bard):
    copy, other = stranger.uploads(player.opens("download", bard).json()), stranger.starts_campaign("Other")
    before = stored(copy).choices
    stranger.submits("campaigns:bring", other, character=copy.slug)
    assert faults(stored(copy).faults) == [("foreign_class", None, None), ("no_access", 1, "Sailing")]
    assert "The class Bard is not in this campaign’s rules" in text_of(stranger.opens("character", copy))
    stranger.submits("campaigns:change_seat", other, copy, change="take_out")
    assert (stored(copy).choices, stored(copy).faults) == (before, [])


@pytest.mark.parametrize(("kind", "attribute"), [("elemental_form", "Wisdom"), ("skill", "Intelligence")])
def test_a_new_form_follows_the_casting_attribute_and_a_new_skill_intelligence(gm, campaign, kind, attribute):
    assert b'<option value="" selected>' in gm.opens("campaigns:homebrew", campaign, "masteries").content
    key = gm.adds_homebrew(campaign, "masteries", name="Ice", kind=kind, attribute="")
    gm.submits("mastery:start_in", campaign, "druid", level=1)
    druid = stored(Character.objects.get())
    assert paired_attribute(druid.evaluation, 1, druid.rulebook.masteries[key]) == attribute


def test_two_tabs_on_one_class_each_keep_their_change(gm, campaign):
    shown = hidden(gm.opens("campaigns:homebrew", campaign, "classes", key="Fighter"), "shown")
    as_opened = {name: values for name, values in json.loads(shown).items() if values}
    edit(gm, campaign, "classes", "Fighter", **as_opened | {"name": "Warrior"}, shown=shown)
    edit(gm, campaign, "classes", "Fighter", **as_opened | {"weapon_cap": "Basic"}, shown=shown)
    fighter = rules_of(Campaign.objects.get()).classes["Fighter"]
    assert fighter == replace(bundled_rulebook().classes["Fighter"], name="Warrior", weapon_cap="Basic")


def test_a_second_fault_at_one_level_is_named_to_the_gm(gm, campaign, brannoc):
    edit(gm, campaign, "classes", "Fighter", **official("Fighter", weapon_progression="Skilled"))
    assert "over_budget" in {each.code for each in stored(brannoc).faults}
    poorer = official("Fighter", weapon_progression="Skilled", skill_progression="Skilled")
    question = text_of(edit(gm, campaign, "classes", "Fighter", **poorer, agreed=""))
    assert "Brannoc: Level 1 spends 3 skill points" in question
    assert "weapon point" not in question


@pytest.mark.parametrize(
    ("part", "data", "cause"),
    [
        ("masteries", SAILING | {"name": " swords"}, "That name is in use"),
        ("progressions", {"name": "Odd", "starting": 1, "from0": 5}, "Fill in both"),
        (
            "progressions",
            {"name": "Odd", "starting": 1, "from0": 5, "rate0": 1, "from1": 5, "rate1": 2},
            "later level",
        ),
        ("classes", BARD | {"spell_progression": "Expert"}, "needs a casting attribute"),
        ("classes", BARD | {"granted_skills": "Lore", "barred_skills": "Lore"}, "both granted and barred"),
        ("classes", BARD | {"entropic_count": 1}, "more entropic forms than it is offered"),
    ],
)
def test_homebrew_that_makes_no_sense_is_refused(gm, campaign, part, data, cause):
    answer = gm.submits("campaigns:homebrew", campaign, part, **data)
    assert (answer.status_code, cause in text_of(answer)) == (422, True)


def test_a_skills_usual_attribute_is_the_last_one_chosen(gm, campaign):
    key = gm.adds_homebrew(campaign, "masteries", name="Sailing", kind="skill", attribute="Agility")
    for attribute in ("Wisdom", "Strength"):
        gm.changes_homebrew(campaign, "masteries", key, name="Sailing", kind="skill", attribute=attribute)
    assert re.search(r"Sailing .*?Skill, Strength [^,]", text_of(gm.opens("campaigns:rules", campaign)))


def test_homebrew_has_its_makers_line_which_travels_in_files(gm, player, stranger, campaign):
    line = "Steer <b>ships</b> {by} night."
    gm.adds_homebrew(campaign, "masteries", **SAILING, line=line)
    gm.adds_homebrew(campaign, "classes", **BARD, line="You sing.")
    assert "500" in text_of(edit(gm, campaign, "classes", "Thief", **official("Thief", line="x" * 501)))
    assert rules_of(Campaign.objects.get()).classes["Thief"].line == ""
    player.joins(campaign, "Oda")
    found = player.opens("mastery:campaign_reference", campaign, search="ships")
    assert line in text_of(found)
    assert b"<b>ships" not in found.content
    player.submits("mastery:start_in", campaign, "bard", name="Lark", level=1)
    file = json.loads(player.opens("download", Character.objects.get(name="Lark")).content)
    copy = stored(stranger.uploads(file))
    assert copy.evaluation.character_class.line == "You sing."
    assert copy.rulebook.mastery_named("Sailing").line == line
