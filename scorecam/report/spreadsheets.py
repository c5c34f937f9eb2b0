"""CSV as Excel opens it: with a byte-order mark, and no text taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scorecam.pads.results import Pad, as_rows

_FORMULA = re.compile(r"'*\s*[-=+@]|[\t\r]")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> bytes:
    text = io.StringIO()
    cells = ([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows([header, *cells])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """What `as_csv` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def with_names(pad: Pad, *, labelled: bool) -> bytes:
    """A pad's numbers under its players' names. If `labelled`, the last round says it is a sum."""
    rows = as_rows(pad)
    lines = rows if pad.across else list(zip(*rows, strict=True))
    names, named = [], set[int | None]([None])
    for line in lines:
        player = next((cell.column for cell in line if cell and cell.column not in named), None)
        named.add(player)
        name = "" if player is None else pad.columns[player].name
        names.append(name * any(map(str.isalpha, name)))
    steps = [""] * (len(lines[0]) - 1) + ["Total" * labelled]
    header, labels = (steps, names) if pad.across else (names, steps)
    texts = ([cell.text if cell else "" for cell in row] for row in rows)
    return as_csv(["", *header], ([label, *row] for label, row in zip(labels, texts, strict=True)))
