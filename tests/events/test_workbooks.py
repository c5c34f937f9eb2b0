"""Rosters and lists of names as workbooks: hidden sheets, formulas, errors and repeats."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from scorecam.events.folder import roster
from scorecam.events.model import RosterRow

HEADER = ["file", "player", "claimed"]


def save(path, hidden=(), state="hidden", **sheets):
    """openpyxl stores no formula's result."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = state if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)


@pytest.fixture
def with_roster(batch, easy):
    return lambda name="r.xlsx": batch({"1/IMG_001.txt": easy}, f"--roster {name}")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_the_first_visible_sheet_counts_and_its_rivals_are_named(with_roster, state):
    old, new, spare = ([HEADER, ["IMG_001.txt", name]] for name in ("Olga", "Anna", "Sven"))
    save("r.xlsx", ["Old"], state, Old=old, Prizes=[["=1+1"]], New=new, Spare=spare)
    run = with_roster()
    assert run.standings() == ["1 Anna 176 final"]
    assert "the sheet 'Old' is hidden, and is passed over" in run.err
    assert "the sheet 'Spare' is passed over; only 'New' counts" in run.err
    assert "Prizes" not in run.err


def test_a_hidden_sheet_alone_is_no_roster(with_roster):
    save("r.xlsx", ["Old"], Notes=[["to do"]], Old=[HEADER, ["IMG_001.txt", "Olga"]])
    run = with_roster()
    assert (run.status, "the sheet 'Old' is hidden" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("rows", "cell", "cause"),
    [
        ([HEADER, ["IMG_001.txt", "Anna", "=100+70"]], "C2", "no stored result"),
        ([HEADER, ["IMG_001.txt", "Anna"], ["=X1", "=X2"]], "A3", "no stored result"),
        ([HEADER, ["IMG_001.txt", "#REF!"]], "B2", "the error #REF!"),
        ([HEADER, ["IMG_001.txt", "Anna", "#N/A"]], "C2", "the error #N/A"),
        ([["file", "player", "=X1"], ["IMG_001.txt", "Anna", 170]], "C1", "no stored result"),
        ([["=X1", "=X2"], ["IMG_001.txt", "Anna"]], "A1", "no stored result"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(with_roster, rows, cell, cause):
    save("r.xlsx", Night=rows)
    run = with_roster()
    assert (run.status, Path("out/standings.csv").exists()) == (2, False)
    assert all(part in run.err for part in ("sheet 'Night'", f"the cell {cell} cannot", cause))


def test_a_cell_that_is_not_needed_stops_nothing(with_roster):
    save("r.xlsx", Night=[["=TODAY()"], [*HEADER, "fee"], ["IMG_001.txt", "Anna", 176, "=2*2"]])
    run = with_roster()
    assert (run.status, "the column 'fee' is not known" in run.err) == (0, True)


def test_a_stored_result_counts_but_no_stand_in_for_one(with_roster):
    def run(*result):
        with xlsxwriter.Workbook("r.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, HEADER)
            sheet.write(1, 0, "IMG_001.txt")
            sheet.write_formula(1, 1, '="An"&"na"', None, *result)
        return with_roster()

    assert "the cell B2 cannot be read" in run().err
    assert run("Anna").standings() == ["1 Anna 176 final"]


def test_a_formula_whose_result_is_blank_is_a_blank(with_roster):
    save("typed.xlsx", Night=[HEADER, ["IMG_001.txt", "Anna", '=""']])
    with zipfile.ZipFile("typed.xlsx") as typed, zipfile.ZipFile("r.xlsx", "w") as as_by_excel:
        for name in typed.namelist():
            part = typed.read(name).replace(b' fullCalcOnLoad="1"', b"")
            as_by_excel.writestr(name, part.replace(b'<c r="C2">', b'<c r="C2" t="str">'))
    assert with_roster().standings() == ["1 Anna 176 final"]


@pytest.mark.parametrize("value", ["#NAME?", "#BEZUG!", "#NV", "#DIV/0!", "Err:502"])
def test_an_error_that_was_saved_as_csv_is_no_name(with_roster, value):
    Path("r.csv").write_text(f"file;player\nIMG_001.txt;{value}")
    assert "r.csv, line 2: the cell B2 cannot be read" in with_roster("r.csv").err
    Path("r.csv").write_bytes(roster.write([RosterRow("", "IMG_001.txt", "", "", value, None)]))
    assert [row.player for row in roster.read(Path("r.csv"), "").rows] == [value]


@pytest.mark.parametrize("header", [[], [["Name"]]])
def test_tags_are_for_the_visible_sheet_and_for_no_cell_in_doubt(command, header):
    save("n.xlsx", ["Old"], Old=[["Name"], ["Olga"]], New=[*header, ["Anna"]])
    assert "'Old' is hidden" in command("tags", "n.xlsx", "--out", "tags.html").err
    page = Path("tags.html").read_text("utf-8")
    assert ("Anna" in page, "Olga" in page) == (True, False)
    for cell in ("=X1", "#REF!"):
        save("n.xlsx", New=[*header, ["Anna"], [cell]])
        ending = command("tags", "n.xlsx", "--out", "tags.html")
        assert (ending.status, f"the cell A{len(header) + 2} cannot" in ending.err) == (2, True)


def test_a_seasons_answers_are_read_alike(batch, command, easy):
    batch({"1/anna.txt": easy})
    Path("season").mkdir()
    header = ["player", "other", "same"]
    save("season/names.csv", ["Old"], Old=[header], New=[header, ["Jörg", "Joerg", "=X1"]])
    ending = command("season", "in", "--out", "season")
    assert ending.status == 2
    assert all(part in ending.err for part in ("'Old' is hidden", "the cell C2 cannot be read"))


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        ("Anna\nBen\nanna ", True),
        ("Anna;Ben;ANNA", True),
        ("name,club\nAnna,Bonn\nBen,Bonn\nAnna,Köln", True),
        ("player,table\nAnna,1\nBen,1\nAnna,2", True),
        ("round,player,table\n1,Anna,1\n1,Ben,1\n1,anna,2", True),
        ("round,player,table\n1,Anna,1\n1,Ben,1\n2,Anna,2", False),
        ("game,player\niota,Anna\niota,Ben\nthirteen,Anna", False),
        ("file,round,player\na.jpg,1,Anna\nb.jpg,1,Ben\nc.jpg,1,Anna", False),
    ],
)
def test_a_name_that_is_given_twice_is_reported(command, text, is_reported):
    Path("names.csv").write_text(text, "utf-8")
    err = command("tags", "names.csv", "--out", "tags.html").err
    assert ("Anna is given 2 times" in err, "two people need two names" in err) == (
        is_reported,
    ) * 2
    assert "2 tags in" in err


def test_a_name_is_twice_in_a_call_but_not_over_an_events_rounds(batch, command, boards):
    assert "Anna is given 2 times" in command("tags", "Anna,anna", "--out", "tags.html").err
    listed = "file,round,player\n,3,Anna"
    batch({"1/Anna.txt": boards[176], "2/anna.txt": boards[146], "roster.csv": listed})
    for given in ("in", "out/results.csv", "out/results.xlsx"):
        err = command("tags", given, "--out", "tags.html").err
        assert ("is given" in err, "1 tag in" in err) == (False, True)
