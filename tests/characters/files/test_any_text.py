"""Any text that comes in can go out again, from either database."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from characters.core.games.registry import GAMES
from characters.files import character_file
from characters.files.schema import Unreadable
from characters.models import Character
from characters.transfer import archives
from characters.transfer.party import layout
from tests.characters.files.test_hostile_files import GOOD, zipped
from tests.releases import RELEASED
from tests.scenario import example
from tests.visitor import text_of

HALF = "\ud83d"
WARNING = "half an emoji"
ZIPS = sorted(RELEASED.glob("*/*-campaign.zip"))
PLAY = {
    "pinned": ["defense"],
    "unpinned": ["skill:Lore"],
    "counters": [{"name": "Arrows"}],
    "bonuses": [{"amount": 1, "source": "Bless"}],
    "used": {"Rage": 1},
    "saved_rolls": [{"name": "Smite", "what": "defense", "tuning": {"source0": "Bless"}}],
}
FILES = GOOD | {"play": example("aldith") | {"play": PLAY, "notes": "Owes", "concept": "A knight"}}


def with_one_text_ending_in(ending, data):
    """A copy for each text and each key."""
    if isinstance(data, str):
        yield data + ending
    elif isinstance(data, list):
        for place, value in enumerate(data):
            for changed in with_one_text_ending_in(ending, value):
                yield [*data[:place], changed, *data[place + 1 :]]
    elif isinstance(data, dict):
        for key, value in data.items():
            yield {name + ending if name == key else name: each for name, each in data.items()}
            yield from (data | {key: changed} for changed in with_one_text_ending_in(ending, value))


def read(data):
    return character_file.read(json.dumps(data).encode())


@pytest.mark.parametrize("kind", FILES)
def test_half_an_emoji_is_left_out_of_any_text_of_a_file_with_a_warning(kind):
    whole = read(FILES[kind]).as_json()
    for data in with_one_text_ending_in(HALF, FILES[kind]):
        file = read(data)
        assert (file.as_json(), WARNING in " ".join(file.warnings)) == (whole, True)


@pytest.mark.parametrize("kind", FILES)
def test_no_null_character_gets_in_through_a_file(kind):
    for data in with_one_text_ending_in("\0", FILES[kind]):
        try:
            file = read(data)
        except Unreadable:
            continue
        assert "\\u0000" not in json.dumps([file.as_json(), file.warnings])


@pytest.mark.parametrize("path", ZIPS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_neither_gets_in_through_the_index_of_a_zip(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members["pointwright.json"])

    def opened(data):
        return archives.read(zipped(members | {"pointwright.json": json.dumps(data)}))

    whole = repr(opened(index).campaigns)
    for data in with_one_text_ending_in(HALF, index):
        found = opened(data)
        assert (repr(found.campaigns), WARNING in " ".join(found.warnings)) == (whole, True)
    for data in with_one_text_ending_in("\0", index):
        try:
            assert "\\x00" not in repr(opened(data).campaigns)
        except Unreadable:
            continue


def test_a_pin_of_half_an_emoji_is_dropped_and_the_character_downloads(player):
    file = example("fighter") | {"play": {"pinned": [HALF, "defense"]}, "notes": "Whole 🐉"}
    assert WARNING in text_of(player.sends(a_json=json.dumps(file).encode()))
    downloaded = json.loads(player.opens("download", Character.objects.get()).content)
    assert (downloaded["play"], downloaded["notes"]) == ({"pinned": ["defense"]}, "Whole 🐉")


def test_a_workbook_keeps_an_escaped_emoji_and_loses_half_of_one(player):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Name", "Class", "Level", "Notes_xD83D_"])
    book.active.append(["Ada_xD83D_", "Fighter", 1, "_xD83D__xDC09_"])
    book.save(content)
    table = layout.find(content.getvalue(), GAMES["mastery"])
    assert table.rows == [(2, ["Ada", "Fighter", "1", "🐉"])]
    preview = player.sends(a_xlsx=content.getvalue())
    assert WARNING in text_of(preview)
    player.confirms(preview)
    assert Character.objects.get().name == "Ada"


def test_curly_apostrophes_match_the_listed_names():
    kit = {
        "armor_name": "King’s Mail",
        "weapons": [{"name": "Crow’s Beak"}],
        "gear": [{"name": "Thieves’ Picks"}],
    }
    file = read(example("fighter") | {"kit": kit})
    found = file.content.choices.kit
    assert [found.armor_name, found.weapons[0].name, found.gear[0].name] == [
        "King's Mail",
        "Crow's Beak",
        "Thieves' Picks",
    ]
    assert file.warnings == []
