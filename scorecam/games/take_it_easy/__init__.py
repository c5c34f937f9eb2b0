"""Take it Easy!: 19 tiles, and 15 lines that each score their number times their length."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from scorecam.core.adviser import Adviser
from scorecam.core.game import DEPENDS_ON_DOUBT, Player, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Item, Problem, UsageError
from scorecam.core.textform import Line
from scorecam.core.words import say
from scorecam.games.hex import notation
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.lines import Face, Faces, line_items, runs
from scorecam.games.hex.prospects import Prospects
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile
from scorecam.games.take_it_easy import variants
from scorecam.games.take_it_easy.tiles import (
    BURLEY,
    TILES,
    parse_symbols,
    presumed_symbols,
    symbols_seen,
)

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

BOARD = Part("board", radius=2)
TERMS = (say("board"),)
"""Lists for translation the words that are looked up by `words.term`."""

_HOME_ADVANTAGE = 1.2
"""Many of its tiles are also valid in Take it to the Limit!, so this factor breaks the tie."""

_MISSING_PLAYER = Problem("missing-player", say("the best ray needs every board of the round"))


class TakeItEasy(HexGame):
    name = "take-it-easy"
    title = "Take it Easy!"
    bgg_id = 128
    position = 1
    settings = (variants.CALLED, variants.SYMBOL_LIST)
    tiles = TILES
    parts = (BOARD,)
    usual_symbols = BURLEY
    rules = (
        *variants.RAYS.values(),
        *variants.BEST_RAY.values(),
        variants.ADJACENT,
        variants.SUN_MOON_ADJACENT,
    )

    def recogniser(self) -> "Recogniser":
        from scorecam.games.hex.photos.recogniser import RECOGNISER

        return RECOGNISER

    def adviser(self) -> Adviser:
        from scorecam.games.take_it_easy.advice import ADVISER

        return ADVISER

    @cached_property
    def faces(self) -> dict[str, dict[str, str | int]]:  # type: ignore[override]
        plain = {TILES.spell(tile): tile._asdict() for tile in TILES.all}
        marked = {
            text + s[0]: {**face, "symbol": s} for text, face in plain.items() for s in SYMBOLS
        }
        return plain | marked

    def familiarity(self, lines: Sequence[Line]) -> float:
        return _HOME_ADVANTAGE * notation.familiarity(lines, TILES, "ABCDE", most=variants.CALLS)

    def parse(self, lines: Sequence[Line]) -> Board:
        return notation.parse_cells(notation.fit(notation.columns(lines), self.parts), TILES)

    def calls(self, board: Board, options: Options) -> int:
        return variants.CALLS

    def face(self, board: Board, cell: Cell, tile: Tile, hopeful: bool) -> Face:
        symbol = board.symbol(cell, tile)
        return _face(tile, (symbol,) if symbol else SYMBOLS if hopeful else ())

    def items(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> list[Item]:
        lines = runs(faces)
        items = line_items(lines)
        for symbol in SYMBOLS:
            if options.on(variants.RAYS[symbol]):
                items += variants.ray_items(faces, lines, symbol)
            if options.on(variants.BEST_RAY[symbol]):
                items += variants.best_ray_items(faces, rivals, symbol)
        return items

    def can_score(self, points: int) -> bool:
        """The least that a line is worth is three ones."""
        return points == 0 or points >= 3

    def contested(self, options: Options) -> bool:
        return any(map(options.on, variants.BEST_RAY.values()))

    def unsettles_others(self, player: Player[Board], sheet: Sheet, has_questions: bool) -> bool:
        """`score` deals with missing boards, and finds what each doubtful tile could change."""
        return has_questions

    def check_options(self, options: Options) -> None:
        super().check_options(options)
        for rule in (variants.ADJACENT, variants.SUN_MOON_ADJACENT):
            if options.on(rule) and not variants.parse_calls(options.text(variants.CALLED)):
                message = say(
                    "{rule} needs {setting}: the {count} tiles in the order called",
                    rule=rule.asked_for(),
                    setting=variants.CALLED.title,
                    count=variants.CALLS,
                )
                raise UsageError(message)

    def score(self, players: Sequence[Player[Board]], options: Options) -> list[Sheet]:
        boards = [player.state for player in players if player.state]
        known = symbols_seen(boards) | parse_symbols(options.text(variants.SYMBOL_LIST))
        presumed = presumed_symbols(boards, known)
        legend, needs_symbols = known | presumed, any(map(options.on, variants.NEED_SYMBOLS))
        table = [
            replace(p, state=replace(p.state, legend=legend))
            if p.state and (needs_symbols or not p.rival)
            else p
            for p in players
        ]
        sheets = self._sheets(table, options)
        if not needs_symbols:
            return sheets
        return [
            replace(sheet, notes=(*sheet.notes, *variants.presumption_notes(p.state, presumed)))
            if p.state
            else sheet
            for p, sheet in zip(players, sheets, strict=True)
        ]

    def _sheets(self, table: Sequence[Player[Board]], options: Options) -> list[Sheet]:
        if not self.contested(options):
            return super().score(table, options)
        present = sum(bool(player.state) or not player.final for player in table)
        if present > variants.MOST_PLAYERS:
            most = variants.MOST_PLAYERS
            raise UsageError(
                say(
                    "the best ray is for 2 to {most} players, not {present}",
                    most=most,
                    present=present,
                )
            )
        if len(table) > 1:
            return super().score(table, options)
        # An unseen rival puts the prize in doubt, and so gives the range.
        sheet, _ = super().score([*table, Player("", None)], options)
        others = (problem for problem in sheet.obstacles if problem != DEPENDS_ON_DOUBT)
        return [replace(sheet, obstacles=(_MISSING_PLAYER, *others)) if table[0].state else sheet]

    def reviewed(self, sheet: Sheet, prospects: Prospects, options: Options) -> Sheet:
        called = variants.parse_calls(options.text(variants.CALLED))
        obstacles = [*sheet.obstacles, *variants.call_problems(prospects.board, called, options)]
        if any(map(options.on, variants.NEED_SYMBOLS)):
            obstacles += variants.symbol_problems(prospects.board)
        return replace(sheet, obstacles=tuple(obstacles))


@cache
def _face(tile: Tile, symbols: tuple[Symbol, ...]) -> Face:
    return Face(tuple(frozenset([number]) for number in tile), frozenset(symbols))


TAKE_IT_EASY = TakeItEasy()
