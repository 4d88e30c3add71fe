"""`pointwright validate party.csv`, with files as people save them."""

import csv
import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from tests.scenario import EXAMPLES

TEXT = (EXAMPLES / "party.csv").read_text().replace("Brannoc", "Zoë d’Ébène")
TABLE = list(csv.reader(io.StringIO(TEXT)))


def text(table, separator=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(table)
    return out.getvalue()


def workbook(*tables):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for table in tables:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def each_cell(change):
    return [TABLE[0], *([row[0], *map(change, row[1:])] for row in TABLE[1:])]


@pytest.fixture
def validate(tmp_path, command):
    def run(content, *flags, name="party.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return command("validate", tmp_path / name, "--json", *flags)

    return run


def points(answer):
    return {name: each["points"] for name, each in answer["masteries"].items()}


def test_the_example_party(validate):
    run = validate(TEXT)
    assert (run.status, run.err) == (0, "")
    assert [each["name"] for each in run.answers] == ["Zoë d’Ébène", "Ilse", "Tam"]
    fighter, magus, _ = map(points, run.answers)
    assert fighter == {"Swords": 6, "Two-Handed Weapon": 6, "Stealth": 2, "Athletics": 3, "Tactics": 6}
    assert (magus["Daggers"], magus["Fire"], magus["Void"]) == (3, 6, 4)


SAVED = {
    "semicolons": text(TABLE, ";"),
    "tabs": text(TABLE, "\t"),
    "CRLF and a mark": text(TABLE, end="\r\n").encode("utf-8-sig"),
    "CR": text(TABLE, end="\r"),
    "UTF-16": text(TABLE, "\t", "\r\n").encode("utf-16"),
    "case and spaces": text(
        [[f" {cell.upper()}\xa0" for cell in TABLE[0]], *each_cell(lambda c: f" {c.lower()} ")[1:]]
    ),
    "spaces after commas": TEXT.replace(",", ", ").replace("Ilse", '"Ilse"'),
    "another order": text([row[::-1] for row in TABLE]),
    "empty rows and columns": text(
        [[], ["", *TABLE[0], ""], [""] * 12, *(["", *row, ""] for row in TABLE[1:]), []]
    ),
    "a title": "The party; spring, 2026\nsep=,\n\n" + TEXT,
    "a repeated header": text([*TABLE[:2], TABLE[0], *TABLE[2:]]),
    "6.0": text(each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell)),
    "6,0": text(each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell), ";"),
    "dashes": text(each_cell(lambda cell: cell or "–")),
    "xlsx": workbook(
        [["The party"], [], *each_cell(lambda cell: float(cell) if cell.isdigit() else cell or None)]
    ),
    "xlsx behind a cover sheet": workbook([["Notes"]], TABLE),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_party_as_people_save_it_gives_the_same_answers(validate, how):
    assert validate(SAVED[how]) == validate(TEXT)


def test_grandmaster_is_one_word_or_two(validate):
    assert points(validate("Name,Class,Level,Swords\nA,Fighter,21,Grandmaster").answer)["Swords"] == 21


@pytest.mark.parametrize(
    "name", ["Żaneta Łęcka", "Ярослав", "李小龍", "عائشة", "ÀÉ ¡¿§ 🎲", "Řµõ¿", "ђІбЋчЌђнЅт"]
)
def test_utf_8_is_never_taken_for_another_encoding(validate, name):
    assert validate(f"Name,Class,Level\n{name},Orc,1\n").answer["name"] == name


@pytest.mark.parametrize(
    ("name", "encoding", "shown"), [("Zoë", "cp1252", "Zoë"), ("Борис", "cp1251", "Áîðèñ")]
)
def test_a_guessed_encoding_is_a_warning(validate, name, encoding, shown):
    content = f"Name;Class;Level\n{name};Orc;1".encode(encoding)
    guessed, named = validate(content), validate(content, "--encoding", encoding)
    assert (guessed.status, guessed.answer["name"], f"If “{shown}” is garbled" in guessed.err) == (
        0,
        shown,
        True,
    )
    assert (named.answer["name"], named.err) == (name, "")


@pytest.mark.parametrize("name", ["Bo", "Zoë"])
def test_utf_16_without_a_mark_must_be_named(validate, name):
    content = f"Name,Class,Level\n{name},Orc,1".encode("utf-16-le")
    run = validate(content)
    assert (run.status, "Is the encoding right?" in run.err) == (2, True)
    assert validate(content, "--encoding", "utf-16-le").answer["name"] == name


def test_the_second_of_two_equal_headings_is_left_out_aloud(validate):
    run = validate("Name,Class,Level,Swords,swords\nA,Orc,2,1,2")
    assert (points(run.answer), "Column D is already Swords." in run.err) == ({"Swords": 1}, True)


def test_a_repeated_name_is_a_warning(validate):
    assert "row 3: Row 2 has the same name" in validate("Name,Class,Level\nA,Orc,1\na,Orc,2").err.replace(
        "warning: ", ""
    )


def test_another_encoding_can_be_named(validate):
    polish = "Name;Class;Level\nŻaneta Łęcka;Orc;1\n".encode("cp1250")
    assert validate(polish, "--encoding", "windows-1250").answer["name"] == "Żaneta Łęcka"
    assert "not text in “utf-8”" in validate(polish, "--encoding", "utf-8").err
    for wrong in ("klingon", "rot13"):
        assert validate(polish, "--encoding", wrong)[:2] == (2, "")


@pytest.mark.parametrize(
    ("headings", "cells", "code", "reason"),
    [
        ("Swords", "Fighter,5,Skilled", "twice_in_level", "it can take only 5 by level 5"),
        ("Swords", "Magus,20,Expert", "over_cap", "A Magus stops at Skilled"),
        ("Swords", "Fighter,30,22", "over_cap", "is the highest rank"),
        ("Stealth", "Knight,5,1", "no_access", "A Knight cannot learn Stealth"),
        (
            "Tactics",
            "Fighter,6,Basic",
            "no_access",
            "Tactics advances by itself, and is Skilled with 6 points",
        ),
        ("Primal,Sacred,Profane,Void", "Magus,5,1,1,1,1", "entropic_choice", "are chosen"),
        ("Axes,Swords,Daggers", "Magus,6,6,6,6", "over_budget", "weapon point"),
    ],
)
def test_a_row_that_cannot_be_legal_is_a_no_with_its_reason(validate, headings, cells, code, reason):
    run = validate(f"Name,Class,Level,{headings}\nA,{cells}\nB,Orc,1\n")
    assert (run.status, [each["legal"] for each in run.answers]) == (1, [False, True])
    [problem] = run.answers[0]["problems"]
    assert (problem["code"], reason in problem["message"]) == (code, True), problem


def test_a_granted_skill_is_checked_and_not_spent(validate):
    for cell in ("Skilled", "7"):
        assert (
            validate(f"Name,Class,Level,Tactics\nA,Fighter,7,{cell}").answer["pools"]["skill"]["spent"] == 0
        )


def test_an_unknown_column_is_a_warning_with_the_nearest_match(validate):
    run = validate("Name,Class,Level,Swrods,,Pro,HP,Axes,Axe\nA,Orc,1,1,x,4,9,1,1")
    assert (run.status, points(run.answer), run.err.count("warning")) == (0, {"Axes": 1}, 5)
    assert run.answer["warnings"] == [
        "Column D, “Swrods”, is unknown and was left out. Did you mean Swords?",
        "Column E has no heading and was left out.",
        "Column F, “Pro”, is unknown and was left out. It could be Projectiles or Profane.",
        "Column G, “HP”, is unknown and was left out.",
        "Column I, “Axe”, is unknown and was left out. Column H is already Axes.",
    ]


CLEAN = "Name,Class,Level,Strength,Swords,Trade (Healer)\nAda,Gray Elf,6,4,6,1\nBo,Orc,3,,3,"
TYPED = {
    "Read “STR” as Strength, “Sword” as Swords and “Healer” as Trade (Healer).": (
        "Name,Class,Level,STR,Sword,Healer\nAda,Gray Elf,6th,Tier 4,Skilled (6),1 pt\nBo,Orc,L3,,3 (d4),"
    ),
    "Class “grey elves” was read as Gray Elf.": CLEAN.replace("Gray Elf", "grey elves"),
    "Swords “d6” was read as Skilled.": CLEAN.replace("4,6,1", "4 (d6),d6,1"),
    "Skipped row 4, “Totals:”, which sums up the others.": CLEAN + "\nTotals:,,9,4,9,1",
    "Read column G, to the right of the headings, as notes.": CLEAN + ",away until March",
    "Read “Trade Healer” as Trade (Healer).": (
        "Name,Class,Level,Attributes,Weapons,Trade\n,,,Strength,Swords,Healer\n" + CLEAN.partition("\n")[2]
    ),
    "Read “Strength Tier” as Strength": (
        "Name,Build,,Strength,Swords,Trade (Healer)\n,Class,Level,Tier\n" + CLEAN.partition("\n")[2]
    ),
    "Each column was read as a character.": "The party\n\n"
    + text(zip(*csv.reader(io.StringIO(CLEAN)), strict=True)).replace("Swords", "Weapons\nSwords"),
}


@pytest.mark.parametrize("as_workbook", [False, True])
@pytest.mark.parametrize("reading", TYPED)
def test_a_party_as_people_type_it_is_read_and_says_how(validate, reading, as_workbook):
    typed = TYPED[reading]
    run = validate(workbook(csv.reader(io.StringIO(typed))) if as_workbook else typed)
    assert [each | {"warnings": []} for each in run.answers] == validate(CLEAN).answers
    assert (run.status, reading in run.err, reading in " ".join(run.answers[0]["warnings"])) == (
        0,
        True,
        True,
    )


def test_with_a_column_for_each_character_a_fault_is_named_by_its_place_in_the_file(validate):
    run = validate("Party\n,Name,Ada,Bo\n,Class,Orc,Orc\n,Level,1,2\n,Axes,1,lots")
    assert (run.status, run.answer["name"]) == (2, "Ada")
    assert "Column D, row 5 (Axes): “lots” is neither" in run.err


def test_a_character_called_total_is_no_totals_row(validate):
    assert validate("Name,Class,Level\nTotal,Orc,1").answer["name"] == "Total"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A,Orc,3,2,1.5", "Row 3, column E (Swords): “1.5” is neither"),
        ("A,Orc,3,2,1.000", "Row 3, column E (Swords): “1.000” is neither"),
        ("A,Orc,3,2,-1", "Row 3, column E (Swords): “-1” is neither"),
        ("A,Orc,3,2,Basic (2)", "Row 3, column E (Swords): “Basic (2)” disagrees with itself"),
        ("A,Orc,3,2 (d6),1", "Row 3, column D (Strength): “2 (d6)” names two tiers"),
        ("A,Elf,3,2,1", "the class “Elf” could be Gray Elf or Sylvan Elf"),
        ("A,Orc,3,2,,Basic", "Row 3: column F has “Basic” and no heading"),
        ("A,Orc,3,2,Basik", "Did you mean Basic?"),
        ("A,Orc,3,14,1", "Row 3, column D (Strength): the tier must be from 1 to 7"),
        ("A,Orc,31,2,1", "Row 3, column C (Level): the level must be from 1 to 30"),
        ("A,Figther,3,2,1", "Row 3, column B (Class): the class “Figther” is unknown. Did you mean Fighter?"),
        (",Orc,3,2,1", "Row 3, column A (Name): the name is missing"),
        ("Tam, the Bold,Orc,3,2,1", "Row 3: column F has “1” and no heading"),
    ],
)
def test_what_is_ambiguous_gets_its_row_and_column(validate, row, message):
    run = validate(f"Name,Class,Level,Strength,Swords\n\n{row}\nB,Orc,1\n")
    assert (run.status, run.answer["name"]) == (2, "B")
    assert message in run.err


