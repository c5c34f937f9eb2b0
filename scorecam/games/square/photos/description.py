"""What a square-grid game says about its photos. Its pieces and lines come from its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from scorecam.core.words import say
from scorecam.games.square.rules import SquareRules
from scorecam.vision.adapter import Adapter
from scorecam.vision.geometry import Floats
from scorecam.vision.grid.reader import Content, Nets, PieceReader
from scorecam.vision.inference import ModelFile
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.teaching.subjects import UNLABELLED

Rules: TypeAlias = SquareRules[Any]

_TOO_SMALL = say("the pieces are too small to read; take a closer photo")


@dataclass(frozen=True, eq=False, kw_only=True)
class Description:
    """A file is the name of one that scorecam ships, or the `Path` of a game's own."""

    router: str | tuple[ModelFile, ModelFile]
    """A class of the common router, or the game's own router and its calibration."""
    finder: ModelFile
    reader: ModelFile
    calibration: ModelFile
    attributes: Mapping[str, Sequence[str]]
    """Keys of the game's `faces` with their values, all in the order of the reader's output."""
    palette: ModelFile | None = None
    """A net that settles the first attribute by comparing all the pieces of a photo."""
    alternatives: Sequence[str] = ()
    """Values of which an edition has just one, so that teaching does not wait for the others."""
    fewest_legible: int = Recogniser._field_defaults["fewest_legible"]
    """So many different, clearly legible pieces show the game even if the router is unsure."""
    least_pixels: tuple[float, float] = (16, 28)
    """Piece widths. Under the first a closer photo is asked for, and under the second it is if
    there are many doubts."""
    fine_print: str = ""
    """An attribute that is not trusted under the first of those widths."""
    too_small: str = _TOO_SMALL
    reading: type[PieceReader] = PieceReader

    def piece_reader(self, adapter: Adapter | None = None) -> PieceReader:
        values = tuple(map(len, self.attributes.values()))
        return self.reading(Nets(self.finder, self.reader, values, self.palette), adapter)


@cache
def labels(photos: Description, game: Rules) -> Floats:
    """A row for each piece of the game's `box`: its `Content`, and each attribute's index."""

    def row(piece: object) -> list[int]:
        if piece == game.wild:
            return [Content.WILD, *[UNLABELLED] * len(photos.attributes)]
        face = game.faces[str(piece)]
        return [Content.PIECE, *(v.index(str(face[key])) for key, v in photos.attributes.items())]

    return np.array(list(map(row, game.box)))
