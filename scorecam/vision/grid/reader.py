"""Reads square pieces with the nets that it is handed. Unclear ones are read again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import ClassVar, NamedTuple

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.adapter import Adapter, Features
from scorecam.vision.geometry import MIRROR, Floats, Pixels, pose, unit_length
from scorecam.vision.grid import colours
from scorecam.vision.inference import ModelFile
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax, sign_of
from scorecam.vision.regions import Region, Regions
from scorecam.vision.stacks import MOST_LOGIT
from scorecam.vision.verdict import Accident

SIZE, SPAN = 48, 1.6
"""A crop's pixels, and the piece widths across it."""
CLEAR = np.log(0.995)
"""The log probability above which a piece is not read again."""
PROBES = np.array(list(np.ndindex(7, 7))) / 7.5 - 0.4
"""Points all over a piece's face."""

_BATCH = 16
"""Pieces in one run of the nets, which keeps their work in the processor's cache."""
_AUGMENTATIONS = (
    pose(0.015, 0.015, 90, 0.97),
    pose(-0.01, -0.01, 0, 1.02),
    pose(-0.015, 0.01, 180, 1.04) @ MIRROR,
    pose(0, -0.02, 270, 0.98) @ MIRROR,
)
_SURELY_BARE = np.log(0.97)
_RINGS = 9


class Content(IntEnum):
    PIECE = 0
    WILD = 1
    COVERED = 2
    NOTHING = 3  # the table, or another game's piece


class Nets(NamedTuple):
    """The files of a game's nets. `values` says how many each attribute of a piece has."""

    finder: ModelFile
    reader: ModelFile
    values: tuple[int, ...]
    palette: ModelFile | None = None


@dataclass(frozen=True)
class Prediction:
    """Log probabilities. Each of the `attributes` is `(2, values)`: it has a second opinion.

    `stacked` is the logit of lying on another piece, or beneath one.
    """

    content: Floats
    attributes: Sequence[Floats]
    stacked: float = -np.inf
    features: Floats | None = None

    @property
    def is_a_piece(self) -> float:
        return float(np.exp(self.content[[Content.PIECE, Content.WILD]]).sum())

    @property
    def clear(self) -> bool:
        agreed = all(second.max() - second[first.argmax()] < 1 for first, second in self.attributes)
        plain = sum(first.max() for first, _ in self.attributes) > CLEAR and agreed
        legible = plain or self.content.argmax() == Content.WILD
        return bool(legible and self.content.max() > CLEAR)


