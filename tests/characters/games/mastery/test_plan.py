import json
import subprocess
import sys

import pytest

from characters.campaigns.review import review_of
from characters.games.mastery.planning.grid import sections
from characters.models import Character
from rules.mastery.choices import Goal
from rules.mastery.masteries.options import why_not
from rules.mastery.planning import solver
from tests.scenario import EXAMPLES, left, play, through
from tests.visitor import hidden, markup_of, stored, text_of

THREE = "Swords Master by 15, Two-Handed Weapon Expert by 12, Stealth Skilled by 8"


def accept(player, character, proposal):
    return player.taps(
        "mastery:accept_plan",
        character,
        **{name: hidden(proposal, name) for name in ("points", "attribute_points", "based_on")},
    )


def test_goals_become_a_plan_in_one_undoable_step(player):
    fighter = player.makes("Fighter", 1, {9: "Axes"})
    assert text_of(player.taps("mastery:set_goals", fighter, typed=THREE)).count("Slipping") == 3
    before, proposal = stored(fighter).choices, player.opens("mastery:proposal", fighter)
    assert "Level 9 adds Swords and Two-Handed Weapon; removes Axes" in text_of(proposal)
    assert "2 starting weapon points to spend" in text_of(proposal)
    assert stored(fighter).choices == before
    for _ in range(2):
        assert text_of(accept(player, fighter, proposal)).count("On track") == 3
    player.taps("undo", fighter)
    assert stored(fighter).choices == before


@pytest.mark.parametrize(
    "broken",
    [
        {"points": "[[2"},
        {"points": '[[0, "Swords"]]'},
        {"points": '[[99, "Swords"]]'},
        {"attribute_points": '[[2, "Strengths", 1]]'},
        {"attribute_points": '[[2, "Strength", 0]]'},
    ],
)
def test_a_proposal_that_is_no_list_of_points_changes_nothing(player, broken):
    fighter = player.makes()
    before = stored(fighter)
    sent = {"points": '[[2, "Swords"]]', "based_on": before.character.cursor_id} | broken
    assert player.taps("mastery:accept_plan", fighter, **sent).status_code == 400
    assert stored(fighter).choices == before.choices


def test_a_proposal_is_refused_once_the_character_has_changed_or_if_it_is_illegal(player):
    fighter = player.makes(goals=(Goal("Swords", "Basic"),))
    proposal = player.opens("mastery:proposal", fighter)
    player.adds(fighter, 5, "Axes")
    assert "has changed since" in text_of(accept(player, fighter, proposal))
    forged = player.taps(
        "mastery:accept_plan", fighter, points='[[2, "Fire"]]', based_on=stored(fighter).character.cursor_id
    )
    assert "no longer fits" in text_of(forged)
    assert stored(fighter).choices.ledger == {(5, "Axes")}


def test_a_clash_offers_the_earliest_level_as_one_tap(player):
    fighter = player.makes("Fighter", 3, goals=(Goal("Swords", "Master", 14),))
    page = player.opens("mastery:proposal", fighter)
    assert "Move Swords Master to level 15" in text_of(page)
    answer = player.submits("mastery:take_remedy", fighter, moves=hidden(page, "moves"))
    assert "There is a path" in text_of(answer)


def test_a_time_out_says_could_not_decide(player, command, monkeypatch):
    monkeypatch.setattr(solver, "SECONDS", 0)
    fighter = player.makes()
    player.taps("mastery:set_goals", fighter, typed=THREE)
    assert "Could not decide" in text_of(player.opens("mastery:proposal", fighter))
    run = command(
        "plan", EXAMPLES / "fighter.json", "--goal", "Swords=Master", "--goal", "Ranged=Master", "--json"
    )
    assert (run.status, run.out, "Could not decide" in run.err) == (2, "", True)


def test_a_mistyped_goal_is_named_and_the_text_kept(player):
    answer = player.taps("mastery:set_goals", player.makes(), typed="Lore Basic, Sords Master")
    assert "Did you mean Swords?" in text_of(answer)
    assert b'value="Lore Basic, Sords Master"' in answer.content


