"""The keys of a whole character in its file, and what `validate` says of them."""

import json

import pytest

from characters.files import character_file
from tests.scenario import example
from tests.visitor import stored

ALDITH = example("aldith")


@pytest.fixture
def validate(tmp_path, command):
    def run(**changes):
        (tmp_path / "a.json").write_text(json.dumps(ALDITH | changes))
        return command("validate", tmp_path / "a.json", "--json")

    return run


def test_the_worked_example(validate):
    answer = validate().answer
    assert answer["legal"]
    assert [answer["attributes"][name] for name in ("Strength", "Endurance", "Wisdom")] == [
        {"score": 11, "tier": 3},
        {"score": 10, "tier": 3},
        {"score": 10, "tier": 3},
    ]
    assert answer["attribute_points"] == {"earned": 5, "spent": 4, "left": 1}
    assert [answer[key] for key in ("health", "magan", "load", "speed", "next_xp")] == [7, 9, 7, 7, 300]
    assert (answer["resistances"]["Cutting"], answer["defense"]) == (14, {"die": "1d4", "bonus": 4})
    assert answer["attacks"] == [
        {"name": "Longsword", "grip": "Versatile in one hand", "pools": ["1d4", "1d3"], "bonus": 0, "dc": 5}
    ]
    assert answer["spells"] == [
        {"name": "Sacred Bolt", "cost": 2, "speed": "Fast", "dc": 5},
        {"name": "Dawn", "cost": 12, "speed": "Slow", "dc": 5},
    ]
    assert {name: left for name, left in answer["picks_left"].items() if left} == {"Theurgic Lore": 1}
    assert answer["maneuvers"] == ["Charge", "Mutable", "Stable", "Striking"]
    assert (len(answer["resistances"]), answer["resistances"]["Fire"]) == (13, 0)
    abilities = {each["name"]: each for each in answer["abilities"]}
    kinds = [abilities[name]["kind"] for name in ("Imbue", "Charge", "Stable", "Dawn")]
    assert kinds == ["ability", "maneuver", "guard", "spell"]
    assert "against DC 5 or take d4 + d3 in Sacred damage" in abilities["Sacred Bolt"]["text"]


def test_a_character_with_only_masteries_has_nulls_and_no_faults(command):
    answer = command("validate", "tests/examples/fighter.json", "--json").answer
    assert [answer[key] for key in ("attribute_points", "health", "magan", "load")] == [None, None, 0, 0]


def test_a_written_file_has_todays_tiers_and_comes_back_the_same(player):
    aldith = player.uploads(ALDITH)
    file = player.opens("download", aldith).content
    assert json.loads(file)["attributes"] == {"Strength": 3, "Endurance": 3, "Wisdom": 3, "Charisma": 3}
    again = character_file.read(file)
    assert (again.content.choices, again.warnings) == (stored(aldith).choices, [])


