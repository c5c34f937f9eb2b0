"""IOTA: each turn scores the numbers in the lines that it makes, with doublings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from scorecam.core.claims import Slip
from scorecam.core.looks import Looks, Wording
from scorecam.core.options import Options, Rule
from scorecam.core.results import Item, Problem
from scorecam.core.squaregrid import Place
from scorecam.core.words import joined, say
from scorecam.games.iota import cards, wilds
from scorecam.games.iota.cards import HAND, LOT, WILD, Card, CardTable
from scorecam.games.iota.slips import slips
from scorecam.games.square.game import SquareGame
from scorecam.games.square.rules import Run

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

SCORING = Rule("scoring", say("points"), {"on": say("are counted"), "off": say("are not counted")})
DECK = Rule("deck", say("deck"), {"full": say("all 66 cards"), "half": say("33 cards")})

_LAST_TURN = say("the game's last turn")


class Iota(SquareGame[Card]):
    name = "iota"
    aliases = ("kwatro",)
    title = "IOTA"
    bgg_id = 119632
    position = 3
    rules = (wilds.RULE, SCORING, DECK)
    box = dict.fromkeys(cards.DECK, 1) | {WILD: cards.WILDS}
    faces = cards.FACES
    hand, longest_line, wild = HAND, LOT, WILD
    has_starter = True
    example = "Gt2,Ys3,W"
    spelling = say(
        "a card is a colour (RYGB), a shape (cstp) and a number from 1 to 4, as in Rc3, "
        "or W for a wild"
    )
    looks = Looks(
        colours={"red": "#f2595c", "yellow": "#e8c520", "green": "#4fc26a", "blue": "#5aa9f0"},
        shapes={
            "circle": "M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0",
            "square": "M-25-25h50v50h-50z",
            "triangle": "M0-36l35 60h-70z",
            "plus": "M-13-30h26v17h17v26h-17v17h-26v-17h-17v-26h17z",
        },
        label="number",
    )
    wording = Wording(
        items={"line": say("an unbroken line"), "doubling": say("a doubling")},
        start=say("Starter card"),
    )

    def recogniser(self) -> "Recogniser":
        from scorecam.games.iota.photos.recogniser import PHOTOS

        return PHOTOS.recogniser

    def piece_named(self, text: str) -> Card | None:
        return cards.card_named(text)

    def is_mistyped(self, text: str) -> bool:
        return bool(re.fullmatch(r"[a-z]{2}\d\d?|[rygb][cstp]\w?|[rygb]\d", text, re.IGNORECASE))

    def fits(self, pieces: Sequence[Card]) -> bool:
        return cards.fit(pieces)

    def clash(self, pieces: Sequence[Card]) -> str:
        return joined("; ", cards.clashes(pieces))

    def table_faults(self, table: CardTable, options: Options) -> Iterator[Problem]:
        return wilds.problems(table, options)

    def remarks(self, table: CardTable, options: Options) -> Mapping[Place, str]:
        return wilds.remarks(table, options)

    def items(self, lines: Sequence[Run[Card]], played: Run[Card]) -> list[Item]:
        """Each doubling is an item worth all that stands above it."""
        items = []
        for line in lines:
            numbers = [card.points for card in line.pieces]
            label = f"{line.name}: {' + '.join(map(str, numbers))}"
            items.append(Item("line", label, sum(numbers), line.cells))
        for reason, cells in _doublings(lines, played).items():
            items.append(_doubling(sum(item.points for item in items), reason, cells))
        return items

    def points(self, lines: Sequence[Run[Card]], played: Run[Card]) -> int:
        doublings = sum(len(line.pieces) == LOT for line in lines) + (len(played.pieces) == HAND)
        return sum(card.points for line in lines for card in line.pieces) << doublings

    def last_item(self, points: int) -> Item:
        return _doubling(points, _LAST_TURN, ())

    def slips(
        self, lines: Sequence[Run[Card]], played: Run[Card], items: Sequence[Item]
    ) -> Iterator[Slip]:
        reasons = [*_doublings(lines, played), _LAST_TURN]
        return slips(lines, items, reasons[: len(items) - len(lines)])

    def box_size(self, options: Options) -> int:
        full = super().box_size(options)
        return full // 2 if options.value(DECK) == "half" else full

    def has_points(self, options: Options) -> bool:
        return options.value(SCORING) == "on"


def _doublings(lines: Sequence[Run[Card]], played: Run[Card]) -> dict[str, tuple[str, ...]]:
    """Maps the reason for each doubling to the cells that earn it."""
    lots = (line for line in lines if len(line.pieces) == LOT)
    found: dict[str, tuple[str, ...]] = {
        say("the lot {line}", line=line.name): line.cells for line in lots
    }
    if len(played.pieces) == HAND:
        found[say("four cards played")] = played.cells
    return found


def _doubling(points: int, reason: str, cells: tuple[str, ...]) -> Item:
    label = say("{points} x 2 for {reason}", points=points, reason=reason)
    return Item("doubling", label, points, cells)


IOTA = Iota()
