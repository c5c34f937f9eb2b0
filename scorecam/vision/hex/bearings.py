"""Finds which way is up on a honeycomb, since only upright numerals can be read."""

from scorecam.core.hexgrid import Hex
from scorecam.vision.geometry import MIRROR
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.hex.reader import TURNS, Prediction, TileReader

_BEARINGS = TURNS + [turn @ MIRROR for turn in TURNS]
_MIRROR_ODDS = -4.0
_DECISIVE = 9.0
"""A lead, in nats, at which the bearings behind are dropped."""
_FEWEST_VOTES, _MOST_VOTES = 4, 10
_AGREEMENT = 0.7
"""The share of a honeycomb's tiles that must stand upright to bear out the first one's vote."""


def upright(reader: TileReader, lattice: Lattice) -> tuple[Lattice, dict[Hex, Prediction]]:
    """The lattice turned, or even mirrored, so that its tiles read best, and what they read.

    The clearest tile nearly always knows. It may be a spare or a turned one, and then many vote.
    """
    first = reader.predict([lattice.cell(lattice.tiles()[0]) @ turn for turn in TURNS])
    guess = max(range(len(TURNS)), key=lambda n: first[n].uprightness)
    turned = lattice.moved(TURNS[guess])
    seen = reader.cells(turned, list(turned.members))
    standing, lying = (
        sum(tile.chance(content) for tile in seen.values())
        for content in (Content.UPRIGHT, Content.TURNED)
    )
    if standing > _AGREEMENT * (standing + lying) or (vote := _vote(reader, lattice)) == guess:
        return turned, seen
    turned = lattice.moved(_BEARINGS[vote])
    return turned, reader.cells(turned, list(turned.members))


def _vote(reader: TileReader, lattice: Lattice) -> int:
    scores = {n: _MIRROR_ODDS * (n >= len(TURNS)) for n in range(len(_BEARINGS))}
    for count, place in enumerate(lattice.tiles()[:_MOST_VOTES], 1):
        votes = reader.predict([lattice.cell(place) @ _BEARINGS[n] for n in scores])
        scores = {n: scores[n] + vote.uprightness for n, vote in zip(scores, votes, strict=True)}
        if count >= _FEWEST_VOTES:
            scores = {n: s for n, s in scores.items() if s > max(scores.values()) - _DECISIVE}
        if len(scores) == 1:
            break
    return max(scores, key=scores.__getitem__)
