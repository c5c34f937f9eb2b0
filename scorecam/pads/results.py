"""What scorecam makes of a pad. The fields are those of `scorecam pad --json`."""

import csv
import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, cast

from scorecam.results import Alternative, Doubt, Problem, Status, as_json
from scorecam.words import say

Outline: TypeAlias = tuple[tuple[float, float], ...]
"""Corners in the photo's pixels, after any EXIF rotation, clockwise from the text's top left."""

Role: TypeAlias = Literal["score", "subtotal", "running", "total", "other"]


@dataclass(frozen=True)
class PadCell:
    """A number on the pad. `at` is its row and column as it lies, from 0.

    `text` is as in the CSV, and `value` the likeliest number: 0 for a stroke, and None for `?`.
    `column` is its player's index in `Pad.columns`.
    """

    cell: str
    at: tuple[int, int]
    text: str
    value: int | None
    role: Role
    column: int | None
    corrected: bool = False
    outline: Outline = ()


@dataclass(frozen=True)
class PadColumn:
    """One player. `total` is the sum of their `scores`, and `written` the sum on the paper.

    `holds` says whether all their sums are right. It is None without any, or while a doubt
    leaves that open. `heading` is where their name is written.
    """

    name: str
    status: Status
    total: int | None
    written: int | None
    holds: bool | None
    rank: int | None
    scores: tuple[int | None, ...]
    heading: Outline = ()


@dataclass(frozen=True)
class Pad:
    """With `across`, each player has a row on the paper, and `columns` go from top to bottom."""

    format: int
    source: str
    game: str | None
    status: Status
    across: bool = False
    columns: tuple[PadColumn, ...] = ()
    cells: tuple[PadCell, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()

    def to_json(self) -> str:
        return json.dumps(as_json(self))

    def to_csv(self) -> str:
        """The numbers as they lie, without names. `scorecam.pad` reads it back."""
        text = io.StringIO()
        rows = ([cell.text if cell else "" for cell in row] for row in as_rows(self))
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()


def as_rows(pad: Pad) -> list[list[PadCell | None]]:
    cells = {cell.at: cell for cell in pad.cells}
    height, width = (1 + max((at[axis] for at in cells), default=-1) for axis in (0, 1))
    return [[cells.get((row, column)) for column in range(width)] for row in range(height)]


def called(name: str) -> str:
    """A column's bare number would pass for a score."""
    return say("player {number}", number=name) if name.isdigit() else name


def flagged(pad: Pad) -> set[str]:
    """The cells that a person should look at."""
    return {d.cell for d in pad.doubts} | {cell for p in pad.problems for cell in p.cells}


def pad_of_json(values: Mapping[str, Any]) -> Pad:
    """The inverse of `as_json`."""

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    def made(kind: Callable[..., Any], own: Mapping[str, Any]) -> Any:
        fields = {
            key: tuple(made(_PARTS[key], part) for part in value)
            if key in _PARTS and (key, kind) != ("cells", Problem)
            else frozen(value)
            for key, value in own.items()
        }
        return kind(**fields | ({"status": Status(own["status"])} if "status" in own else {}))

    return cast(Pad, made(Pad, values))


_PARTS = {
    "columns": PadColumn,
    "cells": PadCell,
    "doubts": Doubt,
    "alternatives": Alternative,
    "problems": Problem,
}
