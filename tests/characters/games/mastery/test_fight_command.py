"""`pointwright fight`, against the answers of a separate implementation."""

import json
import subprocess
import sys

import pytest

from tests.scenario import EXAMPLES, example

FIGHTS = [json.loads(line) for line in (EXAMPLES / "fights.jsonl").read_text().splitlines()]
ALDITH = FIGHTS[1]["characters"][0]


@pytest.fixture
def fight(command, tmp_path):
    def run(characters, *arguments):
        paths = [tmp_path / f"{number}.json" for number in range(len(characters))]
        for path, character in zip(paths, characters, strict=True):
            path.write_text(json.dumps(character))
        return command("fight", *paths, *arguments)

    return run


@pytest.mark.parametrize(("case", "word"), [*zip(FIGHTS, ["Easy", "Hard", "Deadly"], strict=True)])
def test_the_examples(fight, case, word):
    foes = [f"--foe={name}={number}" for name, number in case["foes"].items()]
    answer, right = fight(case["characters"], *foes, "--runs", 50_000, "--json").answer, case["answer"]
    assert answer == {
        "win": pytest.approx(right["win"], abs=0.015),
        "someone_falls": pytest.approx(right["someone_falls"], abs=0.015),
        "rounds": right["rounds"],
        "verdict": word,
        "characters": [
            {
                "name": each["name"],
                "falls": pytest.approx(each["falls"], abs=0.015),
                "deals": pytest.approx(each["deals"], abs=0.001),
                "takes": pytest.approx(each["takes"], abs=0.001),
            }
            for each in right["characters"]
        ],
    }


def test_the_same_seed_gives_the_same_answer(fight):
    first, again, other = (
        fight([ALDITH], "--foe", "boar", "--seed", each, "--json").out for each in (7, 7, -7)
    )
    assert first == again != other


def test_a_character_fights_as_its_play_leaves_it(fight):
    hurt = ALDITH | {"play": {"health_lost": 8, "armor_wear": {"Aketon": 99}}}
    rested, worn = (fight([each], "--foe", "Boar", "--json").answer for each in (ALDITH, hurt))
    assert worn["win"] < rested["win"] - 0.2
    assert worn["characters"][0]["takes"]["Boar"] > rested["characters"][0]["takes"]["Boar"]


def test_a_character_that_is_already_down_is_named(fight):
    out = fight([ALDITH | {"play": {"health_lost": 99}}], "--foe", "Boar").out
    assert "Aldith is already at 0 health, and counts as fallen.\n" in out


def test_magan_that_is_not_rolled_counts_as_its_average(fight):
    magus = {
        "format": 1,
        "game": "mastery",
        "name": "Ysolde",
        "class": "Magus",
        "level": 1,
        "investments": {"1": ["Fire"]},
        "attribute_scores": {"Intelligence": 9, "Endurance": 4},
        "spells": [{"name": "Flame Dart", "form": "Fire", "command": "Obliterate", "reach": "Close"}],
    }
    # The dice are a d2 and a d3, whose means add up to 3.5, which rounds to 4.
    unrolled, average = (
        fight([magus | {"pool_dice": {"health": [2], "familiar": [1]} | dice}], "--foe", "Boar", "--json")
        for dice in ({}, {"magan": [2, 2]})
    )
    assert unrolled.answer == average.answer
    assert "Magan is not rolled yet" in unrolled.err
    assert "Magan" not in average.err


def test_a_minions_count_is_the_heads_of_one_group(fight):
    unarmored = ALDITH | {"kit": {"weapons": [{"name": "Selfbow"}]}}
    answer = fight([unarmored], "--foe", "Militia=12", "--json").answer
    assert answer["characters"][0]["takes"] == {"Militia": 18}  # 12d2, and an archer cannot defend.


def test_in_words(fight):
    out = fight(FIGHTS[2]["characters"], "--foe", "Thug=2", "--foe", "Veteran").out
    assert out.startswith("Deadly. The party wins: 1")
    assert "  Against Veteran: deals 0.4 and takes 7.1 a round.\n" in out
    assert "Thug can hardly hurt anyone.\nAldith can hardly hurt Veteran.\n" in out
    assert "Plain attacks only" in out


@pytest.mark.parametrize(
    ("characters", "arguments", "cause"),
    [
        ([ALDITH], ["--foe", "Oger"], "no creature called “Oger”. Did you mean Ogre?"),
        ([ALDITH], ["--foe", "Boar=0"], "whole number from 1, not “0”"),
        ([ALDITH], ["--foe", "Boar=two"], "whole number from 1, not “two”"),
        ([ALDITH], ["--foe", "Boar", "--foe", "boar=2"], "Boar is named twice"),
        (
            [ALDITH],
            ["--foe", "Boar=1000000000"],
            "1,000,000,000 foes. The odds can be worked out for at most 30",
        ),
        ([ALDITH], ["--foe", "Militia=41"], "at most 40 heads"),
        ([ALDITH] * 13, ["--foe", "Boar"], "13 characters"),
        ([ALDITH], ["--foe", "Boar", "--runs", "0"], "from 1 to 1,000,000"),
        ([ALDITH], [], "--foe"),
        ([ALDITH | {"pool_dice": {"health": [1]}}], ["--foe", "Boar"], "Aldith’s health is unknown"),
        ([example("climber")], ["--foe", "Boar"], "Only a Mastery character"),
        (["no character"], ["--foe", "Boar"], "0.json"),
    ],
)
def test_no_answer(fight, characters, arguments, cause):
    run = fight(characters, *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.slow
def test_the_other_commands_start_without_numpy():
    script = "import django, sys; django.setup(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
