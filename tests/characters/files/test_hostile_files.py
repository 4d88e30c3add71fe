"""The readers, fed damaged copies of good input. FUZZ=30 tries thirty times as many."""

import copy
import csv
import io
import json
import os
import random
import re
import zipfile
from contextlib import suppress

import pytest

from characters.core.games.registry import GAMES
from characters.files import character_file
from characters.files.schema import Unreadable
from characters.games.mastery.party_rows import EXAMPLE
from characters.models import Character
from characters.transfer import archives
from characters.transfer.party import layout
from characters.transfer.party.sheet import PartySheet
from characters.transfer.spreadsheets import as_xlsx
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.planning import goals
from rules.problem import Refused
from tests.scenario import EXAMPLES, example
from tests.visitor import markup_of, undone

pytestmark = pytest.mark.slow

TRIES = 300 * int(os.environ.get("FUZZ", 1))
VALUES = [
    None,
    True,
    0,
    1,
    2,
    21,
    30,
    50,
    -1,
    999,
    10**30,
    1.5,
    "",
    " ",
    "x",
    "\0",
    "\ud800",
    "ﷺ" * 200,
    "x" * 200,
]
VALUES += [
    "Swords",
    "Tactics",
    "Void",
    "Fighter",
    "Parry",
    "Climbing",
    "Aura",
    "entropic_form",
    "Mastered",
    "a/b",
]
VALUES += [[], {}, ["Swords"], [[1, 1]], [[0, 30]], {"\ud800": 1}, {"1": []}, {"1": {"Cover": 9}}, {"²": 1}]
HOMEBREW = {
    "masteries": [{"name": "Sailing", "kind": "skill", "attributes": ["Wisdom"]}],
    "progressions": [{"name": "Slow", "starting": 1, "rates": [[2, 1]]}],
    "classes": [
        {"name": "Sailor", "weapon_cap": "Expert", "skill_progression": "Slow", "granted_skills": ["Sailing"]}
    ],
}
SKILL = {"skillBaseFormula": "@agl, @dex", "initSkillMult": 2, "masteryLevelBase": 30, "improveFlag": True}
GOOD = {
    "mastery": example("fighter")
    | {
        "class": "Sailor",
        "homebrew": HOMEBREW,
        "kit": {
            "weapons": [{"type": "Swords", "grip": "Two-handed", "style": "Ranged"}],
            "pairings": {"Lore": "Wisdom"},
        },
        "goals": [{"mastery": "Swords", "rank": "Expert", "level": 20}],
        "adjustments": [{"level": 2, "pool": "skill", "points": 1}],
        "house_rules": {"max_level": 25},
    },
    "percentile": example("climber") | {"flagged": ["Climbing"]},
    "competencies": example("swordswoman")
    | {
        "backgrounds": {"Mercenary": ["Pike"]},
        "abilities": {"STR": 1},
        "unconfirmed": [4],
        "weapons": ["Axe"],
    },
    "actor": {
        "name": "Edda",
        "type": "being",
        "items": [
            {"name": "Agility", "type": "attribute", "system": {"shortcode": "agl", "scoreBase": 9}},
            {"name": "Climbing", "type": "skill", "system": SKILL},
        ],
    },
}


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated(data, chance):
    data = copy.deepcopy(data)
    for _ in range(chance.choice([1, 1, 2])):
        holder, key = chance.choice(list(places(data)))
        value, how = copy.deepcopy(chance.choice(VALUES)), chance.random()
        if how < 0.1:
            del holder[key]
        elif how < 0.3 and isinstance(holder, dict) and isinstance(value, str):
            holder[value] = holder.pop(key)
        else:
            holder[key] = value
    return json.dumps(data).encode()


def spliced(content, chance):
    bits = [
        b'"',
        b",",
        b";",
        b"\r",
        b"\n",
        b"\0",
        b"\xff",
        b"9" * 30,
        b"-",
        b"=",
        b"<",
        b"Name,Class,Level",
        b"",
    ]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content))
        content = (
            content[:at] + chance.choice([*bits, chance.randbytes(2)]) + content[at + chance.randint(0, 4) :]
        )
    return content


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("kind", GOOD)
def test_a_character_file_is_refused_in_words_or_opens_on_every_page(player, settings, kind):
    settings.RATE_FACTOR, chance, opened = 10_000, random.Random(kind), 0
    for _ in range(TRIES):
        content = mutated(GOOD[kind], chance)
        try:
            file = character_file.read(content)
        except Unreadable as error:
            str(error).encode()
            continue
        assert (
            character_file.read(character_file.as_text(file.as_json()).encode()).as_json() == file.as_json()
        ), content
        if (opened := opened + 1) % 6 == 0:
            with undone(player):
                player.sends(a_json=content)
                character = Character.objects.latest("pk")
                urls = [link.url for link in file.game.pages.tabs(character)]
                urls += [link.url for link in file.game.pages.menu(character)]
                urls += [player.url(route, [character]) for route in ("story", "as_text", "download")]
                urls.append(player.url("download_table", [file.game.id, "xlsx"]))
                assert {player.client.get(url, follow=True).status_code for url in urls} == {200}, content
    assert opened > TRIES / 20