def test_a_cell_answers_like_a_click_in_the_builder(player):
    fighter = player.makes("Fighter", 1, {through(1, 2): "Swords"})
    answer = player.taps("mastery:cell", fighter, add="3 Swords")
    assert "Swords reached Basic: d3 → d4" in text_of(answer)
    assert 'aria-label="Swords, level 3, Basic" aria-pressed="true"' in markup_of(answer)
    assert "No weapon points left at level 3" in text_of(player.taps("mastery:cell", fighter, add="3 Axes"))


def test_the_builder_warns_at_the_last_chance_and_follows_the_plan_in_one_tap(player):
    fighter = player.makes(
        "Fighter", 2, {1: "Swords", 3: "Swords, Lore"}, goals=(Goal("Swords", "Basic", 3),)
    )
    page = player.opens("mastery:build", fighter, 2, about="Swords")
    for expected in (
        "Skip Swords now and Basic by 3 is lost",
        "Planned for 3: Swords and Lore",
        "Grand Master in reach",
    ):
        assert expected in text_of(page)
    answer = player.taps(
        "mastery:set_level", fighter, level=3, points="planned", plan_seen=hidden(page, "plan_seen")
    )
    assert "Swords Basic by 3 now needs a point at an earlier level" in text_of(answer)
    assert stored(fighter).choices.level == 3


def test_goals_leave_an_approval_standing(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    player.taps("mastery:set_goals", brannoc, typed="Swords Master")
    assert review_of(stored(brannoc)).status.key == "approved"


def test_a_paper_character_comes_in_with_exactly_its_totals(newcomer):
    newcomer.submits(
        "mastery:paper",
        name="Ilse",
        class_key="Magus",
        level=7,
        daggers=" basic",
        fire="Skilled",
        void=4,
        axes="-",
    )
    state = stored(Character.objects.get())
    assert {key: len(levels) for key, levels in state.evaluation.counted.items() if levels} == {
        "Daggers": 3,
        "Fire": 6,
        "Void": 4,
    }
    assert (state.choices.level, state.choices.entropic_forms, state.faults) == (7, ("Void",), [])


@pytest.mark.parametrize(
    ("typed", "cause"), [("Master", "This sheet cannot be legal"), ("Mastr", "Did you mean Master?")]
)
def test_a_paper_sheet_that_fails_keeps_what_was_typed(newcomer, typed, cause):
    page = newcomer.submits("mastery:paper", name="Tam", class_key="Orc", level=3, swords=typed, lore="2")
    assert cause in text_of(page)
    assert all(f'value="{each}"'.encode() in page.content for each in (typed, "Tam", "2"))
    assert not Character.objects.exists()


def test_the_plan_command_gives_a_file_that_validates(command, tmp_path):
    run = command("plan", EXAMPLES / "fighter.json", "--goal", "Swords=Master@15", "--json")
    assert (run.status, run.answer["feasible"]) == (0, True)
    (tmp_path / "at15.json").write_text(json.dumps(run.answer["character"] | {"level": 15}))
    answer = command("validate", tmp_path / "at15.json", "--json").answer
    assert (answer["legal"], answer["masteries"]["Swords"]["rank"]) == (True, "Master")


@pytest.mark.parametrize(("file", "conflict"), [("fighter", ["swords = master @ 14"]), ("knight-sneaks", [])])
def test_the_plan_command_names_the_conflict_as_typed(command, file, conflict):
    run = command(
        "plan", EXAMPLES / f"{file}.json", "--goal", "Lore=Basic", "--goal", "swords = master @ 14", "--json"
    )
    assert (run.status, run.answer["feasible"], run.answer["conflict"]) == (1, False, conflict)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--goal", "Sords=Basic"], "Did you mean Swords?"),
        (["--goal", "Lore=Basic"] * 31, "The most is 30"),
        ([], "no goals"),
    ],
)
def test_the_plan_command_without_an_answer(command, flags, cause):
    run = command("plan", EXAMPLES / "fighter.json", *flags, "--json")
    assert (run.status, run.out, run.err.count("\n"), cause in run.err) == (2, "", 1, True)