def test_a_date_or_an_unworked_formula_is_not_taken_for_a_number(validate):
    head = ["Name", "Class", "Level", "Swords"]
    run = validate(workbook([head, ["A", "Orc", 3, date(2026, 1, 2)], ["B", "Orc", 3, "=1+1"]]))
    assert (run.status, run.out, run.err.count("column D (Swords)")) == (2, "", 2)


def test_a_second_party_in_a_workbook_is_named(validate):
    assert "Only the sheet “Sheet” was read, and not “Sheet1”." in validate(workbook(TABLE, TABLE)).err


def bomb():
    out = io.BytesIO(workbook(TABLE))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", b" " * 21 * 1024 * 1024)
    return out.getvalue()


REFUSED = {
    "No row has the heading Level": "Name,Class,Rank\nA,Orc,1",
    "Row 2, column D: a quotation mark is never closed": 'Name,Class,Level,Notes\nA,Orc,1,"Big\nB,Orc,1\n',
    "Row 3 has other headings": "Name,Class,Level,Swords\nA,Orc,1,1\nName,Class,Level,Axes\nB,Orc,1,1",
    "no character below the headings": "Name,Class,Level\n",
    "more than 1,000 characters": "Name,Class,Level\n" + "A,Orc,1\n" * 1001,
    "more than 500 columns": "Name,Class,Level" + ",x" * 500,
    "over 5 MB": "Name,Class,Level\n" + " " * 5 * 1024 * 1024,
    "Unpacked, the workbook is over 20 MB": bomb(),
    "damaged": workbook(TABLE)[:2000],
    "old or password-protected Excel file": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_sheet_that_gives_no_answer(validate, cause):
    run = validate(REFUSED[cause], name="party.xlsx" if cause == "damaged" else "party.csv")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_rows_between_two_stray_quotation_marks_are_missed_aloud(validate):
    run = validate('Name,Class,Level,Notes\nA,Orc,1,"tall\nB,Orc,1,x\nC,Orc,1,is 6 ft 2"\n')
    assert "Row 2, column D holds what looks like other rows" in run.err


@pytest.mark.parametrize("names_places", [False, True])
def test_cells_that_are_only_formatted_do_not_count(validate, names_places):
    book, out = (
        zipfile.ZipFile(io.BytesIO(workbook([["Name", "Class", "Level", "Axes", "Swords"]]))),
        io.BytesIO(),
    )
    texts = "".join(f'<c t="inlineStr"><is><t>{each}</t></is></c>' for each in ("A", "Orc", "2"))
    place = ' r="E2"' * names_places
    rows = f'<row>{texts}<c s="0"/><c{place}><v>2</v></c></row>' + f"<row>{'<c/>' * 1100}</row>" * 1900
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in book.namelist():
            changed.writestr(name, book.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    assert points(validate(out.getvalue()).answer) == {"Swords": 2}
