"""Scenes in which some pieces lie on others, often so neatly that only a thin rim shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from models.training.hex import boards, tiles
from models.training.hex import datasets as hex_data
from models.training.hex import scenes as hex_scenes
from models.training.iota import datasets as iota_data
from models.training.iota import faces as iota_faces
from models.training.iota import scenes as iota_scenes
from models.training.render import clutter, mess, optics
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view, share_with
from models.training.render.things import NO_PROPS
from models.training.thirteen import faces as card_faces
from models.training.thirteen import scenes as card_scenes
from scorecam.core.hexgrid import hexagon
from scorecam.vision import stacks
from scorecam.vision.cards.finder import INSET
from scorecam.vision.geometry import HEXAGON, SQUARE, Floats, Pixels, origin, pose, project

_ON_TOP, _CLEAR = 0.62, 0.85
"""In pieces, from a spare's centre. A piece between the two may be called either way."""
_FOUND_IN_PLACE = 0.25
"""A spare that is this near to the piece beneath it is taken for that piece."""
_COUNTED, _MISSED = 0.7, 0.55
"""The finder counts a card if the first share of a corner shows, and none under the second."""
_SLIVER = 0.008
"""The share of a strip in which a buried card must show. With less, the strip is left out."""
_EXPOSURES = 2
"""Photos of each table. Other light, blur and errors in the frames cost less than a new table."""


class Scene(NamedTuple):
    """`buried` is 255 where a piece that lies beneath another shows.

    `pieces` has the frames, as inexact as a finder's, and whether each is part of a stack. That is
    None if it may be called either way.
    """

    pixels: Pixels
    buried: Pixels
    band: Floats
    pieces: Sequence[tuple[Floats, bool | None]]


def _stage(dice: Dice, least_pixels: float, side: float) -> Stage:
    """Shows `side` pieces across. A photo is decoded at up to twice the least size."""
    view = random_view(dice, least_pixels * dice.log_uniform(0.85, 1.8))
    seen = project(view, clutter.circle(8) * side / 2)
    width, height = np.ptp(seen, axis=0).astype(int)
    return Stage(pose(*-seen.min(0)) @ view, width, height)


def _dropped_on(dice: Dice, place: Floats) -> Floats:
    heading, off, turn = dice.uniform(0, 360), dice.uniform(0.03, 0.14), dice.gauss(0, 2.5)
    if dice.chance(0.3):
        off, turn = dice.uniform(0.1, 0.58), dice.choice([dice.gauss(0, 6), dice.spread(180)])
    return np.asarray(place @ pose(degrees=heading) @ pose(off, 0, turn - heading))


def _inexact(dice: Dice, frame: Floats) -> Floats:
    x, y = dice.arrays.normal(0, dice.choice([0.01, 0.02, 0.035]), 2)
    error = pose(x, y, dice.gauss(0, 2.5), dice.uniform(0.94, 1.08))
    error[:2, :2] += dice.arrays.normal(0, 0.015, (2, 2))
    return np.asarray(frame @ error)


def _rims(stage: Stage, outline: Floats, below: Sequence[Floats], on: Sequence[Floats]) -> Pixels:
    """Where the pieces in the places `below` show beside those that lie `on` them."""
    mask = np.zeros_like(stage.cover)
    for places, value in ((below, 255), (on, 0)):
        for place in places:
            cv2.fillPoly(mask, [stage.fixed(place, outline)], (value,), shift=4)
    return np.where(stage.cover > 0, np.uint8(0), mask)


def _as_found(
    dice: Dice, stage: Stage, places: Sequence[Floats], spares: Sequence[Floats]
) -> Iterator[tuple[Floats, bool]]:
    for place in places:
        distances = [np.hypot(*(origin(spare) - origin(place))) for spare in spares]
        apart = min(distances, default=_CLEAR)
        shown = share_with(stage.cover, 0, project(stage.view @ place, clutter.circle(8) * 0.45))
        if (apart < _ON_TOP and shown > 0.7) or apart >= _CLEAR:
            on_top = apart < _FOUND_IN_PLACE and dice.chance(0.9)
            centre = origin(spares[distances.index(apart)] if on_top else place)
            frame = stage.view @ pose(*(centre - origin(place))) @ place
            yield _inexact(dice, frame), bool(apart < _ON_TOP)


