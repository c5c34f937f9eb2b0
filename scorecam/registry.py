"""One row a game: its rules, how its pieces are recognised, and how an edition is taught.

Importing this loads NumPy and OpenCV, so code that also serves typed states does it late.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorecam import games
from scorecam.games.game import Game
from scorecam.games.hex.board import Cell
from scorecam.games.hex.grid import Hex
from scorecam.games.iota.table import Place
from scorecam.games.options import Options
from scorecam.vision.adapter import Adapter
from scorecam.vision.cards import detection as cards_detection
from scorecam.vision.cards import resolve as cards_resolve
from scorecam.vision.grid import detection as grid_detection
from scorecam.vision.grid import resolve as grid_resolve
from scorecam.vision.heatmaps import Area
from scorecam.vision.hex import detection as hex_detection
from scorecam.vision.hex import resolve as hex_resolve
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo
from scorecam.vision.routing import Family
from scorecam.vision.teaching import hexes, iota, thirteen
from scorecam.vision.teaching.subjects import Subject


class Recogniser(NamedTuple):
    """`detect` reads the area where the router saw its `family`, and may refuse the photo.

    `resolve` takes each player's name with a detection or a typed state, and gives their states.
    `cell` makes an observation's cell from its JSON value.
    `in_play` drops from a detection whatever the chosen rules do not use.
    """

    family: Family
    detect: Callable[[Photo, Area, Adapter | None], Sequence[Detection[Any]]]
    resolve: Callable[[Any, Sequence[tuple[str, Any]], Options], Sequence[games.AnyState]]
    cell: Callable[[Any], Any]
    in_play: Callable[[Detection[Any], Options], Detection[Any]] = lambda detection, _: detection


class Registration(NamedTuple):
    rules: Game[Any]
    recogniser: Recogniser
    teaching: Subject


def _hex_cell(value: Sequence[Any]) -> Cell:
    name, part, place = value
    return Cell(name, part, Hex(*place))


_HEX = Recogniser(
    Family.HEX, hex_detection.detect, hex_resolve.resolve, _hex_cell, hex_detection.in_play
)
_GRID = Recogniser(Family.GRID, grid_detection.detect, grid_resolve.resolve, Place._make)
_CARDS = Recogniser(Family.CARDS, cards_detection.detect, cards_resolve.resolve, str)

REGISTRY = {
    row.rules: row
    for row in (
        Registration(games.TAKE_IT_EASY, _HEX, hexes.SUBJECT),
        Registration(games.TAKE_IT_TO_THE_LIMIT, _HEX, hexes.SUBJECT),
        Registration(games.IOTA, _GRID, iota.SUBJECT),
        Registration(games.THIRTEEN, _CARDS, thirteen.SUBJECT),
    )
}
