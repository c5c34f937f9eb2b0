"""From the probability of each count to a hand. Each hand is resolved by itself."""

from collections.abc import Sequence

from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.games.thirteen import DECK, Thirteen
from scorecam.games.thirteen.hands import DECKS, Hand
from scorecam.games.thirteen.photos import counting
from scorecam.vision.observations import Detection


def resolve(
    game: Thirteen, inputs: Sequence[tuple[str, Detection[str] | Hand]], options: Options
) -> list[Hand]:
    colours = DECKS[options.value(DECK)].colours
    return [given if isinstance(given, Hand) else _hand(given, colours) for _, given in inputs]


def _hand(detection: Detection[str], colours: Sequence[str]) -> Hand:
    """A count for each of the deck's colours, and for any other colour that was seen."""
    counts = counting.counts(detection.observations, detection.risk)
    others = {colour: count for colour, count in counts.items() if count != Reading(0)}
    return Hand(
        {colour: counts[colour] for colour in colours} | others,
        in_question=bool(detection.problems),
    )
