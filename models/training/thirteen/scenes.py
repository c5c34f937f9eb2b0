"""A player's collected cards on a table: apart, touching, in rows, in fans and in loose heaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from models.training.render import clutter, optics, printing, tables
from models.training.render.chance import Dice
from models.training.render.stage import Stage, share_with
from models.training.render.things import NO_PROPS, Props
from models.training.thirteen.faces import Deck, face
from scorecam.vision.cards.finder import INSET, Kind
from scorecam.vision.geometry import Floats, Pixels, origin, pose, project

SUITS = (Kind.BLUE, Kind.YELLOW, Kind.GREEN, Kind.RED)
ARRANGEMENTS = ("apart", "apart", "apart", "block", "row", "row", "column", "fan", "heap", "heap")
TIGHT = ("hand", "hand", "tight", "stack")
COVERED = 255
CM = 0.175
"""A centimetre, in card widths."""


@dataclass(frozen=True)
class Laid:
    kind: Kind
    place: Floats


@dataclass(frozen=True)
class Scene:
    """`owners` holds, for each pixel, 1 + the index of the card that shows there.

    The table is 0, and whatever lies on top is `COVERED`.
    """

    pixels: Pixels
    owners: Pixels


def _group(dice: Dice, arrangement: str, height: float) -> list[Floats]:
    """From the bottom card to the top one."""
    count, sloppy = dice.randint(2, 7), dice.uniform(0, 1)
    step, side = dice.uniform(0.26, 0.9), dice.choice([1, 1, -1])
    match arrangement:
        case "block":
            gap = dice.uniform(0.98, 1.35)
            places = [pose(gap * (n % 4), gap * height * (n // 4)) for n in range(count + 1)]
        case "row":
            places = [pose(side * step * n) for n in range(count)]
        case "column":
            places = [pose(0, (step + 0.06) * n) for n in range(count)]
        case "fan":
            pivot = dice.uniform(0.5, 2)
            turn = side * np.degrees(dice.uniform(0.27, 0.55) / (pivot + height / 2))
            places = [pose(0, pivot, turn * n) @ pose(0, -pivot) for n in range(count)]
        case "heap":
            places = [pose()]
            for _ in range(dice.randint(1, 3)):
                shift = pose(side * dice.uniform(0.2, 0.8), dice.spread(0.4), dice.spread(28))
                places.append(places[-1] @ shift)
        case "hand":  # a fan as people hold it
            pivot, count = dice.uniform(0.4, 1.3), dice.randint(4, 12)
            turn = side * np.degrees(dice.uniform(0.23, 0.36) / (pivot + height / 2))
            return [
                pose(0, pivot, turn * n + dice.spread(1)) @ pose(0, -pivot) for n in range(count)
            ]
        case "tight":
            step, sloppy = dice.uniform(0.22, 0.34), sloppy / 3
            places = [pose(*np.roll((side * step * n, 0), count % 2)) for n in range(count)]
        case "stack":  # of the cards below, only edges show
            slide, askew = dice.uniform(0.03, 0.11), dice.uniform(0, 4)
            way = pose(degrees=dice.choice([0, 90, 270, dice.uniform(0, 360)]))
            steps = (
                origin(way @ pose(slide * n, dice.spread(0.02))) for n in range(count // 2 + 1)
            )
            return [pose(x, y, dice.spread(askew)) for x, y in steps]
        case _:
            places = [pose()]
    jitter = 0.04 * sloppy
    return [
        p @ pose(dice.spread(jitter), dice.spread(3 * jitter), dice.spread(7 * sloppy))
        for p in places
    ]


def lay_out(
    dice: Dice, deck: Deck, kinds: Sequence[Kind], arrangements: Sequence[str], reach: float
) -> list[Laid]:
    """As many of the cards as find room within `reach` of the origin."""
    places: list[Floats] = []
    room, turn = dice.uniform(1.25, 1.9), dice.choice([8, 180, 180])
    for _ in range(150):
        where = pose(dice.spread(reach), dice.spread(reach), dice.spread(turn))
        group = [where @ place for place in _group(dice, dice.choice(arrangements), deck.height)]
        group = group[: len(kinds) - len(places)]
        if not group:
            break
        taken = np.array([origin(place) for place in places]).reshape(-1, 2)
        if all((np.hypot(*(taken - origin(place)).T) > room).all() for place in group):
            places += group
    return [
        Laid(k, p @ pose(degrees=dice.choice([0, 180])))
        for k, p in zip(kinds, places, strict=False)
    ]


def gaps(deck: Deck, cards: Sequence[Laid], others: Sequence[Laid]) -> Floats:
    """Between the edges of each of the cards and each of the others."""
    corners = clutter.box(1, deck.height)
    rim = np.vstack([np.linspace(corners[n - 1], corners[n], 3, endpoint=False) for n in range(4)])
    mine, theirs = (np.array([project(c.place, rim) @ (1, 1j) for c in s]) for s in (cards, others))
    return np.asarray(np.abs(mine[:, None, :, None] - theirs[None, :, None, :]).min((2, 3)))


def stacked_under(dice: Dice, top: Laid) -> list[Laid]:
    """A few more cards, which show only their edges."""
    *below, last = _group(dice, "stack", 1.5)
    return [Laid(dice.choice(SUITS), top.place @ np.linalg.inv(last) @ place) for place in below]


def neighbours(dice: Dice, deck: Deck, cards: Sequence[Laid]) -> list[Laid]:
    """Another player's row of cards, some way off."""
    kinds, gap = dice.choices(SUITS, k=dice.randint(1, 4)), dice.uniform(1.5, 3)
    place = dice.choice(cards).place @ pose(degrees=dice.uniform(0, 360))
    while True:
        place = place @ pose(0, 0.2)
        row = [Laid(k, place @ pose(1.15 * n, 0, dice.spread(8))) for n, k in enumerate(kinds)]
        if gaps(deck, row, cards).min() > gap:
            return row