CAMPAIGNS = {
    "mastery": HOMEBREW,
    "percentile": {"skills": [{"name": "Dowsing", "attributes": ["Aura"], "multiple": 1}]},
    "competencies": {
        "classes": [
            {
                "key": "Fighter",
                "name": "Fighter",
                "group": "Priest",
                "column": "Familiar",
                "proficiencies": ["Axe"],
            }
        ],
        "backgrounds": [{"name": "Mercenary", "proficiencies": ["Mace"], "archived": False}],
    },
}


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_is_refused_in_words_or_opens(gm, settings, game):
    settings.RATE_FACTOR, chance, opened = 10_000, random.Random(game), 0
    seat = {"file": "a.json", "player": "Pia", "hidden": False, "gm_notes": "Tall"}
    contents = {
        "format": 1,
        "campaigns": [{"name": "C", "game": game, "homebrew": CAMPAIGNS[game], "characters": [seat]}],
    }
    for _ in range(TRIES // 3):
        content = zipped({archives.INDEX: mutated(contents, chance), "a.json": json.dumps(GOOD[game])})
        with undone(gm):
            answer = gm.sends(all_zip=content if chance.random() < 0.8 else spliced(content, chance))
            assert answer.status_code in (200, 422)
            if "/campaigns/" in (url := answer.request["PATH_INFO"]):
                opened += 1
                assert {
                    gm.client.get(url + page).status_code for page in ("rules/", "table/", "download/")
                } == {200}
    assert opened


def test_a_spreadsheet_is_refused_in_words_or_gives_each_row_a_result():
    chance, text = random.Random(3), (EXAMPLES / "party.csv").read_bytes()
    book = zipfile.ZipFile(io.BytesIO(as_xlsx([EXAMPLE], list(EXAMPLE))))
    parts, results = {name: book.read(name) for name in book.namelist()}, 0
    for turn in range(TRIES):
        part = chance.choice([*parts, *["xl/worksheets/sheet1.xml"] * 9])
        content = spliced(text, chance) if turn % 2 else zipped(parts | {part: spliced(parts[part], chance)})
        with suppress(Unreadable):
            sheet = PartySheet(layout.find(content, layout.usual_game()), bundled_rulebook())
            for row in map(sheet.result, sheet.table.rows):
                assert [bool(each) for each in (row.choices, row.problem, row.unreadable)].count(True) == 1
                f"{row.name} {row.title} {row.unreadable}".encode()
                results += 1
    assert results > TRIES / 2


CELLS = [
    "",
    "0",
    "1",
    "-4",
    "99",
    "6th",
    "d6",
    "Basic (3)",
    "Mastered",
    "Total",
    "Name",
    "Notes",
    "Orc",
    "Mastery",
]
CELLS += ["Axe column", "Trip points", "Bite ML", "Bite formula", "Agility ×2", "Yes", "\0", "x" * 300, "STR"]


@pytest.mark.parametrize("game", GAMES)
def test_a_roster_typed_over_turned_and_corrected_gets_a_preview_and_comes_in_whole(player, game):
    chance, saved = random.Random(5), 0
    player.uploads(example({"mastery": "fighter", "percentile": "climber"}.get(game, "swordswoman")))
    roster = player.opens("download_table", game, "csv").content.decode("utf-8-sig")
    for _ in range(TRIES // 10):
        table = list(csv.reader(io.StringIO(roster)))
        table[1:1] = [[""] * len(table[0])] * chance.randrange(2)
        for _ in range(chance.randrange(4)):
            chance.choice(table)[chance.randrange(len(table[0]))] = chance.choice(CELLS)
        out = io.StringIO()
        csv.writer(out).writerows(zip(*table, strict=True) if chance.random() < 0.3 else table)
        place = chance.randrange(len(table[0]) + 2)
        fields = [{f"cell-2-{place}": chance.choice(CELLS)}, {f"column-{place}": chance.choice(table[0])}, {}]
        with undone(player):
            page = player.sends(party_csv=out.getvalue().encode())
            page = player.rechecks(
                page, **chance.choice(fields), **chance.choice([{}, {"update": "on"}]), edit=2
            )
            assert page.status_code in (200, 422)
            answer = player.confirms(page, row=re.findall(r'name="row" value="(\d+)"', markup_of(page)))
            saved += answer.request["PATH_INFO"] == "/characters/"
            for character in player.user.characters.all():
                assert player.client.get(character.get_absolute_url(), follow=True).status_code == 200
                character_file.read(player.opens("download", character).content)
    assert saved > TRIES / 40


def test_a_goal_is_refused_in_words_or_is_one():
    chance, rulebook, understood = random.Random(4), bundled_rulebook(), 0
    words = [
        "Swords",
        "Grand",
        "Master",
        "by",
        "at",
        "level",
        "=",
        "@",
        "15",
        "²",
        "٣",
        "9" * 50,
        "\0",
        " ",
        " ",
        "(",
    ]
    for _ in range(10 * TRIES):
        with suppress(Refused):
            goal = goals.parse(
                rulebook,
                chance.choice(["", "Swords Master "])
                + "".join(chance.choices(words, k=chance.randint(0, 5))),
            )
            assert goal.key in rulebook.masteries
            assert 1 <= (goal.level or 1) <= 30
            understood += 1
    assert understood
