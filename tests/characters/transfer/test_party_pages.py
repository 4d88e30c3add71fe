import csv
import io
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from characters.accounts.models import User
from characters.core import lifecycle
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.models import Campaign, Character
from tests.factories import MasteryCharacterFactory
from tests.scenario import EXAMPLES, example, filled
from tests.visitor import hidden, stored, text_of

PARTY = (EXAMPLES / "party.csv").read_bytes()
NAMES = [
    "Żaneta Łęcka",
    "Ярослав",
    "李小龍",
    "عائشة",
    "=1+1",
    "+1",
    "-",
    "@A",
    "'=1",
    "'Tis",
    "007",
    "a;=1",
    'A, "B"',
]
NAMES += ["_x0041_\x01", "<b>x</b>"]
OWN_SKILLS = example("climber") | {
    "skills": {"Climbing": 52, "Juggling": None, "Bite": 140},
    "custom_skills": {
        "Climbing": {"attributes": ["Agility"], "multiple": 2},
        "Juggling": {"attributes": ["Dexterity", "Agility"], "multiple": 3},
        "Bite": {"attributes": None},
    },
    "flagged": [],
}
WITH_A_BACKGROUND = example("swordswoman") | {
    "backgrounds": {"Sailor": ["Cutlass"]},
}


def made(visitor, game, starter):
    return lifecycle.create(visitor.user, game, starter.identity.concept, starter.choices, "Made")


def names():
    return list(Character.objects.order_by("pk").values_list("name", flat=True))


def totals(character):
    state = stored(character)
    return state.title, state.choices.attributes, GAMES["mastery"].files.report(state.evaluation)["masteries"]


def test_nothing_is_saved_before_the_yes_and_then_only_the_ticked_rows(newcomer):
    preview = newcomer.sends(party_csv=PARTY + b"Ulf,Knight,2,,,,,,,1,\n")
    assert "3 of 4 rows can come in" in text_of(preview)
    assert "UTF-8, as detected" in text_of(preview)
    assert "Ulf Knight 2 Not legal Row 5: A Knight cannot learn Stealth." in text_of(preview)
    assert not User.objects.exists()
    for _ in range(2):
        newcomer.confirms(preview, row=[2, 3])
    assert names() == ["Brannoc", "Ilse"]
    ilse = stored(Character.objects.get(name="Ilse"))
    assert (ilse.faults, ilse.choices.entropic_forms) == ([], ("Void",))


def test_all_the_chosen_rows_come_in_or_none(player):
    preview = player.submits("upload_party", cells="Name\tClass\tLevel\nA\tOrc\t1\nB\tOrk\t1")
    assert "Nothing was saved. Row 3 can no longer come in." in text_of(player.confirms(preview, row=[2, 3]))
    assert names() == []


def test_the_preview_asks_which_spelling_is_right_before_it_saves(player):
    first = player.sends(party_csv="Name;Class;Level\nЯрослав;Orc;1".encode("cp1251"))
    assert "Which spelling is right?" in text_of(first)
    assert "Ярослав · Windows-1251 (Cyrillic)" in text_of(first)
    assert "First choose which spelling is right." in text_of(player.confirms(first))
    second = player.confirms(first, encoding="cp1251")
    assert (names(), "Ярослав Orc 1 Legal" in text_of(second)) == ([], True)
    player.confirms(second)
    assert names() == ["Ярослав"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_comes_back_in(newcomer, kind):
    page = text_of(newcomer.sends(**{f"party_{kind}": newcomer.opens("party_template", kind).content}))
    assert "1 of 1 row can come in" in page
    assert "left out" not in page


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_roster_comes_back_with_the_same_totals(gm, player, campaign, kind):
    Campaign.objects.update(house_rules={"max_level": 40})
    party = [
        MasteryCharacterFactory(owner=player.user, name=name, choices=choices)
        for name, choices in {
            "A": filled("Sylvan Elf", 30, attributes={"Wisdom": 5}),
            "B": filled("Magus", 9, entropic_forms=("Primal", "Void")),
            "C": filled("Thief", 4, adjustments=[(3, "skill", 3), (2, "weapon", -1)]),
        }.items()
    ]
    party.append(player.makes("Orc", 35, {35: "Axes", 36: "Axes"}, name="D"))
    player.joins(campaign, "Pia", *party)
    file = SimpleUploadedFile(f"roster.{kind}", gm.opens("download_roster", campaign, kind).content)
    gm.confirms(gm.submits("upload", file=file, campaign=campaign.slug), row=range(2, 6))
    copies = Character.objects.filter(owner=gm.user, seat__campaign=campaign).order_by("name")
    assert list(map(totals, copies)) == list(map(totals, party))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_names_stay_text_and_come_back_as_typed(player, stranger, kind):
    for name in NAMES:
        player.makes(name=name)
    content = player.opens("download_table", "mastery", kind).content
    if kind == "xlsx":
        assert {row[0].data_type for row in load_workbook(io.BytesIO(content)).active.iter_rows()} == {"s"}
    else:
        assert not [
            row for row in csv.reader(io.StringIO(content.decode())) if row[0].startswith(tuple("=+-@0"))
        ]
    stranger.confirms(stranger.sends(**{f"party_{kind}": content}))
    assert sorted(stranger.user.characters.values_list("name", flat=True)) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES[:4])