def render(
    dice: Dice,
    deck: Deck,
    cards: Sequence[Laid],
    stage: Stage,
    harshness: float,
    props: Props = NO_PROPS,
) -> Scene:
    tables.set_table(dice, stage, 0.55 * max(stage.width, stage.height) / stage.unit)
    props.beneath(stage)
    owners = np.zeros((stage.height, stage.width), np.uint8)

    @cache
    def sprite(kind: Kind, _variant: int) -> Pixels:
        return face(dice, deck, kind, min(max(stage.unit, 32), 240))

    for number, card in enumerate(cards, 1):
        if stage.in_front(card.place, deck.outline):
            printing.deal(
                dice, stage, card.place, deck.outline, sprite(card.kind, dice.randrange(3))
            )
            shape = project(stage.view @ card.place, deck.outline).round().astype(np.int32)
            cv2.fillPoly(owners, [shape], (number,))
    props.above(stage)
    owners[stage.cover > 0] = COVERED
    return Scene(optics.photograph(dice, stage, harshness).pixels, owners)


def corner_frames(deck: Deck, stage: Stage, card: Laid) -> list[Floats]:
    """From each corner's landmark, x runs along the short side and y along the long one.

    One unit of each reaches the landmark at that side's other end.
    """
    return [
        stage.view @ card.place @ np.array([[-2 * x, 0, x], [0, -2 * y, y], [0, 0, 1]])
        for x, y in clutter.box(1 - 2 * INSET, deck.height - 2 * INSET)
    ]


def visibility(scene: Scene, number: int, frame: Floats) -> float:
    """How much of the corner at the frame's origin shows. `number` is the card's in `owners`."""
    probes = np.vstack([clutter.circle(8) * (0.13, 0.08), clutter.circle(4) * (0.05, 0.03)])
    return share_with(scene.owners, number, project(frame, probes))


def without_props(deck: Deck, cards: Sequence[Laid]) -> list[list[float]]:
    """The `visibility` of each card's corners, if nothing but other cards hid them."""
    stage = Stage(pose(400, 400, scale=40), 800, 800)
    for number, card in enumerate(cards, 1):
        shape = project(stage.view @ card.place, deck.outline).round().astype(np.int32)
        cv2.fillPoly(stage.cover, [shape], (number,))
    scene = Scene(stage.pixels, owners=stage.cover)
    return [
        [visibility(scene, number, frame) for frame in corner_frames(deck, stage, card)]
        for number, card in enumerate(cards, 1)
    ]
