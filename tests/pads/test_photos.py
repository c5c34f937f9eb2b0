"""Photos of pads: the rendered sample, and real sheets to which nothing is fitted."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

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
    Path("x.csv").write_text("6,?\n34,209\n40,214\n1,2\n")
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
