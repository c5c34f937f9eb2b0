"""The base class of square-grid games: their text form, cells, corrections and scoring."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from scorecam.core.adviser import Adviser
from scorecam.core.game import Player, Sheet
from scorecam.core.options import Options, Setting
from scorecam.core.reading import P, Reading, parse_reading
from scorecam.core.results import Piece, Problem, RefusalError, UsageError
from scorecam.core.round_kinds import TURNS
from scorecam.core.squaregrid import Place, names
from scorecam.core.textform import Line, plain
from scorecam.core.words import joined, listed, quoted, say
from scorecam.games.square import placing, series
from scorecam.games.square.notation import GridNotation, tokens, write
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.settings import LAST, OVER, PLAYED
from scorecam.games.square.table import SquareTable, unseen_problems
from scorecam.games.square.turns import Turn

_OUTWARDS = {"<": Place(-1, 0), "^": Place(0, -1)}
"""Before a cell's name: the place to its left or above it, which has no name of its own."""


class SquareGame(SquareRules[P]):
    """A game in which players take turns to add a line of pieces to one open grid of squares.

    A subclass gives its `box`, `faces`, `hand` and `longest_line`, and writes `fits` and `items`.
    See docs/adding-a-game.md.
    """

    blank = "?\n"
    has_top = False
    round_kind = TURNS
    settings: tuple[Setting, ...] = (PLAYED, LAST, OVER)
    spelling = ""
    """How a piece is written, for the message about a text that is none."""

    @cached_property
    def example(self) -> str:
        """Some pieces, as a player would type a hand."""
        kinds = list(self.box)
        return ",".join(map(str, kinds[:: len(kinds) // 3 + 1]))

    @cached_property
    def _by_text(self) -> dict[str, P]:
        return {str(piece).casefold(): piece for piece in self.box}

    @cached_property
    def notation(self) -> GridNotation[P]:
        no_rows = say(
            "there are no rows of pieces, such as `{row}`", row=self.example.replace(",", " ")
        )
        values = (value for face in self.faces.values() for value in face.values())
        words = {word for value in values for word in str(value).casefold().split()}
        return GridNotation(self.piece_named, self.parse_piece, self.is_mistyped, words, no_rows)

    def piece_named(self, text: str) -> P | None:
        return self._by_text.get(text.casefold())

    def parse_piece(self, text: str) -> P:
        if piece := self.piece_named(text):
            return piece
        fault = say("{text} is not a piece of {game}", text=quoted(text), game=self.title)
        spelling = self.spelling or say("write them as in {example}", example=self.example)
        raise ValueError(joined("; ", [fault, spelling]))

    def is_mistyped(self, text: str) -> bool:
        """Whether a word may have been meant as a piece, so that it is not skipped as a title."""
        alike = [own for own in self._by_text if abs(len(own) - len(text)) <= 1]
        return len(text) in map(len, alike) or bool(
            difflib.get_close_matches(text.casefold(), alike)
        )

    def lacks(self) -> Iterator[str]:
        yield from super().lacks()
        yield from (name for name in ("hand", "longest_line") if not hasattr(self, name))
        if not isinstance(getattr(self, "box", None), Mapping) or not self.box:
            yield say("a `box` that maps each piece to how many there are")
        elif len(self._by_text) < len(self.box) or not all(map(str.isalnum, self._by_text)):
            yield say(
                "pieces whose texts are letters and digits, and differ in more than their case"
            )
        if not {*SquareGame.settings} <= {*self.settings}:
            yield say("`SquareGame.settings` among its `settings`")

    def variant(self, options: Options) -> "SquareGame[P]":
        """The game whose rules apply under these options, if a `Rule` changes how turns score."""
        return self

    def familiarity(self, lines: Sequence[Line]) -> float:
        return self.notation.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> SquareTable[P]:
        return self.notation.parse(lines)

    def write(self, state: SquareTable[P]) -> str:
        return write(state)

    def unwritten(self, state: SquareTable[P]) -> list[Problem]:
        return list(unseen_problems(state))

    def pieces(self, state: SquareTable[P]) -> list[Piece]:
        by_row = sorted(state.readings, key=lambda place: (place.y, place.x))
        return [
            state.readings[at].shown(at.name, (at.x, at.y), "card", str, self.faces)
            for at in by_row
        ]

    def vacancies(self, state: SquareTable[P], options: Options) -> list[Piece]:
        beside = {at for place in state.readings for at in place.neighbours()} - set(state.readings)
        empty = Reading[P]()
        return [
            empty.shown(_name(at), (at.x, at.y), "card", str, self.faces) for at in sorted(beside)
        ]

    def cell(self, state: SquareTable[P], typed: str) -> str:
        return _name(self.place(state, typed))

    def holds(self, state: SquareTable[P], typed: str) -> bool:
        return self.piece_named(typed) in state.pieces.values()

    def corrected(self, state: SquareTable[P], cell: str, piece: str) -> SquareTable[P]:
        reading = parse_reading("".join(tokens(plain(piece))), self.parse_piece)
        if not (table := state.but(self.place(state, cell), reading)).readings:
            raise ValueError(say("that would leave no piece on the table"))
        return table

    def place(self, table: SquareTable[P], typed: str) -> Place:
        """The cell that a person means, by its name or by its piece. Raises `ValueError`."""
        if piece := self.piece_named(typed):
            holders = sorted(place for place in table.pieces if table.pieces[place] == piece)
            if len(holders) == 1:
                return holders[0]
            if holders:
                raise ValueError(
                    say(
                        "{piece} lies in {holders}; name the cell",
                        piece=piece,
                        holders=listed(names(holders)),
                    )
                )
            raise ValueError(say("{piece} is not there", piece=piece))
        place = Place.named(typed.lstrip("".join(_OUTWARDS)))
        place = place and place.plus(_OUTWARDS.get(typed[0], Place(0, 0)))
        if place is None or not {place, *place.neighbours()} & set(table.readings):
            raise ValueError(
                say("there is no cell {typed} in or beside the grid", typed=typed.upper())
            )
        return place

    def merged(self, first: SquareTable[P], second: SquareTable[P]) -> SquareTable[P]:
        raise RefusalError("conflict", say("each table is a turn of its own"))

    def can_begin_with(self, cells: Collection[str]) -> bool:
        places = [place for cell in cells if (place := Place.named(cell))]
        return not placing.fault(places, places, 1 if self.has_starter else self.hand)

    def can_score(self, points: int) -> bool:
        return points >= 0

    def is_over(self, options: Options) -> bool:
        return options.on(LAST) or options.on(OVER)

    def adviser(self) -> Adviser | None:
        """Advice looks for the most points, so there is none where the lowest total wins."""
        from scorecam.games.square import advice

        found = advice.adviser(self.variant, self.parse_piece, self.example, self.hand)
        return None if self.lowest_wins else found

    def check_options(self, options: Options) -> None:
        super().check_options(options)
        typed = tokens(plain(options.text(PLAYED)))
        if options.text(PLAYED) and not typed:
            fault = say("name the turn's pieces, as in {example}", example=self.example)
            raise UsageError(joined(": ", [PLAYED.title, fault]))
        for text in typed:
            if not self.piece_named(text) and not Place.named(text):
                fault = say(
                    "{text} is no piece as in {example}, and no cell",
                    text=quoted(text),
                    example=self.example,
                )
                raise UsageError(joined(": ", [PLAYED.title, fault]))

    def score(self, players: Sequence[Player[SquareTable[P]]], options: Options) -> list[Sheet]:
        game = self.variant(options)
        if len(players) > 1 and options.text(PLAYED):
            raise UsageError(
                say("{setting} scores one turn from a single input", setting=PLAYED.title)
            )
        if len(players) != 1 or not (table := players[0].state) or not table.readings:
            return series.of_a_game(game, players, options)
        if options.text(PLAYED):
            name = players[0].name if players[0].named else (*options.players, players[0].name)[0]
            return [replace(game._named_turn(table, options), player=name)]
        if not self.has_starter and self.can_begin_with(names(table.readings)):
            return series.of_a_game(game, players, options)
        return [series.of_one_table(game, table, options)]

    def _named_turn(self, table: SquareTable[P], options: Options) -> Sheet:
        typed, whole = tokens(plain(options.text(PLAYED))), Turn(self, table, options)
        try:
            played = sorted({at for text in typed for at in self._played(table, text, typed)})
        except ValueError as error:
            return whole.sheet().also(Problem("unknown-turn", joined(": ", [PLAYED.title, error])))
        return series.of_one_turn(whole, played)

    def _played(self, table: SquareTable[P], text: str, typed: Sequence[str]) -> list[Place]:
        """A piece needs no cell if it is named as often as it lies on the table, as in `W,W`."""
        piece = self.piece_named(text)
        holders = [place for place in table.pieces if table.pieces[place] == piece]
        if piece and len(holders) == list(map(self.piece_named, typed)).count(piece):
            return holders
        if (place := self.place(table, text)) not in table.readings:
            raise ValueError(say("{place} is empty", place=place.name))
        return [place]


def _name(place: Place) -> str:
    for mark, step in _OUTWARDS.items():
        if min(place) < 0 <= min(place.minus(step)):
            return mark + place.minus(step).name
    return place.name
