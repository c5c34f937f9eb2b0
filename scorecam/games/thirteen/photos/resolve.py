"""From the odds of each count to a hand. No hand says anything about another's cards."""

from collections.abc import Sequence

import numpy as np

from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.games.thirteen import DECK, Thirteen
from scorecam.games.thirteen.hands import DECKS, Hand
from scorecam.games.thirteen.photos.detection import SURE
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection

_LEAST_RIVAL = 0.02


def resolve(
    game: Thirteen, inputs: Sequence[tuple[str, Detection[str] | Hand]], options: Options
) -> list[Hand]:
    colours = DECKS[options.value(DECK)].colours
    return [given if isinstance(given, Hand) else _hand(given, colours) for _, given in inputs]


def _hand(detection: Detection[str], colours: Sequence[str]) -> Hand:
    """With the deck's colours, and any other that shows."""
    counts = {seen.cell: _count(np.exp(seen.evidence)) for seen in detection.observations}
    others = {colour: count for colour, count in counts.items() if count != Reading(0)}
    return Hand(
        {colour: counts[colour] for colour in colours} | others,
        in_question=bool(detection.problems),
    )


def _count(odds: Floats) -> Reading[int]:
    best, *rest = np.argsort(-odds, kind="stable").tolist()
    if odds[best] >= SURE:
        return Reading(best)
    return Reading(best, True, tuple((n, float(odds[n])) for n in rest if odds[n] >= _LEAST_RIVAL))
