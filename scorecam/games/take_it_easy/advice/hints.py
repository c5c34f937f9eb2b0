"""Ranks the empty cells of an unfinished board for the tile that has been called."""

from dataclasses import replace

from scorecam.core import textform
from scorecam.core.adviser import Advice
from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.results import Move, RefusalError, UsageError
from scorecam.core.words import quoted, reason, say
from scorecam.games.hex import checks
from scorecam.games.hex.advice import layouts
from scorecam.games.hex.board import Board, Cell
from scorecam.games.hex.tiles import Tile, tokens, typed_symbol
from scorecam.games.take_it_easy import TAKE_IT_EASY, variants
from scorecam.games.take_it_easy.advice import touching
from scorecam.games.take_it_easy.advice.hindsight import STRIPES_ALONE
from scorecam.games.take_it_easy.tiles import TILES

_EXPECTED = say("each figure is the final score to expect, with good play from there on")


def advise(board: Board, typed: str, options: Options) -> Advice:
    from scorecam.games.take_it_easy.advice import foresight  # a best board needs no NumPy

    token = _only_token(typed)
    tile = _unused(board, token)
    for problem in checks.board_problems(board, TILES):
        if problem.code == "duplicate-piece":
            raise RefusalError(problem.code, problem.message)
    guessed, notes = layouts.supposed(TAKE_IT_EASY, board, barred=tile)
    cells, layout = list(guessed.readings), [r.piece for r in guessed.readings.values()]
    if all(layout):
        raise UsageError(say("the board is full, so there is no cell for {tile}", tile=token))
    values, filled = foresight.values(layout, tile), [n for n, held in enumerate(layout) if held]
    if options.on(variants.ADJACENT):
        values = {c: v for c, v in values.items() if touching.touches(cells.index(c), filled)}
    # Cells that are worth the same differ in their last digits, and by processor.
    ranked = sorted(values, key=lambda cell: -round(values[cell], 3))
    notes += [_EXPECTED, *[STRIPES_ALONE] * any(map(options.on, TAKE_IT_EASY.rules))]
    moves = tuple(_move(board, cell, token, values[cell]) for cell in ranked)
    return Advice((TILES.spell(tile),), moves, tuple(notes))


def _only_token(typed: str) -> str:
    if len(found := tokens(textform.plain(textform.visible(typed)))) != 1:
        raise UsageError(say("{text} is not one tile, such as 568", text=quoted(typed)))
    return found[0]


def _unused(board: Board, token: str) -> Tile:
    try:
        tile = TILES.parse(token)
    except ValueError as error:
        raise UsageError(reason(error)) from None
    for cell, reading in board.readings.items():
        if reading.sure == tile:
            spelt = TILES.spell(tile)
            raise UsageError(say("{piece} already lies in {cell}", piece=spelt, cell=cell.name))
    return tile


def _move(board: Board, cell: Cell, token: str, value: float) -> Move:
    game, tile, symbol = TAKE_IT_EASY, TILES.parse(token), typed_symbol(token)
    after = replace(
        board,
        readings={**board.readings, cell: Reading(tile)},
        symbols={**board.symbols, cell: symbol} if symbol else board.symbols,
    )
    return Move(
        label=say("{card} in {cell}", card=TILES.spell(tile), cell=cell.name),
        total=round(value, 1),
        state=textform.compose(game.name, None, game.write(after), None),
        played=(cell.name,),
        pieces=tuple(game.pieces(after)),
    )
