"""Whole photos with their true states, as a player would take them. For exams and samples."""

from models.training.hex import boards
from models.training.hex.boards import Layout
from models.training.hex.editions import Edition, random_edition
from models.training.hex.scenes import render
from models.training.render.chance import Dice
from models.training.render.framing import MESSENGER_SIDE, Framing, Shot, framed
from models.training.render.glyphs import Split
from models.training.render.things import NO_PROPS, Props
from scorecam.core import textform
from scorecam.core.reading import Reading
from scorecam.games.hex.board import Board
from scorecam.games.hex.tiles import SYMBOLS, Tile
from scorecam.games.take_it_easy import BOARD, TAKE_IT_EASY
from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, ORCHID, SCRAPYARD
from scorecam.vision.geometry import HEXAGON

LAYOUTS = {"easy": boards.take_it_easy, "nexus": boards.nexus, "orchid": boards.orchid}

LEGIBLE = 0.6
"""The harshness at which a person can still read nearly every tile."""

FRAMING = Framing(steepest=45, least_share=0.2, least_unit=40)


def random_shot(
    seed: str, kind: str, split: Split, long_side: int, harshness: float = LEGIBLE
) -> Shot:
    """Tiles are at least 40 px high, and stay so in a messenger's copy."""
    dice = Dice(seed)
    layout = LAYOUTS[kind](dice)
    symbols = dice.chance(0.8 if layout.limit else 0.25)
    edition = random_edition(dice, split, limit=layout.limit, symbols=symbols)
    least = FRAMING.least_unit * max(1, long_side / MESSENGER_SIDE)
    return shoot(dice, layout, edition, long_side, harshness, FRAMING._replace(least_unit=least))


def shoot(
    dice: Dice,
    layout: Layout,
    edition: Edition,
    long_side: int,
    harshness: float = LEGIBLE,
    framing: Framing = FRAMING,
    props: Props = NO_PROPS,
) -> Shot:
    corners = (layout.centres()[:, None] + HEXAGON).reshape(-1, 2)
    stage = framed(dice, corners, long_side, framing)
    scene = render(dice, layout, edition, stage, harshness, props)
    return Shot(scene.exposure.pixels, truth(layout, edition))


def truth(layout: Layout, edition: Edition) -> str:
    parts = {len(part.cells()): part for part in (BOARD, NEXUS, SCRAPYARD)}
    readings, symbols = {}, {}
    for board in layout.boards:
        part = parts.get(len(board.cells), ORCHID)
        for cell in part.cells(place for place, piece in board.cells.items() if piece):
            piece = board.cells[cell.place]
            readings[cell] = (
                Reading(Tile(*piece.numbers), turned=piece.turn > 0) if piece else Reading()
            )
            if piece and edition.symbols:
                symbols[cell] = SYMBOLS["sm".index(piece.symbol or "s")]
    game = TAKE_IT_TO_THE_LIMIT if layout.limit else TAKE_IT_EASY
    return textform.compose(game.name, None, game.write(Board(readings, symbols)), None)
