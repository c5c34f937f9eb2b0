"""Qwirkle's tiles, and how they look."""

import itertools
from typing import NamedTuple

from scorecam import Looks, say

COLOURS = {
    "R": say("red"),
    "O": say("orange"),
    "Y": say("yellow"),
    "G": say("green"),
    "B": say("blue"),
    "P": say("purple"),
    "W": say("white"),
}
"""A box has six of them: white takes the place of purple in some editions."""
SHAPES = {
    "c": say("circle"),
    "s": say("square"),
    "d": say("diamond"),
    "p": say("clover"),
    "x": say("four-pointed star"),
    "e": say("eight-pointed star"),
}
COPIES = 3


class QwirkleTile(NamedTuple):
    """Each attribute as it is written."""

    colour: str
    shape: str

    def __str__(self) -> str:
        return self.colour + self.shape


TILES = tuple(itertools.starmap(QwirkleTile, itertools.product(COLOURS, SHAPES)))

FACES = {str(t): {"colour": str(COLOURS[t.colour]), "shape": str(SHAPES[t.shape])} for t in TILES}

LOOKS = Looks(
    colours={
        "red": "#f2595c",
        "orange": "#f79a3e",
        "yellow": "#e8d020",
        "green": "#4fc26a",
        "blue": "#5aa9f0",
        "purple": "#b184f0",
        "white": "#d4d7dd",
    },
    shapes={
        "circle": "M-30 0a30 30 0 1 0 60 0a30 30 0 1 0-60 0",
        "square": "M-26-26h52v52h-52z",
        "diamond": "M0-36L36 0L0 36L-36 0z",
        "clover": "M-9-9a15 15 0 1 1 18 0a15 15 0 1 1 0 18a15 15 0 1 1-18 0a15 15 0 1 1 0-18z",
        "four-pointed star": "M0-13L30-30L13 0L30 30L0 13L-30 30L-13 0L-30-30z",
        "eight-pointed star": "M0-37L7-17L26-26L17-7L37 0L17 7L26 26L7 17"
        "L0 37L-7 17L-26 26L-17 7L-37 0L-17-7L-26-26L-7-17z",
    },
)
