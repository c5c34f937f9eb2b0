"""Striped tiles, and how people write them."""

import itertools
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from scorecam.core.words import listed, quoted, say

Symbol: TypeAlias = Literal["sun", "moon"]
SYMBOLS: tuple[Symbol, Symbol] = ("sun", "moon")

TERMS = (
    *(say("vertical"), say("rising"), say("falling"), say("symbol")),
    *(say("sun"), say("moon"), say("suns"), say("moons")),
)
"""Lists for translation the words that are looked up by `words.term`."""

_JOINERS = "[-/.]"
_THREE_NUMBERS = re.compile(r"(?<![^ |])(\d\d?) (\d\d?) (\d\d?)(?![-/.\d])")


class Tile(NamedTuple):
    vertical: int
    rising: int
    falling: int


@dataclass(frozen=True)
class TileSet:
    """One tile for each combination of the three stripes' numbers."""

    numbers: tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
    joiner: str

    @cached_property
    def all(self) -> tuple[Tile, ...]:
        return tuple(itertools.starmap(Tile, itertools.product(*self.numbers)))

    def spell(self, tile: Tile) -> str:
        return self.joiner.join(map(str, tile))

    def parse(self, text: str) -> Tile:
        """Takes the numbers in any order, since no number runs in two directions."""
        numbers = [part.lstrip("0") for part in re.split(_JOINERS, text.rstrip("smSM"))]
        if tile := self._spellings.get("-".join(numbers)):
            return tile
        vertical, rising, falling = (listed(numbers, "or") for numbers in self.numbers)
        raise ValueError(
            say(
                "{text} is not a tile; a tile has a vertical {vertical}, "
                "a rising {rising} and a falling {falling}, as in {example}",
                text=quoted(text),
                vertical=vertical,
                rising=rising,
                falling=falling,
                example=self.spell(self.all[-1]),
            )
        )

    @cached_property
    def _spellings(self) -> dict[str, Tile]:
        meanings: dict[str, set[Tile]] = {}
        for tile, joiner in itertools.product(self.all, ("", "-")):
            for order in itertools.permutations(map(str, tile)):
                meanings.setdefault(joiner.join(order), set()).add(tile)
        unambiguous = {text: tiles.pop() for text, tiles in meanings.items() if len(tiles) == 1}
        return unambiguous | {"".join(map(str, tile)): tile for tile in self.all}


def typed_symbol(token: str) -> Symbol | None:
    """The `s` or `m` after a tile."""
    letter = token.split("|", maxsplit=1)[0].rstrip("!?")[-1:].lower()
    return "sun" if letter == "s" else "moon" if letter == "m" else None


def tokens(text: str) -> list[str]:
    """Splits a row of tiles, whatever stands between them and between their numbers."""
    text = " ".join(text.split())
    text = re.sub(r"(?<=\d{3})\.0+\b", "", text)  # a spreadsheet's 928.0
    text = re.sub(r"(?<=\d) ([-/]) (?=\d\d?(?![-/\d]))|(?<=\d) (/) (?=\d)", r"\1\2", text)
    found = re.findall(r"[^\s,;\"'()\[\]]+", re.sub(r" ?\| ?", "|", text))
    return _THREE_NUMBERS.sub(r"\1-\2-\3", " ".join(found)).split()