@pytest.mark.slow
def test_a_server_that_never_plans_never_loads_the_solver():
    script = "import django, sys; django.setup(); import config.urls; sys.exit('highspy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=EXAMPLES.parents[1]).returncode == 0


def test_accepting_a_path_chooses_the_form_and_plans_the_score(player):
    cleric = player.makes("Cleric", attribute_dice={"Wisdom": 8}, attribute_rolls={"Wisdom": 15})
    typed = "Sacred Skilled by level six, Wisdom 15 by level 6, Strength 15"
    page = player.taps("mastery:set_goals", cleric, typed=typed)
    assert (text_of(page).count("Slipping"), "Roll Strength first" in text_of(page)) == (2, True)
    assert '<option value="Sacred">' in markup_of(page)
    proposal = player.opens("mastery:proposal", cleric)
    assert "Entropic forms none → Sacred" in text_of(proposal)
    assert text_of(accept(player, cleric, proposal)).count("On track") == 2
    state = stored(cleric)
    assert (state.choices.entropic_forms, state.faults) == (("Sacred",), [])
    assert state.evaluation.attribute("Wisdom", 6).score == 15
    player.taps("mastery:drop_goal", cleric, key="Wisdom", aim="15")
    assert [each.key for each in stored(cleric).choices.all_goals] == ["Sacred", "Strength"]


def test_the_plan_command_chooses_an_open_form(command, tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"format": 1, "game": "mastery", "name": "A", "class": "Cleric", "level": 1}))
    run = command("plan", path, "--goal", "Sacred Skilled by 6", "--json")
    assert (run.status, run.answer["character"]["entropic_forms"]) == (0, ["Sacred"])


@pytest.mark.parametrize(
    ("level", "verdict"), [(3, "All your goals are met"), (1, "Your plan gets there already")]
)
def test_a_plan_that_needs_nothing_more_is_not_offered_up_for_erasing(player, level, verdict):
    fighter = player.makes("Fighter", level, {through(1, 9): "Swords"}, goals=(Goal("Swords", "Basic"),))
    page = text_of(player.opens("mastery:proposal", fighter))
    assert (verdict in page, "Accept this plan" in page) == (True, False)


def test_a_goal_that_no_level_can_meet_says_why(player):
    page = player.opens("mastery:plan", player.makes("Knight", goals=(Goal("Stealth", "Basic"),)))
    assert "Out of reach A Knight cannot learn Stealth." in text_of(page)


def test_the_tally_is_what_the_character_gets(player):
    typed = {"class_key": "Fighter", "level": 10, "swords": 10, "single-weapon": 6, "weapon-and-shield": 5}
    answer = player.taps("mastery:paper", **typed)
    # Of 4 starting points it can use 3. Swords needs 9 of the 14 later ones, and the styles are free.
    assert "Weapons 5 of 18 left and 1 for level 1 only" in text_of(answer)
    again = player.client.get(answer.headers["HX-Replace-Url"])
    assert ('name="single-weapon" value="6"' in markup_of(again), "5 of 18 left" in text_of(again)) == (
        True,
        True,
    )
    player.submits("mastery:paper", **typed)
    assert left(stored(Character.objects.get()).evaluation, "weapon") == 5


def test_the_tally_says_when_no_history_could_have_those_totals(player):
    answer = player.taps("mastery:paper", class_key="Fighter", level=6, swords="Expert", lore=1)
    assert "Weapons Not legal Swords needs 10 points for Expert" in text_of(answer)


def test_the_grids_open_cells_are_those_that_the_builder_would_take():
    character = play("Paladin", 9, {through(2, 17): "Swords", 20: "Ranged"}, house_rules={"banking": False})
    rows = [row for section in sections(character, ()) for row in section.rows]
    assert {row.mastery.key for row in rows} >= set(character.counted)
    for row in rows:
        assert [cell.level for cell in row.cells] == list(range(1, 31))
        for cell in row.cells:
            assert cell.taken or cell.is_open == (not why_not(character, cell.level, row.mastery.key))
