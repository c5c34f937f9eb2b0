"""Reads a form's TOML file. A mistake is refused with its line and its cause."""

import contextlib
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import Any, TypeVar, cast, get_args

from scorecam.core.results import UsageError
from scorecam.core.words import is_a_name, joined, listed, name_key, not_allowed, quoted, say
from scorecam.forms.form import (
    Bids,
    Condition,
    Empty,
    End,
    Form,
    FormRow,
    Rounds,
    RowKind,
    Values,
    Wins,
)

T = TypeVar("T")

FORMAT = 1
MOST_LINES, MOST_ROWS, MOST_VALUES = 400, 100, 10_000

_SPAN = re.compile(r"(-?\d{1,6})(?: to (-?\d{1,6})(?: by ([1-9]\d{0,5}))?)?")
_NUMBERED = re.compile(r"(.*?)(\d{1,3}) to (\d{1,3})")
_KINDS: dict[type, str] = {
    str: say("text in quotes"),
    int: say("a whole number"),
    bool: say("true or false"),
    list: say("a list"),
    dict: say("a table"),
}


class _MistakeError(Exception):
    """A mistake in the file. `path` has the TOML keys that lead to it."""

    def __init__(self, path: Sequence[str], cause: str) -> None:
        self.path, self.cause = path, cause


class _TomlTable:
    """A TOML table that knows its own key `path`, and allows only the `known` keys."""

    def __init__(self, values: dict[str, Any], path: Sequence[str], known: Sequence[str]) -> None:
        self.values, self.path = values, path
        for key in (key for key in values if known and key not in known):
            cause = say(
                "{key} is not known here; use {known}", key=quoted(key), known=listed(known, "or")
            )
            raise self.mistake(key, cause)

    def mistake(self, key: str, cause: str) -> _MistakeError:
        return _MistakeError([*self.path, key], cause)

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of a key, which must be of this type. Without a default, it is required."""
        if (value := self.values.get(key, default)) is None:
            cause = say("{key} is missing", key=quoted(key))
            at_the_top = say(
                "{cause}; it belongs above the first line with [brackets]", cause=cause
            )
            raise _MistakeError(self.path, cause if self.path else at_the_top)
        if type(value) is not kind:
            raise self.mistake(key, not_allowed(key, _KINDS[kind], value))
        return value

    def table(self, key: str, *known: str) -> "_TomlTable":
        return _TomlTable(self.get(key, dict, {}), [*self.path, key], known)

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        if (value := self.get(key, str, default)) not in choices:
            raise self.mistake(key, not_allowed(key, listed(map(repr, choices), "or"), value))
        return value

    def texts(self, key: str) -> list[str]:
        """A list of strings. A single string may be written without the brackets."""
        given = self.values.get(key, [])
        texts = given if isinstance(given, list) else [given]
        if not all(isinstance(text, str) for text in texts):
            raise self.mistake(key, not_allowed(key, _KINDS[str], given))
        return texts

    def numbers(self, key: str) -> Values:
        """Parses allowed values, such as `0, 5 to 30`, `0 to 10 by 2` or `any`."""
        if (text := " ".join(self.get(key, str, "any").split())) == "any":
            return Values()
        spans = []
        for match in (_SPAN.fullmatch(part.strip()) for part in text.split(",")):
            if not match or int(match[2] or match[1]) < int(match[1]):
                examples = say(
                    'values such as "0, 5 to 30", "0 to 10 by 2" or "any", the lower number first'
                )
                raise self.mistake(key, not_allowed(key, examples, text))
            spans.append(range(int(match[1]), int(match[2] or match[1]) + 1, int(match[3] or 1)))
        if len(values := Values(tuple(spans))) > MOST_VALUES:
            raise self.mistake(
                key, say('that is over {most} values; write "any"', most=MOST_VALUES)
            )
        return values


def texts() -> dict[str, str]:
    """The TOML text of each form that comes with scorecam, by the form's name."""
    found = sorted(resources.files("scorecam.forms").iterdir(), key=lambda file: file.name)
    return {
        f.name.removesuffix(".toml"): f.read_text("utf-8")
        for f in found
        if f.name.endswith(".toml")
    }


@cache
def shipped() -> dict[str, Form]:
    return {name: parse(text, name, name) for name, text in texts().items()}


def parse(text: str, name: str, file: str) -> Form:
    """Parses a form. Raises `UsageError`, which names the `file` and the line."""
    lines = text.splitlines()
    try:
        if len(lines) > MOST_LINES:
            raise _MistakeError((), say("a form has at most {most} lines", most=MOST_LINES))
        return _form(tomllib.loads("\n".join([*lines, ""])), name)
    except tomllib.TOMLDecodeError as error:
        cause = say(
            "this is not TOML: {cause}; "
            "text, and names with spaces or umlauts, need straight quotes",
            cause=str(error),
        )
        raise UsageError(joined(": ", [file, cause])) from None
    except _MistakeError as error:
        where = [say("line {number}", number=_line_of(error.path, lines))] if error.path else []
        raise UsageError(joined(": ", [file, *where, error.cause])) from None


def _line_of(path: Sequence[str], lines: Sequence[str]) -> int:
    """The line of a key. `tomllib` gives none, so this parses ever more lines until it appears."""
    start = 1
    for count in range(1, len(lines) + 1):
        with contextlib.suppress(tomllib.TOMLDecodeError):
            found: Any = tomllib.loads("\n".join(lines[:count]))
            for key in path:
                found = found.get(key) if isinstance(found, dict) else None
            if found is not None:
                break
            start = count + 1
    return start


