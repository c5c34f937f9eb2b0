"""The one table that pairs each game with the way its pieces are found and resolved."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from scorecam import games
from scorecam.games.game import Game
from scorecam.games.options import Options
from scorecam.results import RefusalError
from scorecam.vision.geometry import Pixels
from scorecam.vision.hex import resolve as hex_resolve
from scorecam.vision.hex import sightings as hex_sightings
from scorecam.vision.observations import RETAKE, Sighting
from scorecam.vision.photo import Photo


class Layout(NamedTuple):
    """`sight` finds nothing in a photo of another game, and refuses an unusable one of its own.

    `resolve` takes each player's name with a sighting or a typed state, and gives their states.
    """

    sight: Callable[[Photo], Sequence[Sighting[Any]]]
    resolve: Callable[[Any, Sequence[tuple[str, Any]], Options], Sequence[Any]]


_HEX = Layout(hex_sightings.sight, hex_resolve.resolve)
LAYOUTS: dict[Game[Any], Layout] = {
    games.TAKE_IT_EASY: _HEX,
    games.TAKE_IT_TO_THE_LIMIT: _HEX,
}


def sight(source: bytes | Pixels, expected: Game[Any] | None) -> Sequence[Sighting[Any]]:
    """What the first layout finds that finds anything. Raises `RefusalError` if none does."""
    photo = Photo(source)
    photo.resized(1 / max(photo.width, photo.height))  # a damaged file is no layout's to explain
    likeliest_first = sorted(LAYOUTS, key=lambda game: game is not expected)
    searches = [*dict.fromkeys(LAYOUTS[game].sight for game in likeliest_first)]
    refusals = []
    for search in (*searches, partial(hex_sightings.sight, thorough=True)):
        try:
            if found := search(photo):
                return found
        except RefusalError as refusal:
            refusals.append(refusal)
    nothing = RefusalError("no-board", f"the photo shows no board and no cards; {RETAKE}")
    raise refusals[0] if refusals else nothing