@dataclass(frozen=True)
class PieceReader:
    """For nets as docs/adding-a-game.md describes them. A subclass may read in its own way."""

    nets: Nets
    adapter: Adapter | None = None

    first_pixels: ClassVar[float] = 30
    second_pixels: ClassVar[float] = 48
    """The least piece width at which the photo is decoded, for a first and a second reading."""
    stacked: ClassVar[Accident] = Accident.BLOCK_ON_A_BLOCK
    hidden: ClassVar[Accident] = Accident.HIDDEN_BLOCK
    """The accidents whose signs it gives."""

    def cut(self, pixels: Pixels, frame: Floats) -> Pixels:
        """The piece whose frame maps piece widths to these pixels, seen from straight above."""
        return imaging.straightened(pixels, frame, SPAN, SIZE)

    def predict(self, photo: Photo, frames: Sequence[Floats], least: float = 0) -> list[Prediction]:
        if not len(frames):
            return []
        width = float(np.median([unit_length(frame) for frame in frames]))
        pixels, to_view = photo.view((least or self.first_pixels) / width)
        predictions: list[Prediction] = []
        for start in range(0, len(frames), _BATCH):
            cuts = [self.cut(pixels, to_view @ frame) for frame in frames[start : start + _BATCH]]
            predictions += self.read(np.array(cuts))
        return predictions

    def read(self, cuts: Pixels) -> list[Prediction]:
        """The second opinions repeat the first, until `compared` gives one on the colours."""
        answers, stacked, features = self._answers(cuts)
        content, *attributes = (
            self.adapter.revised(self.features(cuts)) if self.adapter else answers
        )
        return [
            Prediction(content[n], [a[[n, n]] for a in attributes], stacked[n, 0], features[n])
            for n in range(len(cuts))
        ]

    def _answers(self, cuts: Pixels) -> tuple[list[Floats], Floats, Floats]:
        outputs = ("content", "attributes", "stacked", "features")
        images = cuts.transpose(0, 3, 1, 2) / np.float32(255)
        content, attributes, stacked, features = inference.run(self.nets.reader, images, outputs)
        logits = [content, *np.split(attributes, np.cumsum(self.nets.values)[:-1], axis=1)]
        return [log_softmax(part.astype(float)) for part in logits], stacked, features

    def features(self, cuts: Pixels) -> list[Features]:
        """What a taught edition's heads are fitted on: for the content, and each attribute."""
        answers, _, features = self._answers(cuts)
        rings = ring_means(inference.standardised(cuts))
        return [Features(np.column_stack([a.clip(-8), features, rings]), a) for a in answers]

    def augmented(self, photo: Photo, frame: Floats, first: Prediction) -> Prediction:
        """An unclear piece again: larger, and averaged over a few turned and shifted crops."""
        if first.clear:
            return first
        again = self.predict(photo, [frame @ way for way in _AUGMENTATIONS], self.second_pixels)
        content = log_softmax(np.mean([seen.content for seen in (first, *again)], axis=0))
        views = zip(*(seen.attributes for seen in (first, *again)), strict=True)
        attributes = [log_softmax(self.averaged(np.array(attribute))) for attribute in views]
        return replace(first, content=content, attributes=attributes)

    def averaged(self, views: Floats) -> Floats:
        """An attribute from its first reading and four more, of which two are mirror images."""
        return np.asarray(views.mean(0))

    def compared(self, table: Sequence[Prediction]) -> Sequence[Prediction]:
        """The pieces of one photo, with the palette's opinion on their first attribute."""
        if self.adapter or not self.nets.palette:
            return table
        features = np.array([[seen.features for seen in table]])
        (colours,) = inference.run(self.nets.palette, features, ["colours"])
        return [
            replace(seen, attributes=[np.array([seen.attributes[0][0], c]), *seen.attributes[1:]])
            for seen, c in zip(table, log_softmax(colours[0].astype(float)), strict=True)
        ]

    def signs_of_stacks(
        self, photo: Photo, regions: Regions, frames: Floats, seen: Sequence[Prediction]
    ) -> Floats:
        """For the piece in each frame, those that it lies on another, or beneath one."""
        logits = np.clip([one.stacked for one in seen], -MOST_LOGIT, MOST_LOGIT)
        return np.column_stack([logits, sign_of(regions.shares(frames, PROBES)[:, Region.STRAY])])

    def bare(self, photo: Photo, frames: Sequence[Floats]) -> list[bool]:
        """Which places surely hold nothing, though the finder saw something like a piece there."""
        return [
            seen.content[Content.NOTHING] > _SURELY_BARE for seen in self.predict(photo, frames)
        ]

    def signs_of_hiding(
        self, photo: Photo, regions: Regions, frames: Floats, pieces: Floats
    ) -> Floats:
        """The signs of a piece in each of these places, where the finder saw only the table.

        `pieces` are the centres of the grid's pieces. The last sign is of a piece in plain view.
        """
        covered = regions.shares(frames, PROBES)[:, Region.COVER]
        # The finder may miss a piece in deep shadow, or one whose middle is blotted out.
        read = np.exp([seen.content for seen in self.predict(photo, list(frames))])
        shares = sign_of(np.column_stack([covered, read[:, Content.COVERED]]))
        piece = sign_of(read[:, Content.PIECE])
        return np.column_stack([shares, colours.oddness(regions, frames), piece])


def ring_means(images: Floats) -> Floats:
    """Mean values over ring sectors, which do not change when a piece is turned by a quarter."""
    side = images.shape[-1]
    y, x = abs((np.indices((side, side), np.float32) + 0.5) / side - 0.5)
    rings, diagonal = (np.hypot(x, y) * 2 * _RINGS).astype(int), (2 * x > y) & (2 * y > x)
    areas = [(rings == ring) & (diagonal == d) for ring in range(_RINGS) for d in (False, True)]
    masks = np.array([area.ravel() / area.sum() for area in areas], np.float32).T
    return np.asarray((images.reshape(*images.shape[:2], -1) @ masks).reshape(len(images), -1))
