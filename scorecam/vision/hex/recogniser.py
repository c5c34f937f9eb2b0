"""How boards of striped tiles are read."""

from collections.abc import Sequence
from typing import Any

from scorecam.games.hex.board import Cell
from scorecam.games.hex.grid import Hex
from scorecam.vision.hex.detection import detect, in_play
from scorecam.vision.hex.resolve import resolve
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.routing import Family
from scorecam.vision.teaching.hexes import SUBJECT


def _cell(value: Sequence[Any]) -> Cell:
    name, part, place = value
    return Cell(name, part, Hex(*place))


RECOGNISER = Recogniser(Family.HEX, detect, resolve, _cell, SUBJECT, in_play)
