import json

import pytest

from tests.scenario import example

MAREN = example("climber")


@pytest.fixture
def validate(tmp_path, command):
    def run(content):
        (tmp_path / "a.json").write_text(json.dumps(content))
        return command("validate", tmp_path / "a.json", "--json")

    return run


def actor(*skills):
    scores = [
        {"name": code, "type": "attribute", "system": {"shortcode": code, "scoreBase": score}}
        for code, score in (("agl", 11), ("dex", 10))
    ]
    fields = ("skillBaseFormula", "initSkillMult", "masteryLevelBase", "improveFlag")
    items = [
        {"name": name, "type": "skill", "system": dict(zip(fields, values, strict=False))}
        for name, *values in skills
    ]
    others = [
        {"name": "Rope", "type": "miscgear"},
        {"name": "Axe", "type": "weapongear"},
        {"name": "Body", "type": "corpus"},
    ]
    return {"name": "Eda", "type": "being", "items": scores + items + others}


def test_a_download_holds_all_that_was_uploaded(player):
    file = MAREN | {"flagged": ["Melee"], "house_rules": {"clamp_eml": False}}
    assert player.opens("download", player.uploads(file)).json() == file


def test_names_match_as_typed_and_an_unknown_skill_is_kept_and_flagged(validate):
    run = validate(
        MAREN | {"attributes": {" reason": 12, "WILL": 10}, "skills": {"folklore ": None, "Climing": 40}}
    )
    assert run.answer["skills"]["Folklore"]["ml"] == 11
    assert (run.status, run.answer["skills"]["Climing"]["ml"]) == (1, 40)
    assert [
        (each["code"], "Did you mean Climbing?" in each["message"]) for each in run.answer["problems"]
    ] == [("unknown_mastery", True)]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (MAREN | {"skills": {"Melee": "high"}}, "must be a whole number"),
        (MAREN | {"skills": {"Melee": 1, "melee ": 2}}, "is there twice"),
        (MAREN | {"custom_skills": {"X": {"attributes": []}}}, "at least one attribute"),
        (MAREN | {"custom_skills": {"X": {"attributes": ["Aurra"]}}}, "Did you mean Aura?"),
        (actor() | {"type": "vehicle"}, "Only a being"),
        (actor(("Climbing", "@agl", 1, "ten")), "In the skill “Climbing”"),
    ],
)
def test_an_unreadable_file_names_the_cause(validate, file, cause):
    run = validate(file)
    assert (run.status, cause in run.err) == (2, True)


@pytest.mark.parametrize("formula", ["@agl, @dex", "sb(attr.agl, attr.dex)"])
def test_a_foundry_actor_in_either_spelling(validate, formula):
    run = validate(actor(("Climbing", formula, 3, None), ("Juggling", formula, 1, 40)))
    assert [(each["base"], each["ml"]) for each in run.answer["skills"].values()] == [(11, 33), (11, 40)]
    assert "Left out: gear (2) and body." in run.err


def test_any_other_formula_keeps_the_ml_and_says_so(validate, player):
    file = actor(("Climbing", "sb(attr.agl, attr.dex) + 5", 3, 140, True))
    run = validate(file)
    climbing = run.answer["skills"]["Climbing"]
    assert (run.status, climbing["ml"], climbing["base"], climbing["opening"], climbing["cap"]) == (
        0,
        140,
        None,
        None,
        None,
    )
    assert "The formula of Climbing could not be read" in run.err
    ours = player.opens("download", player.uploads(file)).json()
    assert (validate(ours).answer["skills"], ours["flagged"]) == (run.answer["skills"], ["Climbing"])
