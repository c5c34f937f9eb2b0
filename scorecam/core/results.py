"""The results and errors of the library. The fields are those of `scorecam score --json`."""

import dataclasses
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    from PIL.Image import Image

FORMAT = 1

BLANK_PAGE = "blank-page"
_MOST_IN_A_REPR, _LONGEST_IN_A_REPR = 4, 40
"""How many items of a tuple, and characters of a string, keep a `repr` to a line or two."""
_NOTHING_READ = "# Nothing was read here. Type the state, or the line `ruling: absent`.\n"

Form: TypeAlias = Literal["tile", "card", "count"]
"""How a piece is drawn: as a hexagon or a square at its `position`, or as a count of cards."""


def private(default: Any) -> Any:
    """Declares a field that only reports and the page use. JSON, `==` and `repr` ignore it."""
    return field(default=default, compare=False, repr=False)


def sparse(default: Any) -> Any:
    """Declares a field that is left out of the JSON while it has its default value."""
    return field(default=default, metadata={"sparse": True})


def as_json(value: Any) -> Any:
    """A result, or any part of one, as the dicts and lists that `json.dumps` takes."""
    if isinstance(value, tuple):
        return list(map(as_json, value))
    if not dataclasses.is_dataclass(value):
        return value
    own = ((f, getattr(value, f.name)) for f in dataclasses.fields(value) if f.compare)
    return {f.name: as_json(part) for f, part in own if not f.metadata or part != f.default}


def _abridged(value: Any) -> str:
    """A field's value in a `repr`. A part of a result is cut down to what tells it apart."""
    if isinstance(value, tuple):
        more = [f"... {len(value)} in all"] if len(value) > _MOST_IN_A_REPR else []
        return f"[{', '.join([*map(_abridged, value[:_MOST_IN_A_REPR]), *more])}]"
    if isinstance(value, str):
        return repr(f"{value:.{_LONGEST_IN_A_REPR}}" + "..." * (len(value) > _LONGEST_IN_A_REPR))
    if not dataclasses.is_dataclass(value):
        return repr(value)
    first = _abridged(getattr(value, dataclasses.fields(value)[0].name))
    total = f": {value.total}" if hasattr(value, "total") else ""
    status = getattr(value, "status", Status.OK)
    causes = [problem.code for problem in getattr(value, "problems", ())[:1]]
    return first + total + ("" if status is Status.OK else f" ({': '.join([status, *causes])})")


def short_repr(*names: str) -> Callable[[Any], str]:
    """A `__repr__` of only these fields. It cuts long values, and leaves out empty tuples."""

    def __repr__(self: Any) -> str:  # noqa: N807
        values = ((name, getattr(self, name)) for name in names)
        shown = (f"{name}={_abridged(value)}" for name, value in values if value != ())
        return f"{type(self).__name__}({', '.join(shown)})"

    return __repr__


class Artist(Protocol):
    """Draws a result. The library passes one in, since this module cannot import the reports."""

    def overlay(self, result: "Drawable") -> "Image": ...

    def html(self, result: "Drawable") -> str: ...


class Drawable:
    """A result that can show itself. Its artist is no field, so comparing and JSON ignore it."""

    __slots__ = ("_artist",)
    _artist: Artist

    def overlay(self) -> "Image":
        """The result drawn on its photo, or on a diagram, with the breakdown beside it.

        Raises:
            ScorecamError: If nothing was read that could be drawn, or a photo's file has changed.
        """
        if not hasattr(self, "_artist"):
            raise ScorecamError(
                "only what `read`, `score`, `hint` or `pad` returned has an overlay"
            )
        return self._artist.overlay(self)

    def _repr_html_(self) -> str | None:
        """Jupyter calls this. For None it shows the `repr`."""
        return self._artist.html(self) if hasattr(self, "_artist") else None

    def draw_with(self, artist: Artist) -> None:
        object.__setattr__(self, "_artist", artist)

    def __setstate__(self, state: Any) -> None:
        """`pickle` and `copy` would set the artist with `setattr`, which a frozen class forbids."""
        fields, slots = state if isinstance(state, tuple) else (state, {})
        for name, value in (fields | slots).items():
            object.__setattr__(self, name, value)


