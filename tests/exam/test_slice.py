"""A few of the exam's photos are still the frozen ones, and are read no worse than they were."""

import cv2
import numpy as np
import pytest

from benchmarks.exam import baseline, contents, fingerprints, marking, photos
from benchmarks.exam.marking import Verdict

pytestmark = pytest.mark.xdist_group("exam")

EXAM = contents.load()
SLICE = {render.entry: render for render in EXAM.sliced()}
LUCK = 2
"""So many photos near a threshold may get a question on another processor, or with new weights."""


@pytest.fixture(scope="module")
def shots(exam_fonts):
    return {entry: photos.shoot(render) for entry, render in SLICE.items()}


def test_the_slice_has_every_generator_and_accident():
    everything = [EXAM.render(entry, 0) for entry in EXAM.counts()]
    assert {r.accident for r in SLICE.values()} == {r.accident for r in everything}
    assert {r.setup.generator for r in SLICE.values()} == {r.setup.generator for r in everything}


def test_the_renderers_still_give_the_frozen_photos(shots):
    found = {entry: fingerprints.differences(SLICE[entry], shots[entry]) for entry in SLICE}
    assert {entry: what for entry, what in found.items() if what} == {}


CHANGES = {
    "a crumb": lambda pixels: cv2.circle(pixels.copy(), (400, 400), 12, (255, 0, 255), -1),
    "more blur": lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 0.7),
    "less light": lambda pixels: cv2.convertScaleAbs(pixels, alpha=0.95),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_slight_change_to_a_photo_is_noticed(shots, change):
    shot = shots[entry := "readable/iota/crumb"]
    changed = shot._replace(pixels=CHANGES[change](shot.pixels))
    assert fingerprints.differences(SLICE[entry], changed) == ["pixels"]


def test_another_processors_rounding_is_no_change(shots):
    shot = shots[entry := "readable/iota/crumb"]
    rounded = shot._replace(pixels=np.maximum(shot.pixels, 1) - 1)
    assert fingerprints.differences(SLICE[entry], rounded) == []


def test_the_slice_is_read_no_worse_than_recorded(shots, tmp_path):
    earlier, before, now = baseline.load(), {}, {}
    for entry, render in SLICE.items():
        photos.save(render, shots[entry], photo := tmp_path / f"{entry}.jpg")
        mark, known = marking.mark(render, photo), earlier[entry, render.number]
        assert mark.stamp == known.stamp, entry
        before[entry], now[entry] = known.verdict, mark.verdict

    def having(verdicts, *wanted):
        return {entry for entry in verdicts if verdicts[entry] in wanted}

    assert having(now, Verdict.WRONG_YET_OK) <= having(before, Verdict.WRONG_YET_OK)
    for good in ([Verdict.RIGHT_AND_OK], [Verdict.RIGHT_AND_OK, Verdict.RIGHT_BUT_ASKED]):
        assert len(having(now, *good)) >= len(having(before, *good)) - LUCK
