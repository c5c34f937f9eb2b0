"""Take it Easy's variants: rays of suns and moons, and where a called tile may go."""

from collections.abc import Container, Iterator, Sequence

from scorecam.core.options import Options, Rule, Setting
from scorecam.core.results import Item, Problem, UsageError
from scorecam.core.textform import meaningful_lines, plain
from scorecam.core.words import counted, either, joined, listed, say, term
from scorecam.games.hex.board import Board, names
from scorecam.games.hex.lines import Faces, NumberedLine, is_ray, runs, span
from scorecam.games.hex.tiles import Symbol, Tile, tokens
from scorecam.games.take_it_easy.saving import SAVING
from scorecam.games.take_it_easy.tiles import TILES, parse_symbols

RAYS = {"sun": Rule("sun-rays", say("sun rays")), "moon": Rule("moon-rays", say("moon rays"))}
BEST_RAY = {
    "sun": Rule("best-sun-ray", say("best sun ray")),
    "moon": Rule("best-moon-ray", say("best moon ray")),
}
ADJACENT = Rule("adjacent", say("each tile touches an earlier one"))
SUN_MOON_ADJACENT = Rule(
    "sun-moon-adjacent", say("a second sun or moon in a row touches an earlier tile")
)
NEED_SYMBOLS = (*RAYS.values(), *BEST_RAY.values(), SUN_MOON_ADJACENT)

POINTS_A_TILE = {"sun": 7, "moon": 6}
BEST_RAY_PRIZE = 60
MOST_PLAYERS = 6
CALLS = 19


def ray_items(faces: Faces, lines: Sequence[NumberedLine], symbol: Symbol) -> Iterator[Item]:
    each = POINTS_A_TILE[symbol]
    for _, cells, _ in lines:
        if is_ray(faces, cells, symbol):
            label = say(
                "{line}: {count} {symbols} x {each}",
                line=span(cells),
                count=len(cells),
                symbols=term(f"{symbol}s"),
                each=each,
            )
            yield Item("ray", label, len(cells) * each, names(cells))


def _strength(run: NumberedLine) -> tuple[int, int]:
    return len(run.cells), run.number


def _best_ray(faces: Faces, symbol: Symbol) -> NumberedLine | None:
    scoring = (run for run in runs(faces) if run.number and is_ray(faces, run.cells, symbol))
    return max(scoring, key=_strength, default=None)


def ray_winners(strength: tuple[int, int], rivals: Sequence[Faces], symbol: Symbol) -> int:
    """Among how many a ray of this length and number shares the prize. 0 if another beats it."""
    theirs = [_strength(ray) for rival in rivals if (ray := _best_ray(rival, symbol))]
    return 0 if any(other > strength for other in theirs) else 1 + theirs.count(strength)


def best_ray_items(faces: Faces, rivals: Sequence[Faces], symbol: Symbol) -> Iterator[Item]:
    mine = _best_ray(faces, symbol)
    if mine and (winners := ray_winners(_strength(mine), rivals, symbol)):
        label = say(
            "{line}: {ray}, {count} x {number}",
            line=span(mine.cells),
            ray=BEST_RAY[symbol].label,
            count=len(mine.cells),
            number=mine.number,
        )
        if winners > 1:
            label = say("{label}, shared by {winners}", label=label, winners=winners)
        yield Item("best-ray", label, BEST_RAY_PRIZE // winners, names(mine.cells))


def parse_calls(text: str) -> list[Tile]:
    """All of a round's tiles in the order called, or none if the text has none."""
    typed = tokens(" ".join(line.text for line in meaningful_lines(plain(text))))
    try:
        called = [TILES.parse(token) for token in typed]
    except ValueError as error:
        raise UsageError(joined(": ", [CALLED.title, error])) from None
    if twice := [TILES.spell(tile) for tile in TILES.all if called.count(tile) > 1]:
        raise UsageError(
            say("{setting} names {tiles} twice", setting=CALLED.title, tiles=listed(twice))
        )
    if called and len(called) != CALLS:
        tiles = counted("{count} tile", "{count} tiles", len(called))
        raise UsageError(
            say(
                "{setting} names {tiles}, but a round has {calls}",
                setting=CALLED.title,
                tiles=tiles,
                calls=CALLS,
            )
        )
    return called


CALLED = Setting(
    "called",
    say("tiles in the order called"),
    "968 568 528",
    parse_calls,
    help=say("The tiles in the order called, or a file."),
    metavar="TILES",
    file="maybe",
)
SYMBOL_LIST = Setting(
    "symbols",
    say("suns and moons of this set"),
    "sun: 163 168\nmoon: 123 124",
    parse_symbols,
    lasting=True,
    help=say("Suns and moons: `sun: 928 164`, `moon: 123`."),
    metavar="FILE",
    file="always",
    saving=SAVING,
)


def call_problems(board: Board, called: Sequence[Tile], options: Options) -> Iterator[Problem]:
    """Tiles that were never called, and the first one that was placed where it must not be."""
    for cell, reading in board.readings.items():
        if called and reading.sure and reading.sure not in called:
            message = say(
                "{cell} holds {tile}, which was not called",
                cell=cell.name,
                tile=TILES.spell(reading.sure),
            )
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
        symbol, previous = board.symbol(cell, tile), board.symbol(earlier[-1], called[turn - 1])
        if must_touch(symbol, previous, options):
            message = say(
                "call {turn}, {tile} in {cell}, touches no earlier tile",
                turn=turn + 1,
                tile=TILES.spell(tile),
                cell=cell.name,
            )
            if symbol and not options.on(ADJACENT):
                message = say(
                    "{message}, but is a {symbol} after a {symbol}",
                    message=message,
                    symbol=term(symbol),
                )
            return Problem("not-adjacent", message, (cell.name,))
    return None


def must_touch(symbol: Symbol | None, previous: Symbol | None, options: Options) -> bool:
    """Whether a tile that is called after one with the `previous` symbol must touch another."""
    repeats = symbol is not None and symbol == previous
    return options.on(ADJACENT) or (repeats and options.on(SUN_MOON_ADJACENT))


def symbol_problems(board: Board) -> Iterator[Problem]:
    """Symbols that nobody knows, and ones that contradict the set or another board."""
    tiles = {cell: reading.sure for cell, reading in board.readings.items() if reading.sure}
    if unseen := names(cell for cell, tile in tiles.items() if not board.symbol(cell, tile)):
        where = listed(unseen) if len(unseen) < len(tiles) else say("any tile")
        advice = either(
            say("type s or m after the tile, or list the whole set in a file for --symbols"),
            say("tap them, or list the whole set under Rules"),
        )
        yield Problem(
            "unknown-symbol",
            say("no sun or moon can be seen on {where}; {advice}", where=where, advice=advice),
            unseen,
        )
    for cell, tile in tiles.items():
        if (shown := board.symbols.get(cell)) and shown != board.legend.get(tile):
            message = say(
                "{tile} in {cell} shows a {shown}, but not elsewhere",
                tile=TILES.spell(tile),
                cell=cell.name,
                shown=term(shown),
            )
            yield Problem("symbol-conflict", message, (cell.name,))


def presumption_notes(board: Board, presumed: Container[Tile]) -> Iterator[str]:
    unmarked = {cell: r for cell, r in board.readings.items() if cell not in board.symbols}
    if cells := names(cell for cell, reading in unmarked.items() if reading.piece in presumed):
        yield (
            say(
                "the suns and moons of {cells} are taken from Burley's set, "
                "which all the known ones agree with",
                cells=listed(cells),
            )
        )