def test_a_name_survives_in_the_file_name_and_as_text(gm, name):
    character, table = gm.makes(name=name), gm.starts_campaign(name)
    for answer, suffix in (
        (gm.opens("download", character), "json"),
        (gm.opens("download_roster", table, "xlsx"), "xlsx"),
        (gm.opens("download_campaign", table), "zip"),
    ):
        assert unquote(answer["Content-Disposition"]) == f"attachment; filename*=utf-8''{name}.{suffix}"
    assert f"{name}, Fighter 1" in text_of(gm.opens("as_text", character))


def roster_of(visitor, table):
    content = visitor.opens("download_roster", table, "csv").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_closed_sheet_stays_closed_in_the_roster(stranger, campaign, brannoc):
    stranger.joins(campaign, "Ren")
    [row] = roster_of(stranger, campaign)
    assert (row["Player"], row["Level"], row["Axes"], row["Strength"]) == ("Oda", "3", "", "")
    again = stranger.sends(party_csv=stranger.opens("download_roster", campaign, "csv").content)
    assert "0 of 1 row can come in" in text_of(again)


@pytest.mark.parametrize(
    ("file", "cells", "line"),
    [
        ("fighter", {"Class": "Fighter", "Swords": "6"}, "Swords Skilled (6)"),
        ("climber", {"Agility": "13", "Climbing ML": "52"}, "Climbing 52"),
        ("swordswoman", {"Longsword column": "Mastered", "Trip": "-3"}, "Longsword +4 (Mastered)"),
    ],
)
def test_every_game_has_a_roster_and_a_sheet_as_text(gm, file, cells, line):
    character, table = gm.uploads(example(file)), gm.starts_campaign(game=example(file)["game"])
    gm.submits("campaigns:bring", table, character=character.slug)
    [row] = roster_of(gm, table)
    assert cells.items() <= row.items()
    assert line in text_of(gm.opens("as_text", character))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("game", ["percentile", "competencies"])
def test_the_other_games_rosters_and_templates_come_back_in(player, stranger, game, kind):
    own = {"percentile": OWN_SKILLS, "competencies": WITH_A_BACKGROUND}[game]
    party = [
        player.uploads(own),
        *(made(player, GAMES[game], each) for each in GAMES[game].pages.starters.values()),
    ]
    preview = stranger.sends(**{f"party_{kind}": player.opens("download_table", game, kind).content})
    stranger.confirms(preview)
    report = GAMES[game].files.report
    assert {each.name: report(stored(each).evaluation) for each in stranger.user.characters.all()} == {
        each.name: report(stored(each).evaluation) for each in party
    }
    template = player.client.get(f"{address('party_template', kind)}?game={game}").content
    assert "1 of 1 row can come in" in text_of(player.sends(**{f"party_{kind}": template}))


def test_a_roster_is_not_taken_for_another_games(gm, campaign):
    gm.uploads(example("swordswoman"))
    file = SimpleUploadedFile("party.csv", gm.opens("download_table", "competencies", "csv").content)
    page = gm.submits("upload", file=file, campaign=campaign.slug)
    assert "This is a roster of Weapon Competencies, and The Sunken Road plays Mastery." in text_of(page)
    assert hidden(page, "source") == "party.csv"


def test_pasted_cells_can_be_mended_in_the_preview(player):
    first = player.submits("upload_party", cells="Name,Class,Level\r\nA,Orc,1\r\nB,Ork,1")
    mended = "Name,Class,Level\r\nA,Orc,1\r\nB,Orc,1"
    second = player.confirms(first, cells=mended)
    assert names() == []
    player.confirms(second, cells=mended)
    assert names() == ["A", "B"]
