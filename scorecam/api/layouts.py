"""The one table that pairs each game with the way its pieces are found and resolved."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from scorecam import games
from scorecam.games.game import Game
from scorecam.games.hex.board import Cell
from scorecam.games.hex.grid import Hex
from scorecam.games.iota.table import Place
from scorecam.games.options import Options
from scorecam.results import RefusalError
from scorecam.vision.geometry import Pixels
from scorecam.vision.hex import resolve as hex_resolve
from scorecam.vision.hex import sightings as hex_sightings
from scorecam.vision.iota import resolve as iota_resolve
from scorecam.vision.iota import sightings as iota_sightings
from scorecam.vision.observations import RETAKE, Sighting
from scorecam.vision.photo import Photo
from scorecam.vision.thirteen import resolve as thirteen_resolve
from scorecam.vision.thirteen import sightings as thirteen_sightings


class _Sight(Protocol):
    def __call__(self, photo: Photo, *, thorough: bool) -> Sequence[Sighting[Any]]: ...


class Layout(NamedTuple):
    """`sight` finds nothing in a photo of another game, and refuses an unusable one of its own.

    `resolve` takes each player's name with a sighting or a typed state, and gives their states.
    `cell` makes an observation's cell from its JSON value.
    `in_play` drops from a sighting whatever the chosen rules do not use.
    """

    sight: _Sight
    resolve: Callable[[Any, Sequence[tuple[str, Any]], Options], Sequence[Any]]
    cell: Callable[[Any], Any]
    in_play: Callable[[Sighting[Any], Options], Sighting[Any]] = lambda sighting, _: sighting


def _hex_cell(value: Sequence[Any]) -> Cell:
    name, part, place = value
    return Cell(name, part, Hex(*place))


_HEX = Layout(hex_sightings.sight, hex_resolve.resolve, _hex_cell, hex_sightings.in_play)
LAYOUTS: dict[Game[Any], Layout] = {
    games.TAKE_IT_EASY: _HEX,
    games.TAKE_IT_TO_THE_LIMIT: _HEX,
    games.IOTA: Layout(iota_sightings.sight, iota_resolve.resolve, Place._make),
    games.THIRTEEN: Layout(thirteen_sightings.sight, thirteen_resolve.resolve, str),
}


def sight(source: Photo | bytes | Pixels, expected: Game[Any] | None) -> Sequence[Sighting[Any]]:
    """What the first layout finds that finds anything. Raises `RefusalError` if none does."""
    photo = source if isinstance(source, Photo) else Photo(source)
    photo.resized(1 / max(photo.width, photo.height))  # a damaged file is no layout's to explain
    likeliest_first = sorted(LAYOUTS, key=lambda game: game is not expected)
    searches = [*dict.fromkeys(LAYOUTS[game].sight for game in likeliest_first)]
    refusals = []
    for thorough, search in itertools.product((False, True), searches):
        try:
            if found := search(photo, thorough=thorough):
                return found
        except RefusalError as refusal:
            refusals.append(refusal)
    nothing = RefusalError("no-board", f"the photo shows no board and no cards; {RETAKE}")
    raise refusals[0] if refusals else nothing
