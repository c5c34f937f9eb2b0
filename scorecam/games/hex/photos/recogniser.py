"""How boards of striped tiles are read."""

from collections.abc import Sequence
from typing import Any

from scorecam.core.hexgrid import Hex
from scorecam.games.hex.board import Cell
from scorecam.games.hex.photos.detection import detect, in_play
from scorecam.games.hex.photos.resolve import resolve
from scorecam.games.hex.photos.teaching import SUBJECT
from scorecam.vision.recogniser import Recogniser


def _cell(value: Sequence[Any]) -> Cell:
    name, part, place = value
    return Cell(name, part, Hex(*place))


RECOGNISER = Recogniser("hex", detect, resolve, _cell, SUBJECT, in_play, has_board=True)
