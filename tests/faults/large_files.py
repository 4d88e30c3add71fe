"""Uploads at the stated limits, and past them."""

import io
import json
import zipfile
from itertools import cycle, islice

import openpyxl
from openpyxl.styles import PatternFill

from characters.core import limits
from characters.games.mastery import files
from rules.mastery.bundled import bundled_rulebook
from tests.scenario import filled


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, json.dumps(content))
    return out.getvalue()


def characters(number, level, **rest):
    rulebook = bundled_rulebook()
    kinds = [files.write(rulebook, filled(name, level)) for name in rulebook.classes]
    return {
        f"{place}.json": {"format": 1, "game": "mastery", "name": f"Hero {place:04}", **kind, **rest}
        for place, kind in enumerate(islice(cycle(kinds), number))
    }


def full_account():
    """A user's limit of characters, at level 29, with a campaign's limit in one that has all its homebrew."""
    numbers = range(limits.HOMEBREW_ENTRIES)
    homebrew = {
        "masteries": [
            {"name": f"Craft {each}", "kind": "skill", "attributes": ["Agility"]} for each in numbers
        ],
        "progressions": [{"name": f"Pace {each}", "starting": 2, "rates": [[2, 1]]} for each in numbers],
        "classes": [
            {"name": f"Calling {each}", "skill_progression": f"Pace {each}", "weapon_cap": "Master"}
            for each in numbers
        ],
    }
    members = characters(limits.CHARACTERS, 29)
    seats = [
        {"file": name, "retired": place >= limits.IN_PLAY}
        for place, name in enumerate(islice(members, limits.SEATS))
    ]
    campaign = {"id": "full", "name": "Full", "game": "mastery", "homebrew": homebrew, "characters": seats}
    return zipped(members | {"pointwright.json": {"format": 1, "campaigns": [campaign]}})


def long_notes(number):
    text = "Lore. " * (limits.NOTES_LENGTH // 6)
    return zipped(characters(number, 1, notes=text, private_notes=text))


def workbook_of_empty_cells(rows, columns):
    """One character, among cells that have only a colour."""
    book = openpyxl.Workbook()
    book.active.append(["Name", "Class", "Level"])
    book.active.append(["Tam", "Orc", 1])
    book.active["A3"].fill = PatternFill("solid", "FFFF00")
    book.save(small := io.BytesIO())
    empty = "".join(f'<row r="{row}">' + '<c s="1"/>' * columns + "</row>" for row in range(4, rows + 4))
    with (
        zipfile.ZipFile(small) as given,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made,
    ):
        for name in given.namelist():
            made.writestr(name, given.read(name).replace(b"</sheetData>", f"{empty}</sheetData>".encode()))
    return out.getvalue()
