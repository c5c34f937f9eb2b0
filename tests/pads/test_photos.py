"""Photos of pads: the rendered sample, and real sheets to which nothing is fitted."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import scorecam
from scorecam.evaluation import pads as evaluation
from scorecam.evaluation.cases import in_folder


@pytest.fixture(scope="module")
def sample(samples):
    return Image.open(samples / "pad.jpg").convert("RGB")


@pytest.mark.parametrize(
    ("turn", "scale"), [(0, 1), (90, 0.5), (180, 1), (270, 3), (37, 1), (-130, 0.7)]
)
def test_a_pad_is_read_at_any_turn_and_size(sample, samples, turn, scale):
    sized = sample.resize([round(scale * side) for side in sample.size])
    turned = sized.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="#6b4f35")
    pad = scorecam.pad(np.asarray(turned))
    assert (pad.status, pad.to_csv()) == ("ok", (samples / "pad.csv").read_text())


def test_an_outline_lies_on_its_number(sample):
    pixels = np.array(sample)
    (cell,) = (cell for cell in scorecam.pad(pixels).cells if cell.cell == "A2")
    (left, top), (right, low) = (f(cell.outline, 0).round().astype(int) for f in (np.min, np.max))
    pixels[top:low, left:right] = np.median(pixels[top:low, left:right], (0, 1))
    pad = scorecam.pad(pixels)
    assert (pad.status, pad.to_csv()) == ("check", "6,6\n,208\n40,214\n")


def test_a_pad_given_as_a_board_is_recognised(samples):
    (entry,) = scorecam.score(samples / "pad.jpg").entries
    assert [problem.code for problem in entry.problems] == ["no-board"]
    assert "scorecam pad" in entry.problems[0].message


@pytest.mark.parametrize("name", ["take-it-easy", "nexus", "iota/04-ben", "thirteen/anna"])
def test_printed_numbers_are_no_pad(samples, name):
    pad = scorecam.pad(samples / f"{name}.jpg")
    assert [problem.code for problem in pad.problems] == ["no-numbers"]


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (600, 800)])
def test_a_blank_picture_is_refused_with_advice(shape):
    pad = scorecam.pad(np.full((*shape, 3), 230, np.uint8))
    assert (pad.status, "from above" in pad.problems[0].message) == ("refused", True)


def test_evaluate_measures_pads(command, samples):
    shutil.copy(samples / "pad.jpg", "x.jpg")
    Path("x.csv").write_text("6,?\n34,209\n40,214\n11,12\n")
    status, out, _ = command("evaluate", ".", "--json")
    figures = json.loads(out)["pads"]
    assert (figures["recall"], figures["precision"]) == (round(4 / 7, 4), 0.8)
    assert (figures["sure"], figures["sure_but_wrong"], status) == (5, 1, 3)


def test_real_sheets_are_read_and_seldom_wrong_without_a_doubt(shared):
    outcomes = [evaluation.try_photo(*case) for case in in_folder(shared / "photos/pads").pads]
    golf = [outcome for outcome in outcomes if "golf" in Path(outcome.photo).name]
    others = [outcome for outcome in outcomes if outcome not in golf]
    figures = evaluation.summarise(outcomes)
    assert evaluation.summarise(golf).recall >= 0.96
    assert evaluation.summarise(others).recall >= 0.92
    assert figures.sure_but_wrong <= 0.01 * figures.sure


def test_real_photos_of_other_things_are_seldom_pads_and_never_ok(shared):
    photos = [p for p in (shared / "photos/other-things").iterdir() if p.suffix != ".md"]
    statuses = [scorecam.pad(photo).status for photo in photos]
    assert "ok" not in statuses
    assert statuses.count("refused") >= 0.9 * len(photos) > 0


def box_of(pixels, name):
    (cell,) = (cell for cell in scorecam.pad(pixels).cells if cell.cell == name)
    return [f(cell.outline, 0).round().astype(int) for f in (np.min, np.max)]


def codes(pad):
    return {problem.code for problem in pad.problems}


@pytest.mark.parametrize("colour", ["#d9a184", "#15151a"])
def test_a_thing_on_a_number_is_a_question(sample, colour):
    (left, top), (_, low) = box_of(np.array(sample), "B1")
    covered = sample.copy()
    ImageDraw.Draw(covered).rounded_rectangle(
        (left - 9, top - 6, sample.width, low + 2), 30, colour
    )
    pad = scorecam.pad(np.array(covered))
    assert ("hidden-place" in codes(pad), [doubt.cell for doubt in pad.doubts]) == (True, ["B1"])
    assert scorecam.pad(np.array(covered), fixes=["B1=6"]).status == "ok"


def test_a_sheet_that_the_frame_may_have_cut_is_a_question(sample):
    pixels = np.array(sample)
    right = max(box_of(pixels, cell)[1][0] for cell in ("B2", "B3"))
    pad = scorecam.pad(pixels[:, : right + 30])
    assert (codes(pad), [column.total for column in pad.columns]) == ({"cut-off"}, [40, 214])
    assert scorecam.pad(pixels[:, : right + 30], fixes=["cut-off=no"]).status == "ok"


def test_sums_under_a_rule_are_not_taken_for_scores_when_a_row_is_gone(sample):
    pixels = np.array(sample)
    for (left, top), (right, low) in [box_of(pixels, cell) for cell in ("A1", "B1")]:
        pixels[top:low, left:right] = np.median(pixels[top:low, left:right], (0, 1))
    assert scorecam.pad(pixels).status == "check"


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("struck-number", [134, 123, 128]),
        ("struck-row", [98, 127, 76]),
        ("year", [134, 155, 128]),
        ("date", [134, 155, 128]),
        ("numbered-players", [134, 155, 128]),
        ("places", [134, 155, 128]),
        ("decimal-comma", [81.5, 82.5]),
    ],
)
def test_marks_that_are_no_scores_do_not_count(shared, name, wanted):
    pad = scorecam.pad(shared / f"faults/pads/{name}.jpg")
    assert [column.total for column in pad.columns] == wanted


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("cut-at-the-side", "cut-off"),
        ("cut-at-the-foot", "cut-off"),
        ("two-players-out-of-frame", "cut-off"),
        ("thumb", "hidden-place"),
        ("pen", "hidden-place"),
    ],
)
def test_what_a_photo_hides_is_named(shared, name, code):
    assert code in codes(scorecam.pad(shared / f"faults/pads/{name}.jpg"))


@pytest.mark.parametrize(
    ("name", "game", "wanted", "winner"),
    [
        ("01-7wonders", "7-wonders", [53, 56, 40, 41, 32, 53], 56),
        ("03-kniffel-one", None, [240], 240),
        ("40-yatzy", None, [216, 230], 230),
        ("06-golf-circled", None, [89, 86, 94, 78], 78),
        ("14-golf-viet-c", None, [42, 36, 41, 37], 36),
    ],
)
def test_real_forms_have_their_totals_and_their_winner(shared, name, game, wanted, winner):
    pad = scorecam.pad(shared / f"photos/pads/{name}.jpg", game=game)
    assert [column.total for column in pad.columns] == wanted
    assert [column.total for column in pad.columns if column.rank == 1] == [winner]
