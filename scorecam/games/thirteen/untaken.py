"""Checks a round against the whole deck, once the cards that nobody took are known too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.core.reading import Reading
from scorecam.core.results import Problem
from scorecam.core.words import say, term
from scorecam.games.thirteen.hands import Deck, Hand

NAMES = (say("untaken"), "übrig")
"""An input with one of these names holds those cards. The second is the first's translation."""


def settled(hands: Sequence[Hand], deck: Deck) -> list[Hand]:
    """Where only one count of a colour is doubtful, the deck may tell which candidate it is."""
    found = list(hands)
    for colour in deck.colours if not any(hand.in_question for hand in hands) else ():
        doubtful = [n for n, hand in enumerate(hands) if hand.count(colour).doubtful]
        lacking = deck.size(colour) - sum(hand.count(colour).sure or 0 for hand in hands)
        if len(doubtful) == 1 and lacking in (own := found[doubtful[0]]).count(colour).named:
            found[doubtful[0]] = replace(own, counts={**own.counts, colour: Reading(lacking)})
    return found


def miscounts(hands: Sequence[Hand], deck: Deck) -> Iterator[Problem]:
    """A problem for each colour of which these cannot be exactly the deck's cards."""
    for colour in deck.colours:
        counts, size = [hand.count(colour) for hand in hands], deck.size(colour)
        possible = [range(size + 1) if c.doubtful and not c.rivals else c.named for c in counts]
        fewest, most = (sum(map(pick, possible)) for pick in (min, max))
        if not fewest <= size <= most:
            message = say(
                "{colour}: {count} with those that nobody took, but the deck has {size}",
                count=most if most < size else fewest,
                colour=term(colour),
                size=size,
            )
            yield Problem("missing-cards" if most < size else "too-many-cards", message, (colour,))
