"""The kinds of piece that the router is trained to tell apart."""

from enum import IntEnum


class Family(IntEnum):
    NONE = 0
    HEX = 1
    GRID = 2
    CARDS = 3

    @property
    def output(self) -> str:
        """The name by which a recogniser asks for it."""
        return self.name.lower()
