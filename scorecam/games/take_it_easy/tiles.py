"""Take it Easy's 27 tiles, and the suns and moons that some editions print on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorecam.games.hex.board import Board
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile, TileSet, tokens, typed_symbol
from scorecam.games.textform import meaningful_lines, plain
from scorecam.results import UsageError

TILES = TileSet(((1, 5, 9), (2, 6, 7), (3, 4, 8)), joiner="")

_LABEL = re.compile(r"(?:(sun|moon)s?|[a-e])\b[\s:=,;\"]*(.*)", re.IGNORECASE)


def parse_symbols(text: str) -> dict[Tile, Symbol]:
    """Reads lines such as `sun: 928 164`, and tiles such as `928s`, so any state will do too."""
    known: dict[Tile, Symbol] = {}
    for number, line in meaningful_lines(plain(text)):
        labelled = _LABEL.fullmatch(line)
        if not (labelled and (labelled[1] or ":" in line)) and not re.search(
            r"\d[sm]\b", line.lower()
        ):
            continue  # a title or a header
        heading = typed_symbol(labelled[1][0]) if labelled and labelled[1] else None
        for token in tokens(labelled[2] if labelled else line):
            if (symbol := typed_symbol(token) or heading) is None or re.search("[|?]", token):
                continue
            try:
                tile = TILES.parse(token.rstrip("!"))
            except ValueError as error:
                raise UsageError(f"symbols, line {number}: {error}") from None
            if known.setdefault(tile, symbol) != symbol:
                raise UsageError(
                    f"symbols, line {number}: {TILES.spell(tile)} is both a sun and a moon"
                )
    if text.strip() and not known:
        raise UsageError("the symbols file names no symbols; write `sun: 928 164` and `moon: 123`")
    return known


def write_symbols(known: Mapping[Tile, Symbol]) -> str:
    def row(symbol: Symbol | None) -> str:
        return " ".join(TILES.spell(tile) for tile in TILES.all if known.get(tile) == symbol)

    unknown = f"# not known yet: {row(None)}\n" if row(None) else ""
    return "".join(f"{symbol}: {row(symbol)}\n" for symbol in SYMBOLS) + unknown


def symbols_seen(boards: Iterable[Board]) -> dict[Tile, Symbol]:
    """The symbols on which these boards agree."""
    seen: dict[Tile, set[Symbol]] = defaultdict(set)
    for board in boards:
        for cell, symbol in board.symbols.items():
            if tile := board.readings[cell].sure:
                seen[tile].add(symbol)
    return {tile: symbols.pop() for tile, symbols in seen.items() if len(symbols) == 1}


def with_symbols(board: Board, known: Mapping[Tile, Symbol]) -> Board:
    """Fills in the symbols that the board does not show."""
    told = {cell: known[r.sure] for cell, r in board.readings.items() if r.sure and r.sure in known}
    return replace(board, symbols=told | dict(board.symbols))
