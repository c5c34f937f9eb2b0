"""The standings to hang up, the workbook, the slips, and a roster from Excel."""

from pathlib import Path

import openpyxl

NAME = '=HYPERLINK("x") <b>'


def test_handouts_hold_numbers_as_numbers_and_names_as_text(batch, boards):
    (book := openpyxl.Workbook()).active.append(["Notes"])
    sheet = book.create_sheet("Saturday")
    for row in (
        ["Spring cup"],
        [],
        ["File", "Round", "Player", "Claimed"],
        ["x.txt", 1.0, NAME, 176],
    ):
        sheet.append(row)
    sheet["C4"].data_type = "s"
    book.save("roster.xlsx")
    files = {"x.txt": boards[176], "1/ben.txt": boards[146].replace("964", "964|974")}
    assert batch(files, "--roster roster.xlsx").status == 3

    standings, rounds, open_items = openpyxl.load_workbook("out/results.xlsx")
    assert list(standings.values)[1] == ("Take it Easy!", 1, NAME, 176, "provisional", 176, None)
    assert standings["C2"].data_type == "s"
    assert sorted(row[5] for row in list(rounds.values)[1:]) == [146, 176]
    assert [(row[0], row[2]) for row in list(open_items.values)[1:]] == [(1, "ben")]
    page = Path("out/standings.html").read_text("utf-8")
    assert ("&lt;b&gt;" in page, "146?" in page, "provisional" in page) == (True, True, True)
    slips = {path.stem[:3]: path.read_text("utf-8") for path in Path("out/slips").iterdir()}
    assert (len(slips), "C1-C5: 5 x 9" in slips["ben"], "HYPERLINK" in slips["ben"]) == (
        2,
        True,
        False,
    )


def test_a_damaged_workbook_is_refused_by_name(batch, easy):
    openpyxl.Workbook().save("roster.xlsx")
    assert (
        "needs a row that names its columns" in batch({"a.txt": easy}, "--roster roster.xlsx").err
    )
    Path("roster.xlsx").write_bytes(
        Path("roster.xlsx").read_bytes().replace(b"workbook.xml", b"workbook.xm_")
    )
    run = batch(flags="--roster roster.xlsx")
    assert (run.status, "roster.xlsx cannot be read" in run.err) == (2, True)


def test_only_our_own_handouts_are_replaced_or_removed(batch, easy):
    Path("out/slips").mkdir(parents=True)
    mine = [Path("out", name) for name in ("standings.html", "results.xlsx", "slips/notes.html")]
    for path in mine:
        path.write_text("mine")
    run = batch({"anna.txt": easy})
    assert (run.status, run.err.count("did not write")) == (0, 2)
    Path("in/anna.txt").rename("in/ben.txt")
    batch()
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert sorted(path.name for path in Path("out/slips").iterdir()) == ["ben.html", "notes.html"]
