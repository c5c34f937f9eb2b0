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

    The page draws all of it. The terminal and the reports use the colours and the stripes.
    """

    colours: Mapping[str | int, str] = field(default_factory=dict)
    """A colour, as `#rrggbb`, for an attribute's value or for the cell of a counted piece.

    Choose ones that show on both white and dark grey.
    """
    shapes: Mapping[str | int, str] = field(default_factory=dict)
    """An SVG path for an attribute's value. The piece spans -50 to 50, and y points down."""
    label: str | None = None
    """The attribute that is written in the middle. Without one, the piece's text is."""
    stripes: tuple[str, str, str] | tuple[()] = ()
    """For hexagons: the attributes that are drawn as a vertical, a rising and a falling stripe."""
    symbols: Mapping[str | int, str] = field(default_factory=dict)
    """A character for an attribute's value, such as `{"sun": "☀"}`. It stands at the bottom."""
    rings: Mapping[str, str] = field(default_factory=dict)
    """A colour for an `Item.kind`, in which reports ring its cells. A later ring covers an earlier.

    An item of the kind `line` needs none: it is drawn as a line through its cells.
    """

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
    """

    items: Mapping[str, str] = field(default_factory=dict)
    """For an `Item.kind`, the rule that gives its points. A report shows it under the item."""
    misses: str = say("Missed by one piece")
    """The heading above `Sheet.misses`."""
    count: str = say("Number")
    """The name of the field in which a counted piece is corrected."""
    start: str = say("Starting position")
    """In a game of turns, what lies on the table before the first turn."""
    further_photo: str = say("The same board once more.")
    """What a player's second photo may show."""
    other_board: str = say("This photo does not show the same board.")
    """What the page says of a second photo that does not belong with the first."""
    blank: str | None = None
    """The label of a button that hands in `Game.blank` as it is, such as "Took nothing"."""
    next_blank: str | None = None
    """The same button where it adds a player, such as "Next player took nothing"."""
