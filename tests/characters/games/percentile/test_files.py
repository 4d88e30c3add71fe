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
        (actor(("Climbing",)), "not understood. None of its skills has"),
        (actor() | {"items": []}, "not understood. None of its items is an attribute"),
        (actor() | {"items": actor(("Climbing", "@agl"))["items"][2:]}, "None of its items is an attribute"),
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


@pytest.mark.parametrize(("kind", "key"), [("being", "system"), ("entity", "system"), ("entity", "data")])
def test_an_older_actor_keeps_its_attributes_as_traits(validate, kind, key):
    items = [
        {"name": code, "type": "trait", key: {"abbrev": code, "intensity": "attribute", "textValue": score}}
        for code, score in (("agl", "14"), ("dex", "12"))
    ]
    items.append({"name": "Climbing", "type": "skill", key: {"skillBaseFormula": "@agl, @dex"}})
    run = validate({"name": "Eda", "type": kind, "items": items})
    assert {name: each["score"] for name, each in run.answer["attributes"].items()} == {
        "Agility": 14,
        "Dexterity": 12,
    }
    assert (run.status, run.err, run.answer["skills"]["Climbing"]["ml"]) == (0, "", 13 * 3)


def test_a_blank_formula_needs_no_warning(validate):
    run = validate(actor(("Bite", "", 0, 41), ("Sting", None, 0, 7)))
    assert ([each["ml"] for each in run.answer["skills"].values()], "The formula" in run.err) == (
        [41, 7],
        False,
    )


def test_a_skill_adopts_its_parents_ml(validate):
    file = actor(("Melee", "@dex, @agl", 2, 61), ("Club", "@dex, @agl", 0, None), ("Net", "@dex", 0, 9))
    melee, club, net = (each["system"] for each in file["items"][2:5])
    melee["shortcode"] = "melee"
    club |= {"parentSkillCode": "melee", "adoptParentMasteryLevel": True}
    net |= {"parentSkillCode": "gone", "adoptParentMasteryLevel": True}
    run = validate(file)
    assert [each["ml"] for each in run.answer["skills"].values()] == [61, 61, 9]
    assert "The ML of Club is its parent skill’s" in run.err


def test_an_empty_score_and_a_fractional_multiple_come_in_and_are_named(validate):
    file = actor(("Juggling", "@agl", 2.5, None))
    file["items"][1]["system"]["scoreBase"] = None
    run = validate(file)
    assert (run.status, list(run.answer["attributes"]), run.answer["skills"]["Juggling"]["ml"]) == (
        0,
        ["Agility"],
        27,
    )
    assert "no score for Dexterity" in run.err
    assert "The multiple of Juggling was rounded down" in run.err