class Status(StrEnum):
    """How far a result can be trusted, from best to worst.

    `ok` needs nothing more. With `check`, a person should look at the doubts and problems.
    `refused` means that an input could not be scored.
    """

    OK = "ok"
    CHECK = "check"
    REFUSED = "refused"

    @property
    def exit_status(self) -> int:
        return {"ok": 0, "check": 3, "refused": 1}[self.value]

    @classmethod
    def worst(cls, statuses: Iterable["Status"]) -> "Status":
        return max(statuses, key=list(cls).index, default=cls.OK)


@dataclass(frozen=True)
class Item:
    """One row of a breakdown, such as a scoring line. An entry's items add up to its total.

    `number` is the number on a line's stripes, or a bonus tile's full value. `working` lists the
    steps of the calculation.
    """

    kind: str
    label: str
    points: int
    cells: tuple[str, ...] = ()
    number: int | None = private(None)
    working: tuple[str, ...] = sparse(())


@dataclass(frozen=True)
class Miss:
    """A line that would have scored `points`, if the piece in the cell `broken_by` had matched."""

    label: str
    points: int
    cells: tuple[str, ...]
    broken_by: str
    number: int | None = private(None)


@dataclass(frozen=True)
class Alternative:
    """Another piece that a doubtful cell may hold, and the total if it does."""

    piece: str
    probability: float
    total: float | None


@dataclass(frozen=True)
class Doubt:
    """A cell that a person should look at. `read` is `?` where nothing could be made out."""

    cell: str
    read: str
    alternatives: tuple[Alternative, ...]

    __repr__ = short_repr("cell", "read", "alternatives")


@dataclass(frozen=True)
class Answer:
    """One possible answer to a question: some corrections, or an option's name and value."""

    label: str
    fixes: tuple[str, ...] = ()
    option: tuple[str, str] | None = None


@dataclass(frozen=True)
class Problem:
    """A broken rule, something missing, or the reason for a refusal.

    `code` is for programs, and is stable. `message` is for people, and its wording may change.
    """

    code: str
    message: str
    cells: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = private(())


@dataclass(frozen=True)
class Piece:
    """The piece in one cell, in the text form, and where it lies.

    `position` is (x, y) on a diagram of the board, in piece heights. For a piece in a photo,
    `outline` has its corners as (x, y) in pixels of the entry's `sources[source]`, after any EXIF
    rotation. `read` is the likeliest piece without the marks of a doubt, and `attributes` are its
    properties, such as its colour.
    """

    cell: str
    piece: str
    position: tuple[float, float]
    corrected: bool = False
    source: int | None = None
    outline: tuple[tuple[float, float], ...] = ()
    form: Form = private("card")
    read: str = private("")
    attributes: tuple[tuple[str, str | int], ...] = private(())
    turned: bool = private(False)

    __repr__ = short_repr("cell", "piece")


@dataclass(frozen=True)
class Mark:
    """A card in a photo that is counted and not placed, as in 13. `outline` is as in `Piece`.

    `cell` is the colour that it is counted under, or None if it was left out.
    """

    label: str
    outline: tuple[tuple[float, float], ...]
    cell: str | None = None
    doubtful: bool = False
    source: int = 0

    __repr__ = short_repr("label", "cell", "doubtful")


@dataclass(frozen=True)
class Claim:
    """A score that somebody claimed, compared with the total. `gap` is the claim minus the total.

    `holds` and `gap` are None if there is no total. `holds` is also None if the claim could be
    right, depending on the doubts. Each explanation is a set of counting mistakes that gives
    exactly this gap, and the likeliest comes first.
    """

    claimed: int
    holds: bool | None = None
    gap: int | None = None
    explanations: tuple[tuple[str, ...], ...] = ()

    __repr__ = short_repr("claimed", "holds", "gap")


@dataclass(frozen=True, kw_only=True)
class Move:
    """A possible move. `state` is the table or board after it, and `played` the cells it fills.

    `total` is the score in a game of turns, and the expected final score in Take it Easy.
    """

    label: str
    total: float
    state: str
    played: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    notes: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = private(())

    __repr__ = short_repr("label", "total", "played")


@dataclass(frozen=True)
class Swap:
    """What exchanging the tiles of two cells would have gained."""

    cells: tuple[str, str]
    gain: int


