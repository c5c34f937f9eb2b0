"""How Qwirkle's tiles are read."""

from scorecam.games.square.photos import GridPhotos

PHOTOS = GridPhotos(
    router=("qwirkle-router.onnx", "qwirkle-router-calibration.json"),
    finder="qwirkle-finder.onnx",
    reader="qwirkle-reader.onnx",
    palette="qwirkle-palette.onnx",
    calibration="qwirkle-calibration.json",
    attributes={
        "colour": ("red", "orange", "yellow", "green", "blue", "purple", "white"),
        "shape": (
            "circle",
            "square",
            "diamond",
            "clover",
            "four-pointed star",
            "eight-pointed star",
        ),
    },
    alternatives=("purple", "white"),
    fewest_legible=2,  # a first turn gives the router little to see
)
