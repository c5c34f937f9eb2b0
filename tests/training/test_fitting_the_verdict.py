"""The verdict's stage, on a few photos and on made-up signs. A whole run needs hundreds of them."""

import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.exam import contents
from models.training import verdict
from scorecam.vision.verdict import FILE, Accident

SHIPPED = json.loads((Path(__file__).parents[2] / "models" / FILE).read_text())


def test_the_fit_finds_the_one_site_of_each_accident():
    """The first sign marks it. The second is noise, and the third is the same all over a photo."""
    rng, examples = np.random.default_rng(0), []
    for happened in [True] * 100 + [False] * 300:
        signs = np.column_stack([rng.normal(size=(15, 2)), np.full(15, rng.normal())])
        signs[rng.integers(15), 0] += 5 * happened
        examples.append(verdict.Example(Accident.TILE_ON_A_TILE, signs, happened))
    fitted = verdict.regression(examples)
    logits = [(one.signs @ fitted["weights"]).max() + fitted["intercept"] for one in examples]
    risks = 1 / (1 + np.exp(-np.array(logits)))
    assert np.median(risks[:100]) > 0.5 > 0.01 > np.median(risks[100:])


def test_accidents_that_were_plainly_seen_only_make_the_others_rarer():
    rng = np.random.default_rng(0)

    def some(count, sign, **labels):
        signs = rng.normal(sign, size=(count, 1, 2))
        return [verdict.Example(Accident.HIDDEN_CARD, one, **labels) for one in signs]

    examples = some(50, 2, happened=True) + some(200, 0, happened=False)
    alone = verdict.regression(examples)
    both = verdict.regression(examples + some(50, 0, happened=True, is_plain=True))
    assert both["weights"] == alone["weights"]
    assert both["intercept"] == pytest.approx(alone["intercept"] - np.log(2), abs=0.002)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("unreadable/hex/spare", {Accident.TILE_ON_A_TILE: True}),
        ("readable/iota/crumb", {Accident.CARD_ON_A_CARD: False, Accident.HIDDEN_CARD: False}),
        ("unreadable/thirteen/neat-stack", {Accident.BURIED_IN_A_HAND: True}),
    ],
)
def test_a_photo_is_an_example_of_its_own_accident(entry, expected, tmp_path, exam_fonts):
    exam = contents.load()
    examples = verdict.examples(exam.render(entry, exam.slice[entry]), tmp_path / "photo.jpg")
    assert {one.accident: one.happened for one in examples} == expected
    assert all(one.signs.shape[1] == len(SHIPPED[one.accident]["weights"]) for one in examples)
