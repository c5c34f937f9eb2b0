"""Take it Easy's 27 tiles, and the suns and moons that some editions print on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from scorecam.core.results import UsageError
from scorecam.core.textform import meaningful_lines, plain
from scorecam.core.words import say
from scorecam.games.hex.board import Board
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile, TileSet, tokens, typed_symbol

TILES = TileSet(((1, 5, 9), (2, 6, 7), (3, 4, 8)), joiner="")

BURLEY: Mapping[Tile, Symbol] = {
    tile: "sun" if sum(map(tuple.index, TILES.numbers, tile)) % 2 else "moon" for tile in TILES.all
}
"""Burley's editions have a sun where the positions of a tile's numbers add up to an odd number."""
_LIKE_BURLEYS = 8
"""So many symbols agree with Burley's by chance in one other set out of 256."""

# A title such as `Suns and moons` is no heading.
_HEADING = re.compile(r'(sun|moon)s?\b[\s:=,;"]*+(?![a-z&/])(.*)', re.IGNORECASE)
_LETTERED_TILE = re.compile(r"\b(\d[-/.]?\d[-/.]?\d)([sm])!?(?![\w|?])", re.IGNORECASE)


def parse_symbols(text: str) -> dict[Tile, Symbol]:
    """Reads lines such as `sun: 928 164`, and tiles such as `928s`, so any state will do too."""
    known: dict[Tile, Symbol] = {}
    for number, token, symbol in _symbol_entries(text):
        try:
            tile = TILES.parse(token)
        except ValueError as error:
            raise UsageError(
                say("symbols, line {number}: {error}", number=number, error=error)
            ) from None
        if known.setdefault(tile, symbol) != symbol:
            raise UsageError(
                say(
                    "symbols, line {number}: {token} is both a sun and a moon",
                    number=number,
                    token=token,
                )
            )
    if text.strip() and not known:
        raise UsageError(say("this list names no symbols; write `sun: 928 164` and `moon: 123`"))
    return known


def _symbol_entries(text: str) -> Iterator[tuple[int, str, Symbol]]:
    """Each tile's line number, spelling and symbol. A list may run on below its heading."""
    heading = None
    for number, line, _ in meaningful_lines(plain(text)):
        if parts := _HEADING.fullmatch(line):
            heading, line = typed_symbol(parts[1][0]), parts[2]
        if heading:
            yield from ((number, token, typed_symbol(token) or heading) for token in tokens(line))
        else:
            sure = (token for token in tokens(line) if "|" not in token)
            for match in filter(None, map(_LETTERED_TILE.search, sure)):
                yield number, match[1], "sun" if match[2] in "sS" else "moon"


def is_symbol_list(text: str) -> bool:
    return any(_HEADING.fullmatch(line.text) for line in meaningful_lines(plain(text)))


def write_symbols(known: Mapping[Tile, Symbol]) -> str:
    rows = {s: [TILES.spell(tile) for tile in sorted(known) if known[tile] == s] for s in SYMBOLS}
    return "".join(f"{symbol}: {' '.join(row)}\n" for symbol, row in rows.items() if row)


def presumed_symbols(boards: Iterable[Board], known: Mapping[Tile, Symbol]) -> dict[Tile, Symbol]:
    """Burley's for the other tiles, if enough are known and no board shows one that disagrees."""
    shown = [(b.readings[cell].sure, symbol) for b in boards for cell, symbol in b.symbols.items()]
    agree = all(BURLEY[tile] == symbol for tile, symbol in (*shown, *known.items()) if tile)
    if not agree or len(known) < _LIKE_BURLEYS:
        return {}
    return {tile: symbol for tile, symbol in BURLEY.items() if tile not in known}


def symbols_seen(boards: Iterable[Board]) -> dict[Tile, Symbol]:
    """The symbols on which these boards agree."""
    seen: dict[Tile, set[Symbol]] = defaultdict(set)
    for board in boards:
        for cell, symbol in board.symbols.items():
            if tile := board.readings[cell].sure:
                seen[tile].add(symbol)
    return {tile: symbols.pop() for tile, symbols in seen.items() if len(symbols) == 1}
