"""IOTA's 64 cards and its wilds, and how people write them."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from scorecam.games.words import listed, quoted

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
SHAPES = {"c": "circle", "s": "square", "t": "triangle", "p": "plus"}
NUMBERS = ("1", "2", "3", "4")
ATTRIBUTES = (tuple(COLOURS), tuple(SHAPES), NUMBERS)
WILDS = 2

_HOW_MANY = ("no", "one", "two", "three", "four")
_MOST_SPELLED = 4


class Card(NamedTuple):
    """Each attribute as it is written."""

    colour: str
    shape: str
    number: str

    @property
    def points(self) -> int:
        return int(self.number or 0)

    def __str__(self) -> str:
        return "".join(self)


WILD = Card("W", "", "")
DECK = tuple(itertools.starmap(Card, itertools.product(*ATTRIBUTES)))

_SPELLINGS = {
    "".join(order).lower(): card for card in (*DECK, WILD) for order in itertools.permutations(card)
} | {"wild": WILD}


def card_named(text: str) -> Card | None:
    return _SPELLINGS.get(text.lower().replace("-", ""))


def parse_card(text: str) -> Card:
    if card := card_named(text):
        return card
    raise ValueError(
        f"{quoted(text)} is not a card; a card is a colour ({''.join(COLOURS)}), "
        f"a shape ({''.join(SHAPES)}) and a number from 1 to 4, as in Rc3, or W for a wild"
    )


def agree(values: Collection[str]) -> bool:
    """The rule of the game: all the same, or all different."""
    return len(set(values)) in (1, len(values))


def fit(cards: Iterable[Card]) -> bool:
    return all(map(agree, zip(*cards, strict=True)))


def clashes(cards: Iterable[Card]) -> Iterator[str]:
    """Each attribute that breaks a line of up to four, as in `two red, one blue`."""
    for values in zip(*cards, strict=True):
        if not agree(values):
            tally = Counter(values).most_common()
            yield ", ".join(f"{_HOW_MANY[count]} {_word(value, count)}" for value, count in tally)


def _word(value: str, count: int = 1) -> str:
    if value in COLOURS:
        return COLOURS[value]
    word = SHAPES.get(value, value)
    return word if count == 1 else f"{word}es" if word.endswith("s") else f"{word}s"


def described(cards: Collection[Card]) -> str:
    """A few cards by name, or many by what they have in common."""
    kinds = [dict.fromkeys(values) for values in zip(*cards, strict=True)]
    whole = len(list(itertools.product(*kinds))) == len(cards)
    if len(cards) <= _MOST_SPELLED or not whole:
        return listed(cards, "or")
    limits = [listed(map(_word, kind), "or") for kind in kinds if len(kind) < len(NUMBERS)]
    return f"any card that is {'; '.join(limits)}" if limits else "any card"