def _form(values: dict[str, Any], name: str) -> Form:
    keys = "format title wins empty any-order across usual labels rows rounds bids columns"
    top = _TomlTable(values, (), keys.split())
    if (version := top.get("format", int, FORMAT)) != FORMAT:
        raise top.mistake("format", say("format {number} needs a newer scorecam", number=version))
    for key in ("rounds", "bids") if "rows" in values else ():
        if key in values:
            raise top.mistake(key, say("a form has either rows or rounds"))
    table = top.table("columns")
    columns: dict[str, End | Values] = {
        key: given if given in get_args(End) else table.numbers(key)
        for key, given in table.values.items()
    }
    return Form(
        name=name,
        title=top.get("title", str, name),
        wins=cast(Wins, top.choice("wins", get_args(Wins))),
        rows=_shuffled(top, _rows(top.table("rows")) if "rows" in values else []),
        rounds=_rounds(top, columns),
        columns=columns,
        empty=cast(Empty, top.choice("empty", get_args(Empty), "ask")),
        across=top.get("across", bool, False),
        usual=top.numbers("usual"),
        labels=tuple(top.texts("labels")),
    )


def _rounds(top: _TomlTable, columns: dict[str, End | Values]) -> Rounds:
    table, bids = top.table("rounds", "values", "running", "stake", "lost"), None
    if "bids" in top.values:
        own = top.table("bids", "values", "met", "each", "missed")
        bids = Bids(own.numbers("values"), *(own.get(key, int) for key in Bids._fields[1:]))
    if (stake := table.get("stake", str, "")) and columns.get(stake) not in ("first", "last"):
        raise table.mistake("stake", say('name a column that is "first" or "last" under [columns]'))
    if (stake or bids) and not table.get("running", bool, False):
        at = [*table.path, "stake"] if stake else ["bids"]
        raise _MistakeError(at, say("bids and stakes need running = true under [rounds]"))
    allows, running = table.numbers("values").__contains__, table.get("running", bool, False)
    return Rounds(allows, running, bids, stake or None, table.get("lost", int, -1))


def _rows(table: _TomlTable) -> list[FormRow]:
    rows: list[FormRow] = []
    for key in table.values:
        row, names = _row(table, key, rows), list(_names(key))
        block = range(len(rows), len(rows) + len(names))
        if block.stop > MOST_ROWS:
            raise table.mistake(key, say("a form has at most {most} rows", most=MOST_ROWS))
        for name in names:
            if not is_a_name(name) or name_key(name) in (name_key(row.name) for row in rows):
                raise table.mistake(key, say("each row needs a short name of its own"))
            rows.append(replace(row, name=name, block=block))
    if not any(row.kind is RowKind.SCORE for row in rows):
        raise _MistakeError(table.path, say("no row holds a score"))
    return rows


def _names(key: str) -> Iterator[str]:
    """`Hole 1 to 9` stands for nine rows."""
    match = _NUMBERED.fullmatch(key)
    if match and int(match[2]) < int(match[3]):
        yield from (f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))
    else:
        yield key


def _row(table: _TomlTable, key: str, earlier: Sequence[FormRow]) -> FormRow:
    if not isinstance(given := table.values[key], dict):
        if given == "other":
            return FormRow(key, RowKind.OTHER)
        return FormRow(key, values=table.numbers(key))
    if "sum" in given:
        own = table.table(key, "sum")
        parts = [n for text in own.texts("sum") for n in _terms(own, text, earlier)]
        if not parts or any(earlier[n].kind is RowKind.OTHER for n in parts):
            raise own.mistake("sum", say("a sum adds up scores, bonuses and sums"))
        return FormRow(key, RowKind.SUM, parts=tuple(parts))
    if "bonus" in given:
        own = table.table(key, "bonus", "if", "at-least")
        return FormRow(
            key, RowKind.BONUS, bonus=own.get("bonus", int), condition=_condition(own, earlier)
        )
    own = table.table(key, "values", "sum", "bonus", "optional", "if", "at-least", "tick")
    return FormRow(
        key,
        values=own.numbers("values"),
        condition=_condition(own, earlier) if {"if", "at-least"} & given.keys() else None,
        optional=own.get("optional", bool, False),
        tick=own.get("tick", int, 0),
    )


def _terms(table: _TomlTable, text: str, earlier: Sequence[FormRow]) -> list[int]:
    """The rows that a sum names, without a subtotal of rows in the same range."""
    rows = _indices(table, "sum", text, earlier)
    return [n for n in rows if not (earlier[n].parts and set(earlier[n].parts) <= set(rows))]


def _condition(table: _TomlTable, earlier: Sequence[FormRow]) -> Condition:
    row, *more = _indices(table, "if", table.get("if", str), earlier)
    if more:
        raise table.mistake("if", say("name one row, such as the sum of these"))
    return Condition(row, table.get("at-least", int))


def _indices(table: _TomlTable, key: str, text: str, rows: Sequence[FormRow]) -> range:
    """The rows that a text names: one row, `Hole 1 to 9`, or a range such as `Ones to Sixes`."""
    known = {name_key(row.name): n for n, row in enumerate(rows)}
    numbered = list(_names(text))
    for ends in ((text, text), (numbered[0], numbered[-1]), text.partition(" to ")[::2]):
        first, last = (known.get(name_key(end)) for end in ends)
        if first is not None and last is not None and first <= last:
            return range(first, last + 1)
    raise table.mistake(key, say("no earlier row is called {name}", name=quoted(text)))


def _shuffled(top: _TomlTable, rows: list[FormRow]) -> tuple[FormRow, ...]:
    """Marks the ranges of rows under `any-order`, which editions print in different orders."""
    for text in top.texts("any-order"):
        run = _indices(top, "any-order", text, rows)
        rows = [replace(row, shuffled=run) if n in run else row for n, row in enumerate(rows)]
    return tuple(rows)