@dataclass(frozen=True)
class Placement:
    """A called tile that was put in `cell`. In `better`, it promised `cost` points more."""

    piece: str
    cell: str
    better: str
    cost: float


@dataclass(frozen=True, kw_only=True)
class Best(Move):
    """The best board or turn that was found for an entry's pieces.

    No arrangement can score more than `bound`, and `proved` says that none beats this one. `share`
    is the entry's total divided by this total. `provisional` says that a doubt could change the
    answer.
    """

    total: int
    proved: bool
    bound: int
    share: float | None = None
    provisional: bool = False
    swap: Swap | None = None
    replay: tuple[Placement, ...] = ()

    __repr__ = short_repr("total", "proved", "bound", "provisional")


@dataclass(frozen=True)
class Entry(Drawable):
    """The result of one player's board or hand, or of one turn. Without a score, `total` is None.

    `sources` names the inputs. `pages` has the page number of each, from 1, or None for a file of
    one page. `range` is the lowest and highest total that the doubts allow. `ends_game` is true for
    the turn that ended a game of turns, by the rules or because a person said so.
    """

    name: str
    sources: tuple[str, ...]
    status: Status
    total: int | None = None
    range: tuple[int, int] | None = None
    rank: int | None = None
    state: str | None = None
    items: tuple[Item, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    problems: tuple[Problem, ...] = ()
    misses: tuple[Miss, ...] = ()
    notes: tuple[str, ...] = ()
    ruling: str | None = None
    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    played: tuple[str, ...] = ()
    claim: Claim | None = None
    pages: tuple[int | None, ...] = ()
    best: Best | None = None
    ends_game: bool = sparse(False)
    game: str | None = private(None)

    __repr__ = short_repr("name", "status", "total", "doubts", "problems")


@dataclass(frozen=True)
class Standing:
    """A player's total and rank in a round. In a game of turns, their scored turns are added.

    `share` is their fraction of the best possible total, and `claim` checks the sum they claimed.
    """

    name: str
    status: Status
    total: int | None = None
    rank: int | None = None
    share: float | None = sparse(None)
    claim: Claim | None = sparse(None)

    __repr__ = short_repr("name", "status", "total", "rank")


@dataclass(frozen=True)
class Result(Drawable):
    """The result of one round at one table. Its status is the worst of its entries' statuses."""

    format: int
    game: str | None
    rules: tuple[str, ...]
    status: Status
    entries: tuple[Entry, ...]
    standings: tuple[Standing, ...] = ()

    __repr__ = short_repr("game", "status", "entries")

    @property
    def state(self) -> str:
        """The states of all entries, as one file in the text form.

        A refused entry is written as its name alone, so that it is not lost. If the only refusals
        are blank pages, they are left out.
        """
        states = [entry.state for entry in self.entries if entry.state]
        refusals = {p.code for entry in self.entries if not entry.state for p in entry.problems}
        if states and refusals - {BLANK_PAGE}:
            names = (" ".join(entry.name.split()) for entry in self.entries)
            pairs = zip(self.entries, names, strict=True)
            states = [entry.state or f"name: {name}\n{_NOTHING_READ}" for entry, name in pairs]
        return "---\n".join(states)

    def to_json(self) -> str:
        return json.dumps(as_json(self))


@dataclass(frozen=True)
class Hint(Drawable):
    """The best `moves` for the pieces in `hand`, best first. `entry` is the table as it was read.

    If the status is `check`, the entry's doubts and problems could make the moves wrong.
    """

    format: int
    game: str | None
    rules: tuple[str, ...]
    status: Status
    entry: Entry
    hand: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    notes: tuple[str, ...] = ()

    __repr__ = short_repr("game", "status", "entry", "hand", "moves")

    def to_json(self) -> str:
        return json.dumps(as_json(self))


class ScorecamError(Exception):
    """An error whose message tells the user the cause, and what to do."""

    exit_status = 1


class UsageError(ScorecamError, ValueError):
    """A wrong call, such as an unknown game or rule, or a correction that fits no cell."""

    exit_status = 2


class RefusalError(ScorecamError):
    """An input that cannot be scored. `read` and `score` turn it into a refused entry."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(code, message)
