"""The one table that pairs each game with the way its pieces are found and resolved."""

import math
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

_DECISIVE = 5
"""With so many pieces made out, the other layouts are not tried."""
_MADE_OUT = math.log(0.2)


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


def sight(
    source: Photo | bytes | Pixels, expected: Game[Any] | None, edition: str | None
) -> Sequence[Sighting[Any]]:
    """By the layout that makes out the most pieces. Raises `RefusalError` if none does."""
    photo = source if isinstance(source, Photo) else Photo(source)
    if edition:
        from scorecam.editions import teaching

        expected, photo.lesson = teaching.lesson(edition)
    photo.verify()  # a damaged file is no layout's to explain
    searches = dict.fromkeys(
        LAYOUTS[g].sight for g in sorted(LAYOUTS, key=lambda g: g is not expected)
    )
    refusals: list[RefusalError] = []
    for thorough in (False, True):
        candidates = []
        for search in searches:
            try:
                candidates.append(search(photo, thorough=thorough))
            except RefusalError as refusal:
                refusals.append(refusal)
            else:
                if _settles_it(candidates[-1], expected):
                    return candidates[-1]
        if _pieces(best := max(candidates, key=_pieces, default=())):
            return best
    nothing = RefusalError("no-board", f"the photo shows no board and no cards; {RETAKE}")
    raise refusals[0] if refusals else nothing


def _settles_it(sightings: Sequence[Sighting[Any]], expected: Game[Any] | None) -> bool:
    least = 1 if sightings and sightings[0].game is expected else _DECISIVE
    return _pieces(sightings) >= least


def _pieces(sightings: Sequence[Sighting[Any]]) -> int:
    """How many were made out."""
    cells = (seen for sighting in sightings for seen in sighting.observations if len(seen.outline))
    cards = (mark for sighting in sightings for mark in sighting.marks if mark.cell)
    return sum(seen.evidence.max() > _MADE_OUT for seen in cells) + len(list(cards))
