"""How IOTA's grid is read."""

from scorecam.core.words import say
from scorecam.games.iota.cards import COLOURS, NUMBERS, SHAPES
from scorecam.games.iota.photos.reader import CardReader
from scorecam.games.square.photos import GridPhotos

PHOTOS = GridPhotos(
    router="grid",
    finder="iota-finder.onnx",
    reader="iota-reader.onnx",
    calibration="iota-calibration.json",
    attributes={"colour": [*COLOURS.values()], "shape": [*SHAPES.values()], "number": NUMBERS},
    least_pixels=(30, 55),
    fine_print="number",
    too_small=say("the number marks are too small to read; take a closer photo"),
    reading=CardReader,
)
