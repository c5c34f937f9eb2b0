"""IOTA's 64 cards and its wilds, and how people write them."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from scorecam.core.words import joined, listed, say, term
from scorecam.games.square.table import SquareTable

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
SHAPES = {"c": "circle", "s": "square", "t": "triangle", "p": "plus"}
NUMBERS = ("1", "2", "3", "4")
ATTRIBUTES = (tuple(COLOURS), tuple(SHAPES), NUMBERS)
WILDS = 2
HAND = 4
LOT = 4
"""The length of the longest line, which the rules call a lot."""

TERMS = (
    *(say("colour"), say("shape"), say("number"), say("kind"), say("wild")),
    *(say("red"), say("yellow"), say("green"), say("blue")),
    *(say("circle"), say("square"), say("triangle"), say("plus")),
    *(say("circles"), say("squares"), say("triangles"), say("pluses")),
)
"""Lists for translation the words that are looked up by `words.term`."""

_HOW_MANY = {1: say("one"), 2: say("two"), 3: say("three"), 4: say("four")}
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


CardTable: TypeAlias = SquareTable[Card]

WILD = Card("W", "", "")
DECK = tuple(itertools.starmap(Card, itertools.product(*ATTRIBUTES)))

FACES: dict[str, dict[str, str | int]] = {
    **{
        str(c): {"colour": COLOURS[c.colour], "shape": SHAPES[c.shape], "number": c.points}
        for c in DECK
    },
    str(WILD): {"kind": "wild"},
}

_SPELLINGS = {
    "".join(order).lower(): card for card in (*DECK, WILD) for order in itertools.permutations(card)
} | {"wild": WILD}


def card_named(text: str) -> Card | None:
    return _SPELLINGS.get(text.lower().replace("-", ""))


def agree(values: Collection[str]) -> bool:
    """The rule of the game: all the same, or all different."""
    return len(set(values)) in (1, len(values))


def fit(cards: Iterable[Card]) -> bool:
    return _fit(tuple(cards))


@lru_cache(4096)
def _fit(cards: tuple[Card, ...]) -> bool:
    """A hint asks about the same lines for every move."""
    return all(map(agree, zip(*cards, strict=True)))


def clashes(cards: Iterable[Card]) -> Iterator[str]:
    """Each attribute that breaks a line of up to four, as in `two red, one blue`."""
    for values in zip(*cards, strict=True):
        if not agree(values):
            tally = Counter(values).most_common()
            yield joined(", ", (joined(" ", [_HOW_MANY[n], _word(value, n)]) for value, n in tally))


def _word(value: str, count: int = 1) -> str:
    if value in COLOURS:
        return term(COLOURS[value])
    word = SHAPES.get(value, value)
    if count == 1:
        return term(word)
    if value in NUMBERS:
        return say("{number}s", number=value)
    return term(f"{word}es" if word.endswith("s") else f"{word}s")


def described(cards: Collection[Card]) -> str:
    """A few cards by name, or many by what they have in common."""
    kinds = [dict.fromkeys(values) for values in zip(*cards, strict=True)]
    whole = len(list(itertools.product(*kinds))) == len(cards)
    if len(cards) <= _MOST_SPELLED or not whole:
        return listed(cards, "or")
    limits = [listed(map(_word, kind), "or") for kind in kinds if len(kind) < len(NUMBERS)]
    return (
        say("any card that is {limits}", limits=joined("; ", limits)) if limits else say("any card")
    )
