"""What is known about one cell, and how the text form marks it."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from scorecam.core.results import Form, Piece, Problem
from scorecam.core.words import listed, say

P = TypeVar("P", bound=Hashable)

Flaw: TypeAlias = Literal["covered", "cut-off"]


@dataclass(frozen=True)
class Reading(Generic[P]):
    """What is known about the piece in one cell.

    `piece` is None if the cell is empty, or if it is unreadable, in which case it is also
    `doubtful`. `rivals` are the other pieces that it could be, with their probabilities, the most
    likely first. A doubtful cell without rivals could hold any piece that is not elsewhere.
    """

    piece: P | None = None
    doubtful: bool = False
    rivals: tuple[tuple[P, float], ...] = ()
    turned: bool = False
    flaw: Flaw | None = None

    @property
    def empty(self) -> bool:
        return self.piece is None and not self.doubtful

    @property
    def sure(self) -> P | None:
        return None if self.doubtful else self.piece

    @property
    def named(self) -> list[P]:
        own = [] if self.piece is None else [self.piece]
        return own + [piece for piece, _ in self.rivals]

    def written(self, spell: Callable[[P], str]) -> str:
        if self.piece is None:
            return "?" if self.doubtful else "."
        marks = "!" * self.turned + "?" * (self.doubtful and not self.rivals)
        return "|".join(map(spell, self.named)) + marks

    def shown(
        self,
        cell: str,
        position: tuple[float, float],
        form: Form,
        spell: Callable[[P], str],
        faces: Mapping[str, Mapping[str, str | int]],
    ) -> Piece:
        text = self.written(spell)
        read = text if self.piece is None else spell(self.piece)
        face = tuple(faces.get(read, {}).items())
        return Piece(
            cell, text, position, form=form, read=read, attributes=face, turned=self.turned
        )

    def confirmed_by(self, other: "Reading[P]") -> "Reading[P]":
        """Combines two readings. A clear one settles a doubt, and a conflict makes one."""
        turned = self.turned or other.turned
        for clear, second in ((self, other), (other, self)):
            open_to_it = second.doubtful and (second.piece is None or not second.rivals)
            if clear.sure is not None and (open_to_it or clear.sure in second.named):
                return replace(clear, turned=turned)
        if self == other or not other.named:
            return replace(self, doubtful=not (self.empty and other.empty))
        if not self.named:
            return replace(other, doubtful=True)
        return one_of([*self.named, *other.named], doubtful=True, turned=turned)


_FAULTS: dict[str, Callable[[Reading[Any]], bool]] = {
    "empty-cell": lambda reading: reading.empty,
    "turned-piece": lambda reading: reading.turned,
    "covered-piece": lambda reading: reading.flaw == "covered",
    "cut-off": lambda reading: reading.flaw == "cut-off",
}


def _fault(code: str, cells: str) -> str:
    return {
        "empty-cell": say("no tile in {cells}: the board is unfinished", cells=cells),
        "turned-piece": say("turned, but scored as if upright: {cells}", cells=cells),
        "covered-piece": say("something hides {cells}", cells=cells),
        "cut-off": say("the photo's edge cuts off {cells}", cells=cells),
    }[code]


def flaw_problems(readings: Mapping[str, Reading[P]]) -> Iterator[Problem]:
    """A problem for the empty cells, and one each for the turned, covered and cut-off ones."""
    for code, applies in _FAULTS.items():
        if cells := tuple(cell for cell, reading in readings.items() if applies(reading)):
            yield Problem(code, _fault(code, listed(cells)), cells)


def one_of(pieces: list[P], *, doubtful: bool = False, turned: bool = False) -> Reading[P]:
    """A reading of the first piece, with the others as equally probable rivals."""
    first, *others = dict.fromkeys(pieces)
    rivals = tuple((piece, 1 / (len(others) + 1)) for piece in others)
    return Reading(first, doubtful or bool(others), rivals, turned)


def parse_reading(token: str, parse_piece: Callable[[str], P]) -> Reading[P]:
    """The inverse of `Reading.written`. `parse_piece` raises `ValueError`."""
    if re.fullmatch(r"\.+|\?+", token):
        return Reading(doubtful="?" in token)
    pieces = [parse_piece(part.rstrip("!?")) for part in token.split("|")]
    return one_of(pieces, doubtful="?" in token, turned="!" in token)
