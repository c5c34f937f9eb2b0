"""`scorecam pad` on files as people and spreadsheets save them."""

import json
from pathlib import Path

import pytest
from PIL import Image

import scorecam

CLEAN = "Anna,Jörg\n12,7\n-6,-\n30,22\n36,29\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        "sep=;\nAnna;Jörg\n12,0;7,00\n\u22126;\u2013\n+30;22\n36;29\n".encode(),
        'Game night,,\n,,\n,"Anna","Jörg",\n,12 , 7,\n,\'-6,x,\n,30,22,\n,36,29,\n\n'.encode(),
        "Round,Anna,Jörg\n1,12,7\n2,-6,/\n3,30,22\nTotal,36,29\nWell played!\n".encode(),
        "Anna,Jörg\n12,7\n-6,-\n30,22\n---,---\n36,29".encode(),
    ],
)
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(data):
    result = scorecam.pad(data)
    assert [(c.name, c.total, c.holds) for c in result.columns] == [
        ("Anna", 36, True),
        ("Jörg", 29, True),
    ]
    assert (result.status, result.to_csv()) == ("ok", "12,7\n-6,-\n30,22\n36,29\n")


@pytest.mark.parametrize(
    "comment", ["# photo: " + "1" * 64, '"# checked, twice";;', "# by Ann, then Bo", "#", "#todo"]
)
@pytest.mark.parametrize("table", ["12,7\n30,22\n5,9\n", "sep=;\nAnna;Bo\n1,5;7\n3;2\n", "4\n5\n"])
def test_a_comment_changes_nothing_wherever_it_stands(comment, table):
    lines = table.splitlines()
    for n in range(len(lines) + 1):
        assert scorecam.pad("\n".join([*lines[:n], comment, *lines[n:]])) == scorecam.pad(table)


def test_a_line_of_the_table_may_begin_like_a_comment():
    for heading in ("#,Anna,Ben\n1,12,7\n2,3,4\n", ",Anna,Ben\n# of eggs,12,7\n#2,3,4\n"):
        assert [(c.name, c.total) for c in scorecam.pad(heading).columns] == [
            ("Anna", 15),
            ("Ben", 11),
        ]
    assert "line 3" in scorecam.pad("# a comment\n12,7\n1O,4\n").problems[0].message


def test_players_may_have_rows_and_initials():
    across = scorecam.pad(",1st,2nd,Total\nAnna,12,30,42\nBen,7,22,29\n")
    assert [(c.name, c.total) for c in across.columns] == [("Anna", 42), ("Ben", 29)]
    assert [c.name for c in scorecam.pad("A,X\n12,7\n3,4\n").columns] == ["A", "X"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12,7\n1O,4\n", "line 2: '1O' is not a number"),
        ("12,7\n3,4\n1O,1l\n", "line 3: '1O'"),
        ("12;7\n3,5678;4\n", "line 2: '3,5678'"),
        ("12.5;7\n1.234;4\n", "line 2: '1.234' could have thousands or decimals"),
        ("12.000;7.500\n3.000;4.000\n", "line 1: '12.000' could have thousands or decimals"),
        ("Ada\n64,5\n10\n", "line 2: '64,5' could be one number or two"),
        (b"PK\x03\x04\x14\x00\x06\x00", "save a table as CSV"),
        ("12,7\n3,four\n5,6\n", "line 2: 'four'"),
        ("12,7\n3,4\n=SUM(A1:A2),=SUM(B1:B2)\n", "line 3: '=SUM"),
        ("Anna,Ben\n17b,146\n", "line 2: '17b'"),
        ("Anna;Ben\n10 P;5 P\n12;7\n", "line 2: '10 P'"),
        ("Anna;Ben\n10;3 Pkt\n12;4 Pkt\n", "line 2: '3 Pkt'"),
        ("Anna,Ben\n", "no numbers"),
        ("1,2\n" * 201, "at most 200 rows"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(text, cause):
    result = scorecam.pad(text)
    assert (result.status, result.columns) == ("refused", ())
    assert cause in result.problems[0].message


@pytest.fixture
def wrong(command):
    Path("pad.csv").write_text("12,7\n30,22\n5,9|4\n57,38\n")
    return lambda *flags: command("pad", "pad.csv", "--players", "<b>Anna,Ben", *flags)


def test_the_table_has_the_totals_the_winner_and_the_wrong_sum(wrong):
    status, out, _ = wrong("--wins", "highest")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 3
    assert {"<b>Anna Ben", "4 57! 38 sum", "<b>Anna: 57 is written 47"} <= set(lines)
    assert "Winner: <b>Anna (provisional)" in lines
    assert wrong("--fix", "A4=47").status == 0


def test_the_json_has_cells_and_columns(wrong):
    answer = json.loads(wrong("--json").out)
    assert (answer["format"], answer["status"], len(answer["cells"])) == (1, "check", 8)
    keys = ("name", "total", "written", "holds")
    assert [[column[key] for key in keys] for column in answer["columns"]] == [
        ["<b>Anna", 47, 57, False],
        ["Ben", 38, 38, True],
    ]


def test_the_csv_goes_out_alone_and_questions_beside_it(wrong):
    status, out, err = wrong("--csv")
    assert (status, out) == (3, "12,7\n30,22\n5,9\n57,38\n")
    assert "the sum in A4 is 57" in err


def test_outputs_keep_names_as_text_and_replace_only_their_own(wrong):
    for _ in range(2):
        assert wrong("--overlay", "o.png", "--report", "r.html").status == 3
    assert "&lt;b&gt;Anna" in Path("r.html").read_text("utf-8")
    Image.new("RGB", (9, 9)).save("o.png")
    assert wrong("--overlay", "o.png").status == 2


def test_a_missing_file_is_refused(command):
    assert command("pad", "none.jpg") == (1, "", "scorecam: none.jpg: there is no such file\n")
