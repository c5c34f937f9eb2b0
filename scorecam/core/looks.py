"""How a game's pieces are drawn, and what the page and the reports call things in it.

Both are plain data, and both are optional. A game that declares neither has each piece drawn as
its text on a plain face.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scorecam.core.words import say


@dataclass(frozen=True, kw_only=True)
class Looks:
    """How to draw a piece from its attributes in `Game.faces`. Set it as `Game.looks`.

    With these, the card `"R3": {"suit": "red", "sign": "star", "pips": 3}` is a red diamond with a
    3 on it:

        looks = Looks(
            colours={"red": "#f2595c", "blue": "#5aa9f0"},
            shapes={"star": "M0-38L30 0L0 38L-30 0z"},
            label="pips",
        )

    - `colours` has a colour, as `#rrggbb`, for an attribute's value or for the cell of a counted
      piece. The page draws in it on dark grey, so avoid a very dark one.
    - `shapes` has an SVG path for an attribute's value. A piece spans -50 to 50, and y points down.
    - `label` is the attribute that is written in the middle. Without that or a shape, the
      piece's text is.
    - `stripes` are the attributes that a hexagon shows as a vertical, a rising and a falling band.
    - `symbols` has a character for an attribute's value, such as "☀". It stands at the bottom.
    - `rings` has a colour for an `Item.kind`, in which reports ring that item's cells. An item of
      the kind `line` needs none: it is drawn as a line through its cells.

    The page draws all of a piece. The terminal and the reports write its text on its colour.
    """

    colours: Mapping[str | int, str] = field(default_factory=dict)
    shapes: Mapping[str | int, str] = field(default_factory=dict)
    label: str | None = None
    stripes: tuple[str, str, str] | tuple[()] = ()
    symbols: Mapping[str | int, str] = field(default_factory=dict)
    rings: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for colour in (*self.colours.values(), *self.rings.values()):
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                raise ValueError(f"a colour is written as #rrggbb, not {colour!r}")

    def colour(self, values: Iterable[str | int | None]) -> str | None:
        """The colour of the first of these values that has one."""
        return next((self.colours[v] for v in values if v is not None and v in self.colours), None)


@dataclass(frozen=True, kw_only=True)
class Wording:
    """The game's own words on the page and in reports. Set it as `Game.wording`.

    For example, `Wording(items={"pair": "two dice alike"}, count="Pips")`.

    - `items` has, for an `Item.kind`, the rule that gives its points. Reports show it by the item.
    - `misses` is the heading above `Sheet.misses`.
    - `count` names the field in which a counted piece is corrected.
    - `start` is what lies on the table before the first turn, in a game of turns.
    - `further_photo` says what a player's second photo may show, and `other_board` that it shows
      something else.
    - `nobodys` adds a button for the pieces that no player has: see `Game.nobody`.
    - `blank`, such as "Took nothing", adds a button that hands in `Game.blank` as it is.
      `next_blank`, such as "Next player took nothing", adds one that does so for a new player.
    """

    items: Mapping[str, str] = field(default_factory=dict)
    misses: str = say("Missed by one piece")
    count: str = say("Number")
    start: str = say("Starting position")
    further_photo: str = say("The same board once more.")
    other_board: str = say("This photo does not show the same board.")
    nobodys: str | None = None
    blank: str | None = None
    next_blank: str | None = None
