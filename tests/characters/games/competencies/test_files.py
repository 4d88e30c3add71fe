import json

import pytest

from tests.scenario import example

ODA = example("swordswoman")


@pytest.fixture
def validate(tmp_path, command):
    def run(*dropped, **changed):
        path = tmp_path / "oda.json"
        path.write_text(
            json.dumps({key: value for key, value in (ODA | changed).items() if key not in dropped})
        )
        return command("validate", path, "--json")

    return run


def test_a_preset_needs_no_group_or_column(validate):
    assert validate("group", "column", **{"class": " fighter "}).answer == validate().answer


def test_names_match_as_people_type_them(validate):
    investments = {"1": {"long sword": 10, "KNOCKDOWN": 1, "Grab": 1, "Trip": 0}}
    answer = validate(investments=investments, group="warrior").answer
    assert (answer["weapons"]["Longsword"]["points"], answer["warnings"]) == (10, [])
    assert [name for name, each in answer["maneuvers"].items() if each["points"]] == [
        "Knock Down",
        "Swipe/Grab",
    ]


def test_a_near_miss_is_a_weapon_with_a_question(validate):
    answer = validate(investments={"1": {"Blok": 1, "Longswrod": 1}}).answer
    assert answer["weapons"]["Blok"] == {"points": 1, "column": "Unschooled", "attack_bonus": 2}
    assert [each.rpartition(". ")[2] for each in answer["warnings"]] == [
        "Did you mean Block?",
        "Did you mean Longsword?",
    ]


def test_house_rules(validate):
    rules = {"column_costs": "total", "maneuver_bonus": "from_unschooled"}
    answer = validate("proficiencies", house_rules=rules).answer
    assert (answer["weapons"]["Longsword"]["column"], answer["maneuvers"]["Block"]["bonus"]) == (
        "Mastered",
        -1,
    )


def test_an_illegal_file_is_a_no_with_its_reason(validate):
    run = validate(investments={"2": {"Parry": 1}, "9": {"Trip": 11}})
    assert (run.status, run.answer["problems"][0]["code"], run.answer["problems"][0]["level"]) == (
        1,
        "no_access",
        2,
    )
    assert [each["code"] for each in run.answer["plan_problems"]] == ["over_level_limit"]


@pytest.mark.parametrize(
    ("dropped", "changed", "cause"),
    [
        (("group", "column"), {"class": "Figther"}, "needs a “group” and a “column”. Did you mean Fighter?"),
        (("column",), {"class": "Hunter"}, "“column” is missing"),
        ((), {"group": "Wizard"}, "“group” must be Warrior, Priest, Knave or Scholar"),
        ((), {"level": 21}, "must be at most 20"),
        ((), {"investments": {"21": {}}}, "from 1 to 20, not 21"),
        ((), {"investments": {"1": {"Axe": -1}}}, "must be at least 0"),
        ((), {"investments": {"1": ["Axe"]}}, "must be an object"),
        ((), {"other_skills": {"1": "3"}}, "must be a whole number"),
        ((), {"house_rules": {"column_costs": "cheap"}}, "“per_step” or “total”"),
    ],
)
def test_an_unreadable_file_names_its_cause(validate, dropped, changed, cause):
    run = validate(*dropped, **changed)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
