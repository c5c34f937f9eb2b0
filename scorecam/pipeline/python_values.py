"""Writes Python values as the text that a person would type: rows as CSV, and corrections."""

import csv
import io
import itertools
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral, Number, Real
from typing import Any, SupportsFloat, TypeAlias, cast

from scorecam.core.results import RefusalError, UsageError
from scorecam.core.words import joined, say
from scorecam.pipeline.inputs import MOST_TEXT_BYTES, Input, Source, as_inputs, is_array, is_source

Value: TypeAlias = str | SupportsFloat | None
Rows: TypeAlias = Iterable[Sequence[Value]]
Fixes: TypeAlias = Iterable[str] | Mapping[Any, Value | Mapping[str, Value]]

LIKE_A_PATH = re.compile(r".*\.[a-z][a-z\d]{2,3}", re.IGNORECASE)
"""Ends in a suffix such as `.jpg`."""
_ROUNDING_ERROR = 1e-4
"""A float32 below 1000 is this close to the decimal number that it stands for."""


def corrections(fixes: Fixes) -> list[str]:
    """`{"B2": 568, "anna": {"A1": "928"}}` becomes `["B2=568", "anna:A1=928"]`."""
    if not isinstance(fixes, Mapping):
        return [fixes] if isinstance(fixes, str) else list(map(str, fixes))
    found = []
    for key, value in fixes.items():
        if isinstance(value, Mapping):
            found += [f"{key}:{fix}" for fix in corrections(value)]
            continue
        try:
            found.append(f"{key}={_typed(value)}")
        except (TypeError, ValueError) as error:
            raise UsageError(joined(": ", [f"fixes[{key!r}]", error])) from None
    return found


def sheets(source: "Source | Rows | Iterable[Source | Rows]") -> list[Input]:
    """An input for each sheet of a pad. A sheet is any source, or a list of rows."""
    if is_source(source) or not isinstance(source, Iterable):
        return as_inputs([cast(Source, source)])
    is_named = isinstance(source, Mapping)
    items: list[Any] = list(
        itertools.islice(
            source.values() if isinstance(source, Mapping) else source, MOST_TEXT_BYTES + 1
        )
    )
    if not is_named and _are_rows(items):
        items = [items]
    if any(isinstance(item, Real) for item in items):
        raise UsageError(say("a pad is a list of rows, such as [[12, 7], [30, 9]]"))
    return as_inputs(
        [_sheet(number, item) if _are_rows(item) else item for number, item in enumerate(items, 1)]
    )


def _are_rows(thing: object) -> bool:
    if not isinstance(thing, list | tuple) or not thing:
        return False
    return _is_row(thing[0]) and not all(map(_is_named_source, thing))


def _is_row(thing: Any) -> bool:
    if is_array(thing):
        return bool(thing.ndim == 1)
    is_sequence = isinstance(thing, Sequence) and not is_source(thing)
    return is_sequence and not (thing and _is_row(thing[0]))


def _is_named_source(thing: object) -> bool:
    """Tells `("anna", "pad.jpg")` from a row such as `("anna", "12")`."""
    if not isinstance(thing, tuple) or len(thing) != 2 or not is_source(source := thing[1]):
        return False
    if not isinstance(source, str):
        return True
    return "\n" in source or os.path.isfile(source) or bool(LIKE_A_PATH.fullmatch(source))  # noqa: PTH113


def _sheet(number: int, rows: Rows) -> Input:
    """The rows as a CSV file. Every cell is quoted, so that `"64,5"` stays one number."""
    label, file = f"input {number}", io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
    try:
        for line, row in enumerate(rows, 1):
            writer.writerow(_cells(line, row))
            if file.tell() > MOST_TEXT_BYTES:  # enough for the input to be refused as too large
                break
    except RefusalError as error:
        return Input("", label, loaded=error.problem)
    return Input(file.getvalue(), label)


def _cells(line: int, row: Sequence[Value]) -> Iterator[str]:
    """Raises `UsageError` for a wrong type, and `RefusalError` for a number that is no score."""
    where = say("row {number}", number=line)
    if not _is_row(row):
        message = say("a pad is a list of rows, such as [[12, 7], [30, 9]]")
        raise UsageError(joined(": ", [where, message]))
    try:
        yield from map(_typed, itertools.islice(row, MOST_TEXT_BYTES))
    except TypeError as error:
        raise UsageError(joined(": ", [where, error])) from None
    except ValueError as error:
        raise RefusalError("bad-pad", joined(": ", [where, error])) from None


def _typed(value: object) -> str:
    """None and NaN are an empty box. Raises `TypeError` and `ValueError`."""
    if value is None or isinstance(value, str):
        return " ".join((value or "").split())
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        kind = type(value).__name__
        raise TypeError(say("give a number, a string or None, not {name}", name=kind))
    if isinstance(value, Integral):
        return str(int(value))
    if math.isnan(number := float(cast(SupportsFloat, value))):
        return ""
    # With three decimals, 1.125 would be read as 1125.
    is_exact = math.isclose(number, round(number, 2), abs_tol=_ROUNDING_ERROR)
    if math.isinf(number) or not is_exact:
        raise ValueError(say("{number} is not a score with at most two decimals", number=number))
    return f"{number:z.2f}".rstrip("0").rstrip(".")
