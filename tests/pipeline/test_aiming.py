import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import scorecam
from scorecam.pipeline.aiming import aim
from scorecam.vision import imaging
from scorecam.vision.photo import Photo
from tests.page.cameras import from_afar

SAMPLES = ["take-it-easy", "iota/04-ben", "thirteen/anna"]


@pytest.fixture(params=SAMPLES)
def scene(request, samples):
    """A photo, and the outlines of its pieces."""
    path = samples / f"{request.param}.jpg"
    (entry,) = scorecam.read(path).entries
    outlines = [one.outline for one in (*entry.pieces, *entry.marks) if one.outline]
    return Image.open(path).convert("RGB"), np.array(outlines)


def aimed(image):
    return aim(Photo(np.asarray(image)), None)


def test_a_good_frame_has_its_outline_around_the_pieces(scene):
    image, outlines = scene
    advice, outline, _ = aimed(image)
    assert advice == "good"
    for end in (np.min, np.max):
        assert end(outline, 0) == pytest.approx(end(outlines, (0, 1)) / image.size, abs=0.01)


def test_each_fault_has_its_advice(scene):
    image, outlines = scene
    assert aimed(from_afar(image)).advice == "closer"

    centres = outlines.mean(1)
    assert aimed(image.crop((0, 0, int(centres[:, 0].max()), image.height))).advice == "cut-off"

    middle = np.hypot(*(centres - centres.mean(0)).T).argmin()
    reach, spot = 0.45 * imaging.area(outlines[middle]) ** 0.5, Image.new("L", image.size)
    ImageDraw.Draw(spot).ellipse([*centres[middle] - reach, *centres[middle] + reach], 255)
    glaring = image.copy()
    glaring.paste("white", mask=spot.filter(ImageFilter.GaussianBlur(2)))
    assert aimed(glaring).advice == "glare"

    assert aimed(image.filter(ImageFilter.GaussianBlur(reach / 2.5))).advice in ("still", "search")


def test_a_reflection_that_is_not_quite_white_is_not_called_good(scene):
    image, outlines = scene
    centres = outlines.mean(1)
    middle = np.hypot(*(centres - centres.mean(0)).T).argmin()
    reach, spot = 0.7 * imaging.area(outlines[middle]) ** 0.5, Image.new("L", image.size)
    ImageDraw.Draw(spot).ellipse([*centres[middle] - reach, *centres[middle] + reach], 255)
    image.paste((220, 220, 212), mask=spot.filter(ImageFilter.GaussianBlur(reach / 4)))
    assert aimed(image).advice in ("glare", "hidden", "still")


def test_a_pad_is_good_unless_its_writing_is_cut_off(samples):
    pad = Image.open(samples / "pad.jpg").convert("RGB")
    advice, outline, _ = aimed(pad)
    assert advice == "good"
    lowest = max(y for _, y in outline) * pad.height
    assert aimed(pad.crop((0, 0, pad.width, int(0.9 * lowest)))).advice == "cut-off"
