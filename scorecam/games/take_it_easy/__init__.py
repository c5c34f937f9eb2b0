"""Take it Easy!: 19 tiles, and 15 lines that each score their number times their length."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.games.game import Player, Sheet
from scorecam.games.hex import notation
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.lines import Face, Faces, line_items, runs
from scorecam.games.hex.prospects import Prospects
from scorecam.games.hex.tiles import SYMBOLS, Tile
from scorecam.games.options import Options
from scorecam.games.take_it_easy import variants
from scorecam.games.take_it_easy.tiles import TILES, parse_symbols, symbols_seen, with_symbols
from scorecam.games.textform import Line
from scorecam.results import Item, Problem, UsageError

BOARD = Part("board", radius=2)


class TakeItEasy(HexGame):
    name = "take-it-easy"
    title = "Take it Easy!"
    tiles = TILES
    parts = (BOARD,)
    rules = (
        *variants.RAYS.values(),
        *variants.BEST_RAY.values(),
        variants.ADJACENT,
        variants.SUN_MOON_ADJACENT,
    )

    def familiarity(self, lines: Sequence[Line]) -> float:
        # Many of its tiles also spell one of the Limit's, so its five columns count for more.
        return 1.2 * notation.familiarity(lines, TILES, "ABCDE", most=len(BOARD.cells()))

    def parse(self, lines: Sequence[Line]) -> Board:
        return notation.parse_cells(notation.fit(notation.columns(lines), self.parts), TILES)

    def calls(self, board: Board, options: Options) -> int:
        return variants.CALLS

    def face(self, board: Board, cell: Cell, tile: Tile, hopeful: bool) -> Face:
        symbols = [board.symbols[cell]] if cell in board.symbols else SYMBOLS if hopeful else []
        return Face(tuple(frozenset([number]) for number in tile), frozenset(symbols))

    def items(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> list[Item]:
        lines = runs(faces)
        items = line_items(lines)
        for symbol in SYMBOLS:
            if options.on(variants.RAYS[symbol]):
                items += variants.ray_items(faces, lines, symbol)
            if options.on(variants.BEST_RAY[symbol]):
                items += variants.best_ray_items(faces, rivals, symbol)
        return items

    def score(self, players: Sequence[Player[Board]], options: Options) -> list[Sheet]:
        contest = any(map(options.on, variants.BEST_RAY.values()))
        if contest and len(players) > variants.MOST_PLAYERS:
            raise UsageError(
                f"the best ray is for 2 to {variants.MOST_PLAYERS} players, not {len(players)}"
            )
        known = symbols_seen(p.state for p in players if p.state) | parse_symbols(options.symbols)
        table = [replace(p, state=p.state and with_symbols(p.state, known)) for p in players]
        alone = contest and len(players) == 1
        sheets = super().score([*table, Player("", None)] if alone else table, options)
        for n, player in enumerate(table):
            obstacles = list(sheets[n].obstacles)
            if alone:
                obstacles = [
                    Problem("missing-player", "the best ray needs every board of the round")
                ]
            if player.state and any(map(options.on, variants.NEED_SYMBOLS)):
                obstacles += variants.symbol_problems(player.state, known)
            sheets[n] = replace(sheets[n], obstacles=tuple(obstacles))
        return sheets[: len(players)]

    def reviewed(self, sheet: Sheet, prospects: Prospects, options: Options) -> Sheet:
        broken = variants.call_problems(prospects.board, variants.parse_calls(options), options)
        return replace(sheet, obstacles=(*sheet.obstacles, *broken))
