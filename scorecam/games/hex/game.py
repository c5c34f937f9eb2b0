"""A hex game's round: its boards, their doubts and their totals."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from scorecam.games.game import Game, Player, Sheet
from scorecam.games.hex import checks, draws, notation
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.lines import Face, Faces, near_misses
from scorecam.games.hex.prospects import Prospects
from scorecam.games.hex.tiles import Tile, TileSet, tokens, typed_symbol
from scorecam.games.options import Options
from scorecam.games.reading import Reading, parse_reading
from scorecam.games.textform import plain
from scorecam.results import Alternative, Doubt, Item, Piece, Problem, RefusalError

_BOARD_SPACING = 8
"""Columns from the middle of a player's first board to that of the second, on a diagram."""


class HexGame(Game[Board]):
    """A game of striped tiles. The first of its `parts` is its main board."""

    tiles: TileSet
    parts: tuple[Part, ...]

    @abstractmethod
    def calls(self, board: Board, options: Options) -> int:
        """How many tiles are called in a round played on this board."""

    @abstractmethod
    def face(self, board: Board, cell: Cell, tile: Tile, hopeful: bool) -> Face:
        """What `tile` counts as in `cell`; `hopeful` decides whatever is not known."""

    @abstractmethod
    def items(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> list[Item]:
        """One player's breakdown."""

    @abstractmethod
    def reviewed(self, sheet: Sheet, prospects: Prospects, options: Options) -> Sheet:
        """The sheet with whatever only this game has to add."""

    def write(self, state: Board) -> str:
        by_part = ([c for c in state.readings if c.part == part.name] for part in self.parts)
        return "".join(
            notation.write(cells, partial(self._spell, state)) for cells in by_part if cells
        )

    def _spell(self, board: Board, cell: Cell) -> str:
        letter = board.symbols.get(cell, "")[:1]
        return board.readings[cell].written(lambda tile: self.tiles.spell(tile) + letter)

    def pieces(self, state: Board) -> list[Piece]:
        main = next(part.name for part in self.parts if state.has(part))
        pieces = []
        for cell in state.readings:
            shift = 0 if cell.part == main else _BOARD_SPACING
            x, y = cell.place._replace(q=cell.place.q + shift, r=cell.place.r - shift // 2).centre
            pieces.append(Piece(cell.name, self._spell(state, cell), (round(x, 3), y)))
        return pieces

    def corrected(self, state: Board, cell: str, piece: str) -> Board:
        cells = {known.name: known for known in state.readings}
        if cell not in cells:
            ends = {name[0]: name for name in cells}.values()
            spans = ", ".join(f"{name[0]}1-{name}" for name in ends)
            raise ValueError(f"there is no cell {cell}; the cells are {spans}")
        token = " ".join(tokens(plain(piece)))
        readings = {**state.readings, cells[cell]: parse_reading(token, self.tiles.parse)}
        symbol = typed_symbol(token)
        return Board(readings, {**state.symbols, cells[cell]: symbol} if symbol else state.symbols)

    def merged(self, first: Board, second: Board) -> Board:
        readings = dict(first.readings)
        named = {cell.name: cell for cell in readings}
        for cell, reading in second.readings.items():
            mine = named.get(cell.name, cell)
            if mine.part != cell.part:
                raise RefusalError(
                    "conflict", f"one input shows the {mine.part}, another the {cell.part}"
                )
            readings[mine] = readings[mine].confirmed_by(reading) if mine in readings else reading
        symbols = {**first.symbols, **second.symbols}
        agreed = {cell: s for cell, s in symbols.items() if first.symbols.get(cell, s) == s}
        return Board(dict(sorted(readings.items())), agreed)

    def score(self, players: Sequence[Player[Board]], options: Options) -> list[Sheet]:
        boards = [_accepted(p.state) if p.final and p.state else p.state for p in players]
        held = [board.sure_tiles() for board in boards if board]
        calls = max((self.calls(board, options) for board in boards if board), default=0)
        found = draws.group(held, calls)
        seated = [n for n, board in enumerate(boards) if board]
        draw_of = {seated[n]: draw for draw in found for n in draw.boards}
        everyone = [
            self._prospects(board, draw_of.get(n), players[n].final)
            for n, board in enumerate(boards)
        ]
        sheets = [Sheet()] * len(players)
        for n in seated:
            mine, names = everyone[n], [players[m].name for m in seated]
            sheet = self._sheet(mine, everyone[:n] + everyone[n + 1 :], options)
            strays = checks.draw_problems(mine.board, draw_of[n], found, names, self.tiles)
            sheet = replace(sheet, obstacles=(*sheet.obstacles, *strays))
            sheets[n] = self.reviewed(sheet, mine, options)
        return sheets

    def _prospects(self, board: Board | None, draw: draws.Draw | None, final: bool) -> Prospects:
        """A missing board could hold anything, unless a person has ruled it out."""
        if board is None:
            board = Board(dict.fromkeys(self.parts[0].cells(), Reading(doubtful=not final)))
        shared = draw and len(draw.boards) > 1 and draw.called
        return Prospects(board, shared or set(self.tiles.all), partial(self.face, board))

    def _sheet(self, mine: Prospects, others: Sequence[Prospects], options: Options) -> Sheet:
        as_read = [other.as_read for other in others]
        strongest, weakest = ([o.bound(hopeful=h) for o in others] for h in (True, False))

        def total(faces: Faces, rivals: Sequence[Faces] = as_read) -> int:
            return sum(item.points for item in self.items(faces, rivals, options))

        items = self.items(mine.as_read, as_read, options)
        points = total(mine.as_read)
        low = min(total(faces, strongest) for faces in mine.outcomes(hopeful=False))
        high = max(total(faces, weakest) for faces in mine.outcomes(hopeful=True))
        exposed = total(mine.as_read, strongest) != total(mine.as_read, weakest)
        spread = Problem(
            "depends-on-doubt", "an open question on another board could change this total"
        )
        main = next(iter(mine.as_read)).part
        return Sheet(
            total=points,
            range=(min(low, points), max(high, points)),
            items=tuple(items),
            misses=tuple(near_misses({c: f for c, f in mine.as_read.items() if c.part == main})),
            doubts=tuple(self._doubts(mine, as_read, options)),
            problems=tuple(checks.board_problems(mine.board, self.tiles)),
            obstacles=(spread,) if exposed else (),
        )

    def _doubts(
        self, mine: Prospects, rivals: Sequence[Faces], options: Options
    ) -> Iterator[Doubt]:
        for cell, candidates in mine.rivals.items():
            alternatives = []
            for tile, probability in candidates:
                items = self.items(mine.supposing(cell, tile), rivals, options)
                total = sum(item.points for item in items)
                alternatives.append(
                    Alternative(self.tiles.spell(tile), round(probability, 4), total)
                )
            piece = mine.board.readings[cell].piece
            yield Doubt(cell.name, self.tiles.spell(piece) if piece else "?", tuple(alternatives))


def _accepted(board: Board) -> Board:
    """With each doubt closed as it was read."""
    return replace(board, readings={cell: Reading(r.piece) for cell, r in board.readings.items()})
