"""Which game a photo shows is decided once, and only that game's finder runs."""

import numpy as np
import pytest
from PIL import Image

import scorecam
from scorecam.vision import inference
from tests.vision.scenes import SAMPLES, problems_of, scored

PHOTOS = {
    "take-it-easy.jpg": ("take-it-easy", "hex-finder.onnx"),
    "orchid.jpg": ("take-it-to-the-limit", "hex-finder.onnx"),
    "iota/00.jpg": ("iota", "iota-finder.onnx"),
    "iota/01-anna.jpg": ("iota", "iota-finder.onnx"),
    "qwirkle/04-ben.jpg": ("qwirkle", "qwirkle-finder.onnx"),
    "thirteen/ben.jpg": ("thirteen", "thirteen-finder.onnx"),
}


@pytest.fixture
def finders(monkeypatch):
    """Those that have run."""
    used, run = set(), inference.run

    def watched(model, *arguments):
        used.update([model] if "finder" in model else [])
        return run(model, *arguments)

    monkeypatch.setattr(inference, "run", watched)
    return used


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_is_searched_for_its_own_game_alone(finders, name):
    assert (scorecam.read(SAMPLES / name).game, *finders) == PHOTOS[name]


@pytest.mark.parametrize("grain", [2, 12])
def test_speckle_is_refused_without_a_search(finders, grain):
    blots = np.random.default_rng(grain).integers(0, 256, (900 // grain, 1200 // grain, 3), "u1")
    entry = scored(np.asarray(Image.fromarray(blots).resize((1200, 900))))
    assert (entry.status, list(problems_of(entry)), finders) == ("refused", ["no-board"], set())


@pytest.mark.parametrize("size", [(1, 1), (3, 2000), (2000, 3)])
def test_a_sliver_of_a_picture_is_refused(size):
    assert list(problems_of(scored(np.full((*size, 3), 90, np.uint8)))) == ["no-board"]