def test_names_match_as_people_type_them(validate):
    typed = json.loads(
        json.dumps({key: ALDITH[key] for key in ALDITH if key != "name"}).upper().replace("TRUE", "true")
    )
    typed = {key.lower(): value for key, value in typed.items()}
    answers = [each.answer for each in (validate(), validate(**typed))]
    for answer in answers:
        del answer["spells"][1]["name"], answer["abilities"][-1]["name"], answer["warnings"]
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("changes", "status", "message"),
    [
        ({"kit": {"weapons": [{"name": "Longswrod"}]}}, 2, "Did you mean Longsword?"),
        ({"kit": {"weapons": [{"name": "Rapier", "grip": "Two-handed"}]}}, 2, "must be Light one-handed"),
        (
            {"kit": {"weapons": [{"type": "Swords", "grip": "Fixed projectil"}]}},
            2,
            "Did you mean Fixed projectile?",
        ),
        (
            {"kit": {"weapons": [{"name": "Rapier", "style": "Singel Weapon"}]}},
            0,
            "Did you mean Single Weapon?",
        ),
        ({"kit": {"armor_name": "Birnie"}}, 2, "Did you mean Byrnie?"),
        ({"kit": {"shield_name": "Heeter"}}, 2, "Did you mean Heater?"),
        ({"kit": {"gear": [{"name": "Torhc"}]}}, 0, "counts as made up. Did you mean Torch?"),
        ({"kit": {"gear": [{"name": "Torch", "count": 0}]}}, 2, "“count” must be at least 1"),
        ({"kit": {"gear": [{"name": "Torch", "count": 9999}] * 2}}, 2, "more than 9,999 of “Torch”"),
        ({"kit": {"gear": [{"name": "Torch"}] * 201}}, 2, "more than 200 entries"),
        ({"spells": [{"name": "Sacred Blot"}]}, 2, "needs a “form”. Did you mean Sacred Bolt?"),
        ({"spells": [{"name": "Dawn", "form": "Sacrd"}]}, 0, "Did you mean Sacred?"),
        ({"spells": [{"name": "Dawn", "form": "Fire", "reach": "Clsoe"}]}, 2, "Did you mean Close?"),
        ({"spells": [{"name": "Dawn", "form": "Fire", "condition_tier": 4}]}, 2, "at most 3"),
        ({"spells": [{"name": "Mend"}] * 201}, 2, "more than 200 entries"),
        ({"picks": {"Athletic ability": ["Swift"]}}, 0, "Did you mean Athletics ability?"),
        ({"picks": {"Athletics ability": ["Swfit"]}}, 1, "Did you mean Swift?"),
        ({"picks": {"Formation": ["Fylking"] * 101}}, 2, "more than 100 entries"),
        ({"own_abilities": [{"name": "Juggler"}] * 101}, 2, "more than 100 entries"),
        ({"alignment": "Lawfull"}, 0, "Did you mean Lawful?"),
        ({"attribute_dice": {"Strength": "3d7"}}, 2, "The dice for Strength must be 3d2"),
        ({"attribute_dice": {"Strength": "3d10"}}, 2, "“attribute_rolls” has Endurance"),
        ({"attribute_scores": {"Charisma": 31}}, 2, "must be at most 30"),
        ({"attribute_scores": {"Charsima": 12}}, 0, "Did you mean Charisma?"),
        ({"attribute_points": {"1": {"Wisdom": 9}}}, 0, "in Wisdom count for nothing"),
        ({"attribute_points": {"31": {"Strength": 1}}}, 2, "from 1 to 30, not 31"),
        ({"attribute_rolls": {"Strength": 31}}, 1, "3d10 for Strength rolls from 3 to 30, not 31"),
        ({"pool_dice": {"health": [1] * 8}}, 2, "more than 7 entries"),
        ({"pool_dice": {"helth": [1]}}, 0, "Did you mean health?"),
        ({"house_rules": {"printing": "newest"}}, 2, 'must be "chapter" or "later"'),
    ],
)
def test_a_wrong_name_or_number_is_named(validate, changes, status, message):
    run = validate(**changes)
    assert (run.status, message in run.err + run.out) == (status, True), run


def test_a_changed_official_class_from_an_older_file_has_its_own_vitals(validate):
    old = {
        "name": "Paladin",
        "weapon_cap": "Master",
        "weapon_progression": "Master",
        "skill_progression": "Expert",
    }
    old |= {"spell_progression": "Expert", "casting_attribute": "Charisma"}
    answers = [validate(homebrew={"classes": [old | more]}).answer for more in ({}, {"magan_base": "score"})]
    assert [each["magan"] for each in answers] == [9, 18]


def test_a_spreadsheet_takes_scores_where_a_heading_says_so(tmp_path, command):
    path = tmp_path / "party.csv"
    path.write_text(
        "Name,Class,Level,Strength (score),Strength,Wisdom\nA,Orc,1,17,,3\nB,Orc,1,17,2,\nC,Orc,1,,,14\n"
    )
    run = command("validate", path, "--json")
    assert [run.answer["attributes"][name]["score"] for name in ("Strength", "Wisdom")] == [17, 10]
    assert "tier 2 does not go with a score of 17" in run.err
    assert "If it is a score, the column is “Wisdom score”" in run.err


def test_two_weapons_of_one_name_and_grip_are_two(validate):
    answer = validate(
        kit={"weapons": [{"name": "Rondel", "style": each} for each in ("Single Weapon", "Two-Weapon")]}
    ).answer
    assert ([each["bonus"] for each in answer["attacks"]], answer["load"]) == ([1, 0], 2)
