"""Data augmentation: makes many views of a piece from one crop, with other light and angles."""

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import SQUARE, Floats, Pixels, pose, project
from scorecam.vision.teaching.subjects import CROP_FRAME, SIZE

_RAMP = np.linspace(-1, 1, SIZE, dtype=np.float32)


def nudge(rng: "np.random.Generator") -> Floats:
    x, y = rng.normal(0, 0.02, 2)
    return pose(x, y, rng.normal(0, 3), rng.uniform(0.93, 1.08))


def relit(rng: "np.random.Generator", crop: Pixels) -> Pixels:
    """With another lamp, glare, a shadow's edge, blur and noise."""
    warmth, saturation = rng.normal(0, 0.13), rng.uniform(0.7, 1.2)
    gains = np.exp(warmth * np.array([1, 0, -1.3]) + rng.normal(0, 0.04, 3)) * rng.uniform(0.6, 1.1)
    mixing = np.diag(gains) @ (saturation * np.eye(3) + (1 - saturation) / 3)
    image = imaging.mixed(crop.astype(np.float32), mixing)
    if rng.random() < 0.3:
        image += rng.uniform(0, 0.45) * (255 - image)
    if rng.random() < 0.3:
        slope = rng.normal(0, 8, 2).astype(np.float32)
        shade = np.clip(
            slope[0] * _RAMP + slope[1] * _RAMP[:, None] + np.float32(rng.normal(0, 2)), 0, 1
        )
        image *= (1 - np.float32(rng.uniform(0.2, 0.55)) * shade)[..., None]
    across, down = rng.uniform(0.3, 2.2, 2)
    pixels = imaging.saturated(imaging.blurred(image.clip(0), across, down=down))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return imaging.toned(pixels, curve.astype(np.uint8))


def covered(rng: "np.random.Generator", crop: Pixels) -> Pixels:
    """The crop with a random rectangle lying on it."""
    x, y = rng.normal(0, 0.12, 2)
    shape = project(CROP_FRAME @ pose(x, y, rng.uniform(0, 90)), SQUARE * rng.uniform(0.5, 1.2, 2))
    return imaging.fill(crop.copy(), shape, rng.uniform(0, 255, 3).tolist())


def faceless(rng: "np.random.Generator", crop: Pixels) -> Pixels:
    """The crop with a random card back in place of the card."""
    shape = project(CROP_FRAME, SQUARE * rng.uniform(0.8, 1.02))
    back = imaging.fill(crop.copy(), shape, rng.uniform(0, 255, 3).tolist())
    at = (SIZE // 2 - 22, SIZE // 2 + 6)
    title = "".join(rng.choice(list("aikotw"), 4))
    imaging.scribble(back, title, at, int(rng.integers(4)), rng.uniform(0, 255, 3).tolist())
    return back
