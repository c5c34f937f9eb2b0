"""A hex game's round: its boards, their doubts and their totals."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

from scorecam.core.game import DEPENDS_ON_DOUBT, Game, Player, Sheet
from scorecam.core.hexgrid import Hex
from scorecam.core.options import Options
from scorecam.core.reading import Reading, parse_reading
from scorecam.core.results import Alternative, Doubt, Item, Piece, RefusalError
from scorecam.core.textform import plain
from scorecam.core.words import say, term
from scorecam.games.hex import checks, draws, notation
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.lines import Face, Faces, near_misses
from scorecam.games.hex.looks import LOOKS, WORDING
from scorecam.games.hex.prospects import Prospects
from scorecam.games.hex.slips import slips
from scorecam.games.hex.tiles import Symbol, Tile, TileSet, tokens, typed_symbol

_BESIDE = Hex(6, -3)
"""From the middle of a player's first board to that of the second. Both fit in 80 characters."""


class HexGame(Game[Board]):
    """A game of striped tiles. The first of its `parts` is its main board."""

    tiles: TileSet
    parts: tuple[Part, ...]
    looks, wording = LOOKS, WORDING
    usual_symbols: Mapping[Tile, Symbol] | None = None
    """Set this if symbols differ between editions, and so must be read from a photo.

    It gives each tile's symbol in the commonest editions.
    """

    @property
    def side_part(self) -> Part | None:
        return next((part for part in self.parts if part.beside), None)

    def main_part(self, legible: Sequence[Tile], cells: float) -> Part:
        """Which main board a photo shows, given its legible tiles and about how many cells."""
        return self.parts[0]

    def subsets(self, part: str) -> Sequence[frozenset[Tile]]:
        """If this board is played with only some of the tiles, the sets to choose from."""
        return ()

    def counts_side_board(self, options: Options) -> bool:
        return False

    @cached_property
    def faces(self) -> dict[str, dict[str, str | int]]:  # type: ignore[override]
        return {self.tiles.spell(tile): tile._asdict() for tile in self.tiles.all}

    @cached_property
    def blank(self) -> str:  # type: ignore[override]
        parts = (part for part in self.parts if part.radius)
        return self.write(Board({cell: Reading() for part in parts for cell in part.cells()}))

    @abstractmethod
    def face(self, board: Board, cell: Cell, tile: Tile, hopeful: bool) -> Face:
        """What `tile` counts as in `cell`. If `hopeful`, any unknown counts in its favour."""

    @abstractmethod
    def items(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> list[Item]:
        """One player's breakdown."""

    @abstractmethod
    def reviewed(self, sheet: Sheet, prospects: Prospects, options: Options) -> Sheet:
        """The sheet, with this game's own notes and problems added."""

    def write(self, state: Board) -> str:
        by_part = ([c for c in state.readings if c.part == part.name] for part in self.parts)

        def written(cell: Cell) -> str:
            return state.readings[cell].written(self._spelling(state, cell))

        return "".join(notation.write(cells, written) for cells in by_part if cells)

    def _spelling(self, board: Board, cell: Cell) -> Callable[[Tile], str]:
        letter = board.symbols.get(cell, "")[:1]
        return lambda tile: self.tiles.spell(tile) + letter

    def pieces(self, state: Board) -> list[Piece]:
        main = next(part.name for part in self.parts if state.has(part))
        pieces = []
        for cell, reading in state.readings.items():
            x, y = (cell.place if cell.part == main else cell.place.plus(_BESIDE)).centre
            spell = self._spelling(state, cell)
            pieces.append(reading.shown(cell.name, (round(x, 3), y), "tile", spell, self.faces))
        return pieces

    def certain(self, state: Board) -> dict[str, str | None]:
        """Symbols are left out, since one photo may show a tile's symbol and the next not."""
        return {
            cell.name: self.tiles.spell(r.sure) if r.sure else None if r.doubtful else "."
            for cell, r in state.readings.items()
        }

    def corrected(self, state: Board, cell: str, piece: str) -> Board:
        cells = {known.name: known for known in state.readings}
        if cell not in cells:
            ends = {name[0]: name for name in cells}.values()
            spans = ", ".join(f"{name[0]}1-{name}" for name in ends)
            raise ValueError(
                say("there is no cell {cell}; the cells are {spans}", cell=cell, spans=spans)
            )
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
                first_part, second_part = term(mine.part), term(cell.part)
                message = say(
                    "one input shows the {first_part}, another the {second_part}",
                    first_part=first_part,
                    second_part=second_part,
                )
                raise RefusalError("conflict", message)
            readings[mine] = readings[mine].confirmed_by(reading) if mine in readings else reading
        symbols = {**first.symbols, **second.symbols}
        agreed = {cell: s for cell, s in symbols.items() if first.symbols.get(cell, s) == s}
        return Board(dict(sorted(readings.items())), agreed)

    def score(self, players: Sequence[Player[Board]], options: Options) -> list[Sheet]:
        boards = {n: player.state for n, player in enumerate(players) if player.state}
        seated = list(boards)
        names = [players[n].name for n in seated]
        calls = max((self.calls(board, options) for board in boards.values()), default=0)
        found = draws.group([board.sure_tiles() for board in boards.values()], calls)
        draw_of = {seated[n]: draw for draw in found for n in draw.boards}
        sheets, is_contested = [Sheet()] * len(players), self.contested(options)
        key = None if is_contested else (self.name, *options.chosen.items(), *options.given.items())
        prospects = cache(lambda n: self._prospects(players[n], draw_of.get(n)))
        for n, board in boards.items():
            if players[n].rival and key in board.totals:
                sheets[n] = Sheet(board.totals[key], state=board)
                continue
            others = [prospects(k) for k in range(len(players) * is_contested) if k != n]
            if players[n].rival and board.has(self.parts[0]):
                total = self._total(prospects(n).as_read, [o.as_read for o in others], options)
                if key and not prospects(n).rivals:  # else it depends on the other boards
                    board.totals[key] = total
                sheets[n] = Sheet(total, state=board)
                continue
            sheet = self._sheet(prospects(n), others, options)
            strays = checks.draw_problems(board, draw_of[n], found, names, self.tiles)
            sheet = replace(sheet, obstacles=(*sheet.obstacles, *strays))
            sheets[n] = self.reviewed(sheet, prospects(n), options)
        return sheets

    def as_read(self, board: Board) -> Faces:
        return self._prospects(Player("", board), None).as_read

    def _prospects(self, player: Player[Board], draw: draws.Draw | None) -> Prospects:
        """For a player without a board, every cell is taken to be unreadable."""
        board = player.state or Board(dict.fromkeys(self.parts[0].cells(), Reading(doubtful=True)))
        called = draw.called if draw and len(draw.boards) > 1 else None
        supply = called or set(self.tiles.all)
        return Prospects(board, supply, partial(self.face, board), player.final)

    def _total(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> int:
        return sum(item.points for item in self.items(faces, rivals, options))

    def _sheet(self, mine: Prospects, others: Sequence[Prospects], options: Options) -> Sheet:
        total = partial(self._total, options=options)
        rivals = [other.as_read for other in others]
        strongest = [other.bound(hopeful=True) for other in others]
        weakest = [other.bound(hopeful=False) for other in others]
        points = total(mine.as_read, rivals)
        low = min(total(faces, strongest) for faces in mine.outcomes(hopeful=False))
        high = max(total(faces, weakest) for faces in mine.outcomes(hopeful=True))
        exposed = total(mine.as_read, strongest) != total(mine.as_read, weakest)
        main = next(iter(mine.as_read)).part
        main_board = {cell: face for cell, face in mine.as_read.items() if cell.part == main}
        items, misses = self.items(mine.as_read, rivals, options), tuple(near_misses(main_board))
        return Sheet(
            total=points,
            range=(min(low, points), max(high, points)),
            items=tuple(items),
            misses=misses,
            slips=tuple(slips(items, misses)),
            doubts=tuple(self._doubt(cell, mine, rivals, options) for cell in mine.rivals),
            problems=tuple(checks.board_problems(mine.board, self.tiles)),
            obstacles=(DEPENDS_ON_DOUBT,) if exposed else (),
            state=mine.board,
        )

    def _doubt(
        self, cell: Cell, mine: Prospects, rivals: Sequence[Faces], options: Options
    ) -> Doubt:
        alternatives = []
        for tile, probability in mine.rivals[cell]:
            total = self._total(mine.supposing(cell, tile), rivals, options)
            alternatives.append(Alternative(self.tiles.spell(tile), round(probability, 4), total))
        piece = mine.board.readings[cell].piece
        return Doubt(cell.name, self.tiles.spell(piece) if piece else "?", tuple(alternatives))
