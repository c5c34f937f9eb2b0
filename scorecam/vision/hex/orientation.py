"""Finds which way is up on a honeycomb, since only upright numerals can be read."""

from scorecam.core.hexgrid import Hex
from scorecam.vision.geometry import MIRROR
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.hex.reader import TURNS, TilePrediction, TileReader

_ORIENTATIONS = TURNS + [turn @ MIRROR for turn in TURNS]
_MIRROR_LOG_PRIOR = -4.0
_DECISIVE = 9.0
"""Orientations whose log probability is this far below the best one's are dropped."""
_FEWEST_VOTES, _MOST_VOTES = 4, 10
_AGREEMENT = 0.7
"""The share of the tiles that must read as upright to confirm the first tile's orientation."""


def upright(reader: TileReader, lattice: Lattice) -> tuple[Lattice, dict[Hex, TilePrediction]]:
    """The lattice turned, or even mirrored, so that its tiles read best, and their predictions.

    The clearest tile nearly always gives the right orientation. If the others disagree, it was a
    spare or a turned one, and several tiles vote.
    """
    first = reader.predict([lattice.cell(lattice.tiles()[0]) @ turn for turn in TURNS])
    guess = max(range(len(TURNS)), key=lambda n: first[n].uprightness)
    turned = lattice.moved(TURNS[guess])
    seen = reader.cells(turned, list(turned.members))
    standing, lying = (
        sum(tile.probability(content) for tile in seen.values())
        for content in (TileContent.UPRIGHT, TileContent.TURNED)
    )
    if standing > _AGREEMENT * (standing + lying) or (vote := _vote(reader, lattice)) == guess:
        return turned, seen
    turned = lattice.moved(_ORIENTATIONS[vote])
    return turned, reader.cells(turned, list(turned.members))


def _vote(reader: TileReader, lattice: Lattice) -> int:
    scores = {n: _MIRROR_LOG_PRIOR * (n >= len(TURNS)) for n in range(len(_ORIENTATIONS))}
    for count, place in enumerate(lattice.tiles()[:_MOST_VOTES], 1):
        votes = reader.predict([lattice.cell(place) @ _ORIENTATIONS[n] for n in scores])
        scores = {n: scores[n] + vote.uprightness for n, vote in zip(scores, votes, strict=True)}
        if count >= _FEWEST_VOTES:
            scores = {n: s for n, s in scores.items() if s > max(scores.values()) - _DECISIVE}
        if len(scores) == 1:
            break
    return max(scores, key=scores.__getitem__)
