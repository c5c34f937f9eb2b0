"""A player's collected cards, of which only the colours matter, and their text form."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorecam.core.reading import Reading, parse_reading
from scorecam.core.results import RefusalError
from scorecam.core.textform import Line
from scorecam.core.words import listed, quoted, reason, say

SUIT_CARDS, PENALTY_CARDS = 14, 8


class Deck(NamedTuple):
    suits: tuple[str, str, str]
    penalty: str

    @property
    def colours(self) -> tuple[str, ...]:
        return (*self.suits, self.penalty)

    def size(self, colour: str) -> int:
        return PENALTY_CARDS if colour == self.penalty else SUIT_CARDS


DECKS = {
    "thirteen": Deck(("blue", "yellow", "green"), "red"),
    "poison": Deck(("red", "blue", "purple"), "green"),
}
COLOURS = tuple(dict.fromkeys(colour for deck in DECKS.values() for colour in deck.colours))

TERMS = (say("blue"), say("yellow"), say("green"), say("red"), say("purple"))
"""Lists for translation the words that are looked up by `words.term`."""

_COLOUR = f"({'|'.join(COLOURS)})s?(?: cards?| fours?)?"
_COUNT = r"([-+\d?][\d?|.!]*)"
_GAP = r'[\s:=,;"x*]*'
_NAMED_FIRST = re.compile(f"{_COLOUR}{_GAP}{_COUNT}{_GAP}", re.IGNORECASE)
_COUNTED_FIRST = re.compile(f"{_COUNT}{_GAP}{_COLOUR}{_GAP}", re.IGNORECASE)
_ANY_COLOUR = re.compile(rf"\b{_COLOUR}(?![a-z])", re.IGNORECASE)
_LIKE_A_COUNT = re.compile(r"(?<![\d./:-])(\d\d?|\?)(?![\d./:-])")
_HEADINGS = re.compile(r"round|runde|table|game|hand|date|player|deal", re.IGNORECASE)
_LONGEST_LINE = 200


@dataclass(frozen=True)
class Hand:
    """A colour that it does not name has no cards.

    It is `in_question` if its photo may hide some of its cards, or show another player's.
    """

    counts: Mapping[str, Reading[int]]
    in_question: bool = False

    def count(self, colour: str) -> Reading[int]:
        return self.counts.get(colour, Reading(0))

    def foreign(self, deck: Deck) -> list[str]:
        """The colours that show it to be of another deck. `purple: 0` in place of yellow does."""
        strangers = [colour for colour in self.counts if colour not in deck.colours]
        if deck == DECKS["thirteen"] and "yellow" not in self.counts:
            return strangers
        return [colour for colour in strangers if self.counts[colour] != Reading(0)]


def parse_count(text: str) -> Reading[int]:
    def number(digits: str) -> int:
        if not (whole := re.fullmatch(r"(\d{1,3})(\.0*)?", digits)):
            raise ValueError(say("{digits} is not a number of cards", digits=quoted(digits)))
        return int(whole[1])

    reading = parse_reading(text.strip().replace("!", ""), number)
    return Reading(0) if reading.empty else reading


def _pairs(line: Line) -> list[tuple[str, str]]:
    """The colours and counts that make up the whole line, or none."""
    if len(line.text) > _LONGEST_LINE:
        return []
    text = re.sub(r" ?\| ?", "|", " ".join(line.text.split()))
    if not _NAMED_FIRST.sub("", text):
        return _NAMED_FIRST.findall(text)
    if not _COUNTED_FIRST.sub("", text):
        return [(colour, count) for count, colour in _COUNTED_FIRST.findall(text)]
    return []


def _upright(lines: Sequence[Line]) -> Sequence[Line]:
    """A spreadsheet's row of colours over a row of counts becomes a line for each colour."""
    if len(lines) < 2:
        return lines
    *titles, head, row = lines
    colours, counts = (re.findall(r'[^\s,;"]+', line.text) for line in (head, row))
    if len(colours) != len(counts) or not all(map(_ANY_COLOUR.fullmatch, colours)):
        return lines
    pairs = zip(colours, counts, strict=True)
    return [*titles, *(Line(row.number, f"{colour}: {count}") for colour, count in pairs)]


def familiarity(lines: Sequence[Line]) -> int:
    return sum(len(_pairs(line)) for line in _upright(lines[:50]))


def _no_count(line: Line) -> RefusalError:
    example = say("as in `blue: 5`; the colours are {colours}", colours=listed(COLOURS))
    return line.mistake(
        say(
            "{text} is not a colour and its count, {example}",
            text=quoted(line.text),
            example=example,
        )
    )


def parse(lines: Sequence[Line]) -> Hand:
    """Whatever precedes the first colour is a title."""
    lines = _upright(lines)
    titles = list(itertools.takewhile(lambda line: not _ANY_COLOUR.search(line.text), lines))
    counts = _counts(lines[len(titles) :])
    hand = complete(counts)
    for title in titles if len(counts) < len(hand.counts) else ():
        # Passed over, a misspelt colour would lose its cards in silence.
        if _LIKE_A_COUNT.search(title.text) and not _HEADINGS.search(title.text):
            raise _no_count(title)
    if not counts:
        raise RefusalError("bad-state", say("there are no counts of cards, such as `blue: 5`"))
    return hand


def _counts(lines: Sequence[Line]) -> dict[str, Reading[int]]:
    counts = {}
    for line in lines:
        if not (pairs := _pairs(line)):
            raise _no_count(line)
        for name, count in pairs:
            if (colour := name.lower()) in counts:
                raise line.mistake(
                    say("a second count of {colour}; put --- between two states", colour=colour)
                )
            try:
                counts[colour] = parse_count(count)
            except ValueError as error:
                raise line.mistake(reason(error), colour) from None
    return counts


def complete(counts: Mapping[str, Reading[int]]) -> Hand:
    """With all the colours of the deck that it seems to be from, in that deck's order."""
    deck = DECKS["poison" if "purple" in counts and "yellow" not in counts else "thirteen"]
    return Hand(dict.fromkeys(deck.colours, Reading(0)) | dict(counts))


def write(hand: Hand) -> str:
    return "".join(f"{colour}: {count.written(str)}\n" for colour, count in hand.counts.items())
