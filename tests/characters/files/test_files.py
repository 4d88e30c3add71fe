"""The character file, through `validate`, upload and download."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from tests.scenario import EXAMPLES, example, through
from tests.visitor import stored, text_of

ANSWERS = [json.loads(line) for line in (EXAMPLES / "answers.jsonl").read_text().splitlines()]
FIGHTER = example("fighter")


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


@pytest.fixture
def validate(tmp_path, command):
    def run(*contents, flags=("--json",)):
        paths = [tmp_path / f"{number}.json" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(as_bytes(content))
        return command("validate", *paths, *flags)

    return run


def upload(visitor, content):
    return visitor.submits("upload", file=SimpleUploadedFile("character.json", as_bytes(content)))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_the_examples_get_their_known_answers(command, answer):
    run = command("validate", EXAMPLES / answer["file"], "--json")
    assert (run.status, run.answer["legal"]) == (0 if answer["legal"] else 1, answer["legal"])
    assert sorted({each["code"] for each in run.answer["problems"]}) == answer.get("problem_codes", [])
    for key in {"pools", "masteries", "skills", "attributes", "weapons", "maneuvers"} & set(answer):
        assert run.answer[key] == answer[key]


def test_people_get_sentences(validate):
    out = validate(example("knight-sneaks"), flags=()).out
    assert "Aymer, Knight 2: not legal\n  Problem, level 1: A Knight cannot learn Stealth" in out


def test_it_goes_on_past_an_unreadable_file_and_exits_with_the_worst(validate, command):
    run = validate(FIGHTER, b"{", example("knight-sneaks"))
    assert (run.status, [each["name"] for each in run.answers]) == (2, ["Brannoc", "Aymer"])
    assert command("validate", "missing.json").err == "missing.json: No such file or directory\n"


def test_faults_in_the_plan_leave_the_exit_status_alone(validate):
    run = validate(FIGHTER | {"investments": {"7": ["Fire", "Swords", "swords"]}})
    assert (run.status, run.answer["problems"]) == (0, [])
    assert {each["code"] for each in run.answer["plan_problems"]} == {"no_access", "twice_in_level"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_type_and_save_it_gives_the_same_answer(validate, encoding):
    typed = {key.title(): value for key, value in FIGHTER.items()} | {"Class": " fighter ", "Game": "Mastery"}
    typed["Investments"] = {
        f" {at}": [f" {each.upper()}" for each in names] for at, names in FIGHTER["investments"].items()
    }
    run = validate(FIGHTER, json.dumps(typed, indent=1).replace("\n", "\r\n").encode(encoding))
    assert run.answers[0] == run.answers[1]


def test_an_unknown_key_is_named_in_a_warning(validate):
    run = validate(FIGHTER | {"investment": {}, "attributes": {"Luck": 3}, "house_rules": {"bank": False}})
    assert run.status == 0
    for warning in (
        "“investment” is unknown and was left out. Did you mean investments?",
        "“Luck”",
        "“bank”",
    ):
        assert warning in run.err


UNREADABLE = {
    "is empty": b"",
    "not valid JSON": b'{"format": 1,',
    "not text in UTF-8, UTF-16 or Windows-1252": b'{"name": "\x81\x8d\xff"}',
    "over 5 MB": b" " * 5 * 1024 * 1024 + b"{}",
    "nested too deeply": b"[" * 100_000,
    "too many digits": b'{"format": ' + b"9" * 5000 + b"}",
    "one character": [FIGHTER],
    "“1” is there twice": b'{"investments": {"1": [], "1": []}}',
    "“format” is missing": {"name": "Tam"},
    "format 2, from a newer Pointwright": {"format": 2},
    "The game “chess” is unknown": FIGHTER | {"game": "chess"},
    "Did you mean Fighter?": FIGHTER | {"class": "Figter"},
    "“name” is empty": FIGHTER | {"name": " "},
    "“notes” holds a null character": FIGHTER | {"notes": "\0"},
    "“level” must be a whole number, not the text “6”": FIGHTER | {"level": "6"},
    "“level” must be a whole number, not true": FIGHTER | {"level": True},
    "The level must be from 1 to 30, not 31": FIGHTER | {"level": 31},
    "“Strength” must be at most 7": FIGHTER | {"attributes": {"Strength": 8}},
    "“investments” must be from 1 to 30, not 0": FIGHTER | {"investments": {"0": []}},
    "must be from 1 to 30, not “one”": FIGHTER | {"investments": {"one": []}},
    "“1” must be a list": FIGHTER | {"investments": {"1": "Swords"}},
    "more than 200 entries": FIGHTER | {"investments": {"1": ["Swords"] * 201}},
    "pool must be weapon, spell or skill": FIGHTER
    | {"adjustments": [{"level": 1, "pool": "luck", "points": 1}]},
    "A grip must be": FIGHTER | {"kit": {"weapons": [{"type": "Swords", "grip": "Teeth"}]}},
    "names the unknown rank Legend": FIGHTER
    | {"homebrew": {"classes": [{"name": "Bard", "weapon_cap": "Legend"}]}},
    "“banking” must be true or false": FIGHTER | {"house_rules": {"banking": 0}},
    "“max_level” must be a whole number from 1 to 50": FIGHTER | {"house_rules": {"max_level": 51}},
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_gets_one_line_that_names_the_cause(validate, player, cause):
    run = validate(UNREADABLE[cause])
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
    assert cause in text_of(upload(player, UNREADABLE[cause]))
    assert not Character.objects.exists()


def test_a_download_holds_all_that_was_uploaded(player):
    file = {
        "format": 1,
        "game": "mastery",
        "name": "Żaneta 李",
        "class": "Magus",
        "level": 2,
        "attributes": {"Intelligence": 4},
        "entropic_forms": ["Primal", "Void"],
        "investments": {"1": ["Daggers", "Void", "Basket Weaving"], "35": ["Fire"]},
        "adjustments": [{"level": 2, "pool": "skill", "points": -1, "reason": "A language"}],
        "goals": [{"mastery": "Fire", "rank": "Master", "level": 20}],
        "kit": {
            "weapons": [
                {"type": "Daggers", "grip": "Light thrown", "style": "Ranged", "attribute": "Agility"}
            ],
            "pairings": {"Stealth": "Charisma"},
            "hallmark_attribute": "Wisdom",
            "defense_attribute": "Physique",
            "armor": 2,
            "shield": 1,
        },
        "house_rules": {"banking": False, "max_level": 40},
        "notes": "One\nTwo",
        "private_notes": "Secret",
    }
    upload(player, file)
    download = player.opens("download", Character.objects.get())
    assert download.json() == file
    assert download["Content-Disposition"] == "attachment; filename*=utf-8''%C5%BBaneta%20%E6%9D%8E.json"


def test_an_upload_that_breaks_rules_comes_in_flagged_as_a_new_character(newcomer):
    file = example("knight-sneaks")
    file["investments"]["1"].append("swords")
    for _ in range(2):
        page = text_of(upload(newcomer, file))
    assert "Swords is listed more than once at level 1" in page
    assert "A Knight cannot learn Stealth" in page
    assert Character.objects.count() == 2


def test_levels_past_a_lowered_house_rule_survive_the_file(player):
    fighter = player.makes("Fighter", 12, {through(1, 14): "Swords"}, house_rules={"max_level": 10})
    upload(player, player.opens("download", fighter).content)
    assert stored(Character.objects.exclude(pk=fighter.pk).get()).choices == stored(fighter).choices


def test_a_name_cannot_steer_the_downloads_file_name(player):
    download = player.opens("download", player.makes(name='../a"\r\nb'))
    assert download["Content-Disposition"] == 'attachment; filename="a b.json"'
