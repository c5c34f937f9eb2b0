"""A form of one's own, and the mistakes that its file may have."""

import csv
import shutil
import textwrap
from pathlib import Path

import pytest

import scorecam
from scorecam.forms import files
from tests.pads.sheets import codes, down, pad, totals

ROOT = Path(__file__).parents[2]
FORM, SHEET = ROOT / "examples/forms/orchard.toml", ROOT / "examples/forms/orchard.csv"
EXAMPLE = FORM.read_text("utf-8")


def test_the_guide_shows_the_example_files_and_what_they_print(command):
    guide = (ROOT / "docs/forms.md").read_text("utf-8")
    assert f"```toml\n{EXAMPLE}```" in guide
    assert f"```csv\n{SHEET.read_text('utf-8')}```" in guide
    status, printed, _ = command("pad", SHEET, "--game", FORM)
    verdict = printed.split("\n\n")[-1]
    assert (status, "Winner: Anna" in verdict) == (0, True)
    assert textwrap.indent(verdict, "    ") in guide


def test_batch_scores_a_round_with_the_example_form(command):
    Path("evening/1").mkdir(parents=True)
    Path("evening/scorecam.toml").write_text('game = "orchard.toml"\n')
    shutil.copy(FORM, "evening")
    shutil.copy(SHEET, "evening/1/pad.csv")
    status, _, _ = command("batch", "evening", "--out", "results")
    rows = csv.DictReader(Path("results/standings.csv").read_text("utf-8-sig").splitlines())
    assert status == 0
    assert [(row["player"], row["total"]) for row in rows] == [("Anna", "53"), ("Ben", "32")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_form_scores_a_sheet(tmp_path, encoding):
    (file := tmp_path / "Orchard.TOML").write_text(EXAMPLE, encoding, newline="\r\n")
    result = pad(down("12 10 9 -3 15", "4 15 6 0 7"), game=file)
    assert (result.game, result.status, totals(result)) == ("Orchard", "ok", [53, 32])
    assert [item.label for item in result.columns[0].items][2:4] == ["Plums", "Harvest bonus"]
    assert codes(pad(down("13 10 9 -3 15"), game=file)) == [("impossible-score", "A1")]


def test_typed_rows_go_by_the_forms_names(tmp_path):
    (file := tmp_path / "x.toml").write_text(
        'wins = "highest"\n[rows]\nPlace = "any"\nTricks = "other"\nGems = "any"\n'
    )
    result = pad(",Ada,Bo / Gems,4,11 / Tricks,1,2 / Place,12,3", game=file)
    assert (result.status, totals(result)) == ("ok", [16, 14])


def test_a_column_may_be_no_player(tmp_path):
    (file := tmp_path / "x.toml").write_text('wins = "lowest"\n[columns]\nCards = "first"\n')
    assert totals(pad("7,12,30 / 5,9,2 / 6,20,14", game=file)) == [41, 46]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('title = "X"', "'wins' is missing"),
        ('title = "X"\nwins = "most"', "line 2: wins takes 'highest' or 'lowest', not 'most'"),
        ('wins = "lowest"\n\nwinner = 1', "line 3: 'winner' is not known here"),
        ('wins = "lowest"\nformat = 2', "line 2: format 2 needs a newer scorecam"),
        ('wins = "lowest"\n[rows]\nA = 0 to 5', "not TOML.*line 3"),
        ('wins = "lowest"\n[rows]\nA = "any"\nB = "0-5"', "line 4: B takes values such as"),
        ('wins = "lowest"\n[rows]\nA = "5 to 0"', "line 3: A takes values such as"),
        ('wins = "lowest"\n[rows]\nA = 5', "line 3: A takes text in quotes"),
        ('wins = "lowest"\n[rows]\nA = "0 to 99999"', "line 3: that is over 10000 values"),
        ('wins = "lowest"\n[rows]\n"R 1 to 500" = "any"', "line 3: a form has at most 100 rows"),
        ('wins = "lowest"\n[rows]\nA = "any"\na = "any"', "line 4: each row needs a short name"),
        ('wins = "lowest"\n[rows]\nS = { sum = "A" }\nA = "any"', "line 3: no earlier row is"),
        ('wins = "lowest"\n[rows]\nA = "any"\n[rows.B]\nbonus = 5\nif = "C"', "line 6: no earlier"),
        ('wins = "lowest"\n[rows]\nA = "any"\nB = { bonus = 5, if = "A" }', "line 4: 'at-least'"),
        ('wins = "lowest"\nany-order = [\n"A",\n"Z"]\n[rows]\nA = "any"', "line 2: no earlier row"),
        ('wins = "lowest"\n[rows]\nA = "other"', "line 2: no row holds a score"),
        (
            'wins = "lowest"\n[rows]\nA = "any"\n[rounds]',
            "line 4: a form has either rows or rounds",
        ),
        ('wins = "lowest"\n[rounds]\nstake = "V"', "line 3: name a column"),
        ("\n" * 500 + "x = 1", "at most 400 lines"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(tmp_path, text, cause):
    (file := tmp_path / "x.toml").write_text(text)
    with pytest.raises(scorecam.UsageError, match=f"x.toml: .*{cause}"):
        pad("1,2", game=file)


def test_the_command_lists_the_forms_and_prints_one_to_start_from(command):
    names = [line.split()[0] for line in command("forms").out.splitlines()]
    assert " ".join(names[:8]) == "7-wonders golf kniffel skat skyjo wizard yahtzee yatzy"
    copy = files.parse(command("forms", "Yatzy").out, "yatzy", "")
    assert copy.rows == files.shipped()["yatzy"].rows
    assert command("pad", "x.csv", "--game", "none.toml").status == 2


def test_a_range_does_not_add_its_subtotal_again(tmp_path):
    form = tmp_path / "orchard.toml"
    form.write_text(
        EXAMPLE.replace('["Fruit", "Harvest bonus", "Crows", "Coins"]', '"Apples to Coins"')
    )
    ranged, listed = scorecam.pad(SHEET, game=form), scorecam.pad(SHEET, game=FORM)
    assert (form.read_text() != EXAMPLE, ranged.status, totals(ranged)) == (
        True,
        "ok",
        totals(listed),
    )
