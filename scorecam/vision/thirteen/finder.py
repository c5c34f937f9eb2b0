"""Finds the corners of playing cards, since overlapping cards hide their centres."""

from enum import IntEnum

MODEL = "thirteen-finder.onnx"
INSET = 0.14
"""A corner's landmark lies this many card widths inside both of its edges."""


class Kind(IntEnum):
    """What shows at a place."""

    TABLE = 0
    BLUE = 1
    YELLOW = 2
    GREEN = 3
    RED = 4
    PURPLE = 5
    FOREIGN = 6
    FACE_DOWN = 7