def _photos(dice: Dice, stage: Stage, harshness: Sequence[float], *taken: Pixels) -> list[Pixels]:
    more = range(_EXPOSURES - len(taken))
    return [*taken, *(optics.photograph(dice, stage, dice.choice(harshness)).pixels for _ in more)]


def hex_tiles(dice: Dice) -> Iterator[Scene]:
    stage, (layout, edition) = _stage(dice, 48, 6.2), hex_data.random_game(dice)
    board = boards.Board(dict(zip(hexagon(2), layout.boards[0].cells.values(), strict=False)))
    press, gap = tiles.Press(dice, edition, 1.25 * stage.unit), dice.uniform(0.93, 1)
    clutter.spread_cloth(dice, stage)
    hex_scenes.print_board(dice, stage, board)
    laid = list(_loosely_laid(dice, board, gap))
    below = [place for _, place in dice.sample(laid, min(dice.choice([0, 4, 5, 6]), len(laid)))]
    on_top = [_dropped_on(dice, place) for place in below]
    # Seen at a slant, thick tiles show their cut sides, which are no rims of other tiles.
    side = pose(*dice.arrays.normal(0, dice.choice([0, 0.03]), 2))
    cardboard = dice.choice([dice.near((150, 140, 125), 25), dice.dark(), dice.pale()])
    for _, place in laid:
        stage.fill(side @ place, HEXAGON * gap, cardboard)
    for piece, place in laid:
        hex_scenes.lay_tile(dice, stage, press, piece, place @ pose(scale=gap))
    for place in on_top:
        stage.fill(side @ place, HEXAGON * gap, cardboard)
        hex_scenes.drop_stray(dice, stage, press, dice.choice(layout.spares), place)
    places = [place for _, place in laid]
    mess.for_finder(dice, np.array(list(map(origin, places))), hex_scenes.CM, 0.6).above(stage)
    empty = [pose(*cell.centre) for cell, piece in board.cells.items() if not piece]
    buried = _rims(stage, HEXAGON * gap, below, on_top)
    for pixels in _photos(dice, stage, [0.4, 0.7, 1]):
        found = _as_found(dice, stage, places + empty, on_top)
        yield Scene(pixels, buried, stacks.HEX_TILE, list(found))


def _loosely_laid(
    dice: Dice, board: boards.Board, gap: float
) -> Iterator[tuple[boards.Piece, Floats]]:
    """Tiles slide off their printed cells, together or outwards, with nothing beneath them."""
    slack, askew = (1.02 - gap) * dice.uniform(0.1, 0.4), dice.uniform(0.3, 3)
    sloppy = dice.choice([0, 0, 0.5, 1])
    together = dice.arrays.normal(0, 0.04 * sloppy, 2)
    for cell, piece in board.cells.items():
        outwards = 1 + dice.uniform(0, 0.07) * sloppy * (np.hypot(*cell.centre) > 1.5)
        x, y = np.multiply(cell.centre, outwards) + together + dice.arrays.normal(0, slack, 2)
        if piece:
            yield piece, pose(x, y, dice.gauss(0, askew))


def square_cards(dice: Dice) -> Iterator[Scene]:
    stage, deck = _stage(dice, 56, 6), iota_faces.random_deck(dice, "train")
    cards = iota_data.any_grid(dice, 4, dice.uniform(0.55, 0.95))
    below = dice.sample(cards, dice.choice([0, 3, 4, 5]))
    on_top = [replace(dice.choice(cards), place=_dropped_on(dice, card.place)) for card in below]
    places, spares = ([card.place for card in some] for some in (cards, on_top))
    props = mess.for_finder(dice, np.array(list(map(origin, places))), iota_scenes.CM, 0.62)
    harshness = [0.4, 0.7, 1]
    first = iota_scenes.render(dice, deck, cards + on_top, stage, dice.choice(harshness), props)
    buried = _rims(stage, deck.outline, [card.place for card in below], spares)
    for pixels in _photos(dice, stage, harshness, first):
        found = _as_found(dice, stage, places, spares)
        yield Scene(pixels, buried, stacks.SQUARE_PIECE, list(found))


