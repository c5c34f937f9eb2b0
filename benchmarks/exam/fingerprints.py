"""Thumbnails of the slice's photos, by which a test notices that a renderer has changed.

Usage: python -m benchmarks.exam.fingerprints

That writes the thumbnails that are missing. Delete one only to change the exam on purpose.
"""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from benchmarks.exam import contents, photos
from benchmarks.exam.contents import Render
from models.training.render.framing import Shot
from scorecam.vision.geometry import Pixels

FOLDER = Path(__file__).with_name("thumbnails")
_SIDE = 24
_DETAIL_GAIN = 4
"""Fine detail is faint, so it is scaled up until a change to the noise or the blur shows."""
_TOLERANCE = 4
"""In levels of 255. Processors round differently, which moves a thumbnail by a level or two."""


def _thumbnail(pixels: Pixels) -> Pixels:
    """The mean colours, and below them the mean strength of fine detail."""
    detail = cv2.convertScaleAbs(cv2.Laplacian(pixels, cv2.CV_16S), alpha=_DETAIL_GAIN)
    size = (_SIDE, _SIDE)
    return np.vstack([cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in (pixels, detail)])


def _file(render: Render) -> Path:
    return FOLDER / f"{render.name.replace('/', '_')}.png"


def differences(render: Render, shot: Shot) -> list[str]:
    """What differs from the frozen photo: `truth`, which covers the random choices, or `pixels`."""
    with Image.open(_file(render)) as frozen:
        apart = cv2.absdiff(np.asarray(frozen), _thumbnail(shot.pixels)).max()
        differs = {"truth": frozen.info["truth"] != shot.truth, "pixels": apart > _TOLERANCE}
    return [what for what in differs if differs[what]]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for render in contents.load().sliced():
        if not _file(render).exists():
            shot, text = photos.shoot(render), PngInfo()
            text.add_text("truth", shot.truth)
            Image.fromarray(_thumbnail(shot.pixels)).save(_file(render), pnginfo=text)


if __name__ == "__main__":
    main()
