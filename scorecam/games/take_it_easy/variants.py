"""Take it Easy's variants: rays of suns and moons, and where a called tile may go."""

from collections.abc import Container, Iterator, Sequence

from scorecam.games.hex.board import Board, names
from scorecam.games.hex.lines import Faces, Run, is_ray, runs, span
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile, tokens
from scorecam.games.options import Options, Rule
from scorecam.games.take_it_easy.tiles import TILES
from scorecam.games.textform import meaningful_lines, plain
from scorecam.games.words import counted, listed
from scorecam.results import Item, Problem, UsageError

RAYS = {symbol: Rule(f"{symbol}-rays") for symbol in SYMBOLS}
BEST_RAY = {symbol: Rule(f"best-{symbol}-ray") for symbol in SYMBOLS}
ADJACENT = Rule("adjacent")
SUN_MOON_ADJACENT = Rule("sun-moon-adjacent")
NEED_SYMBOLS = (*RAYS.values(), *BEST_RAY.values(), SUN_MOON_ADJACENT)

POINTS_A_TILE = {"sun": 7, "moon": 6}
BEST_RAY_PRIZE = 60
MOST_PLAYERS = 6
CALLS = 19


def ray_items(faces: Faces, lines: Sequence[Run], symbol: Symbol) -> Iterator[Item]:
    each = POINTS_A_TILE[symbol]
    for _, cells, _ in lines:
        if is_ray(faces, cells, symbol):
            label = f"{span(cells)}: {len(cells)} {symbol}s x {each}"
            yield Item("ray", label, len(cells) * each, names(cells))


def _strength(run: Run) -> tuple[int, int]:
    return len(run.cells), run.number


def _best_ray(faces: Faces, symbol: Symbol) -> Run | None:
    scoring = (run for run in runs(faces) if run.number and is_ray(faces, run.cells, symbol))
    return max(scoring, key=_strength, default=None)


def best_ray_items(faces: Faces, rivals: Sequence[Faces], symbol: Symbol) -> Iterator[Item]:
    if (mine := _best_ray(faces, symbol)) is None:
        return
    theirs = [_strength(ray) for rival in rivals if (ray := _best_ray(rival, symbol))]
    if all(strength <= _strength(mine) for strength in theirs):
        winners = 1 + theirs.count(_strength(mine))
        label = f"{span(mine.cells)}: best {symbol} ray, {len(mine.cells)} x {mine.number}"
        shared = f", shared by {winners}" if winners > 1 else ""
        yield Item("best-ray", label + shared, BEST_RAY_PRIZE // winners, names(mine.cells))


def parse_calls(text: str) -> list[Tile]:
    """All of a round's tiles in the order called, or none if the text has none."""
    typed = tokens(" ".join(line.text for line in meaningful_lines(plain(text))))
    try:
        called = [TILES.parse(token) for token in typed]
    except ValueError as error:
        raise UsageError(f"--called: {error}") from None
    if twice := [TILES.spell(tile) for tile in TILES.all if called.count(tile) > 1]:
        raise UsageError(f"--called names {listed(twice)} twice")
    if called and len(called) != CALLS:
        raise UsageError(f"--called names {counted(len(called), 'tile')}, but a round has {CALLS}")
    return called


def call_problems(board: Board, called: Sequence[Tile], options: Options) -> Iterator[Problem]:
    """Tiles that were never called, and the first one that was placed where it must not be."""
    for cell, reading in board.readings.items():
        if called and reading.sure and reading.sure not in called:
            message = f"{cell.name} holds {TILES.spell(reading.sure)}, which was not called"
            yield Problem("uncalled-piece", message, (cell.name,))
    if misplaced := _first_misplaced(board, called, options):
        yield misplaced


def _first_misplaced(board: Board, called: Sequence[Tile], options: Options) -> Problem | None:
    cells = {reading.piece: cell for cell, reading in board.readings.items()}
    for turn, tile in enumerate(called):
        if tile not in cells:
            break  # it lies in a cell that is reported anyway, and later tiles may touch it
        cell, earlier = cells[tile], [cells[before] for before in called[:turn]]
        if not earlier or any(cell.place.distance(other.place) == 1 for other in earlier):
            continue
        message = f"call {turn + 1}, {TILES.spell(tile)} in {cell.name}, touches no earlier tile"
        if options.on(ADJACENT):
            return Problem("not-adjacent", message, (cell.name,))
        symbol, previous = board.symbol(cell, tile), board.symbol(earlier[-1], called[turn - 1])
        if options.on(SUN_MOON_ADJACENT) and symbol and symbol == previous:
            message += f", but is a {symbol} after a {symbol}"
            return Problem("not-adjacent", message, (cell.name,))
    return None


def symbol_problems(board: Board) -> Iterator[Problem]:
    """Symbols that nobody knows, and ones that contradict the set or another board."""
    tiles = {cell: reading.sure for cell, reading in board.readings.items() if reading.sure}
    if unseen := names(cell for cell, tile in tiles.items() if not board.symbol(cell, tile)):
        where = listed(unseen) if len(unseen) < len(tiles) else "any tile"
        advice = "type s or m after the tile, or list the whole set in a file for --symbols"
        yield Problem("unknown-symbol", f"no sun or moon can be seen on {where}; {advice}", unseen)
    for cell, tile in tiles.items():
        if (shown := board.symbols.get(cell)) and shown != board.legend.get(tile):
            message = f"{TILES.spell(tile)} in {cell.name} shows a {shown}, but not elsewhere"
            yield Problem("symbol-conflict", message, (cell.name,))


def presumption_notes(board: Board, presumed: Container[Tile]) -> Iterator[str]:
    unmarked = {cell: r for cell, r in board.readings.items() if cell not in board.symbols}
    if cells := names(cell for cell, reading in unmarked.items() if reading.piece in presumed):
        yield (
            f"the suns and moons of {listed(cells)} are taken from Burley's set, "
            "which all the known ones agree with"
        )