def playing_cards(dice: Dice) -> Iterator[Scene]:
    stage, deck = _stage(dice, 68, 5.8), card_faces.random_deck(dice, "train")
    stage.needs_colour = True
    ways = dice.sample([*card_scenes.ARRANGEMENTS, "hand", "tight"], 2)
    ways += ["apart"] * dice.choice([0, 4, 20])  # a card with free edges teaches the most
    cards = card_scenes.lay_out(dice, deck, dice.choices(card_scenes.SUITS, k=7), ways, 1.9)
    for top in dice.sample(cards, min(dice.choice([0, 1, 2, 2, 3, 3]), len(cards))):
        at = next(n for n, card in enumerate(cards) if card is top) if dice.chance(0.5) else 0
        cards[at:at] = _slid_under(dice, top)
    centres = np.array([origin(card.place) for card in cards])
    props = mess.for_finder(dice, centres, card_scenes.CM, 0.8) if dice.chance(0.4) else NO_PROPS
    harshness = [0.3, 0.6, 0.9]
    scene = card_scenes.render(dice, deck, cards, stage, dice.choice(harshness), props)
    # Neither a thing on top nor the picture's edge makes a card a buried one.
    bare = card_scenes.without_props(deck, cards)
    shown = np.array([[1.0] * 4, *bare])
    is_buried = np.zeros(256, np.uint8)
    is_buried[: len(shown)] = np.select([shown.max(1) < _MISSED, shown.max(1) < _COUNTED], [255, 1])
    buried = is_buried[scene.owners]
    counted = [pair for pair in zip(cards, bare, strict=True) if max(pair[1]) > _COUNTED]
    shape = np.diag([1, deck.height, 1])
    in_view = [_is_in_view(stage, card.place) for card, _ in counted]
    for pixels in _photos(dice, stage, harshness, scene.pixels):
        frames = np.array([_from_corners(dice, stage, c.place @ shape, own) for c, own in counted])
        labels = zip(_stacked(buried, frames), in_view, strict=True)
        pieces = zip(frames, (label if whole else None for label, whole in labels), strict=True)
        yield Scene(pixels, buried, stacks.PLAYING_CARD, list(pieces))


def _stacked(buried: Pixels, frames: Floats) -> Iterator[bool | None]:
    strips = stacks.unrolled(buried, frames, stacks.PLAYING_CARD) * ~stacks.among_others(frames)
    for strip in strips:
        is_stacked = bool((strip[:-4] > 127).mean() > _SLIVER)
        yield is_stacked if is_stacked or not strip.any() else None


def _slid_under(dice: Dice, top: card_scenes.Laid) -> list[card_scenes.Laid]:
    """Cards whose edges show in steps, or in a neat stack, or one card askew."""
    if dice.chance(0.3):
        return card_scenes.stacked_under(dice, top)
    count, slack = (dice.randint(1, 4), dice.uniform(0.02, 0.05)) if dice.chance(0.6) else (1, 0.2)
    shifts = (pose(*map(dice.spread, (slack, slack, 50 * slack))) for _ in range(count))
    return [card_scenes.Laid(dice.choice(card_scenes.SUITS), top.place @ s) for s in shifts]


def _is_in_view(stage: Stage, place: Floats) -> bool:
    return share_with(stage.cover, 0, project(stage.view @ place, SQUARE * (1, 1.5))) >= 0.75


def _from_corners(dice: Dice, stage: Stage, place: Floats, shown: Sequence[float]) -> Floats:
    """The parallelogram that the finder fits to a card. Its hidden corners are rough guesses."""
    landmarks = SQUARE * (1 - 2 * INSET, 1 - 2 * INSET / 1.5)
    errors = np.where(np.array(shown) > _COUNTED, 0.012, dice.uniform(0.02, 0.06))[:, None]
    seen = project(stage.view @ place, landmarks + errors * dice.arrays.normal(0, 1, (4, 2)))
    affine = np.linalg.lstsq(np.column_stack([landmarks, np.ones(4)]), seen)[0]
    return np.vstack([affine.T, (0, 0, 1)])
