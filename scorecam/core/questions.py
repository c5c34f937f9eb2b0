"""Writes and parses the line `question: CODE (CELLS): MESSAGE` of a typed state or pad.

The line keeps a photo's problem open in its text form, until a person deletes it.
"""

import re
from collections.abc import Iterable

from scorecam.core.results import Problem
from scorecam.core.words import from_english

_GAP = r'[\s,;"]'
"""Separators and quotes that a spreadsheet may add when it saves the line as CSV."""
_LINE = re.compile(
    rf'{_GAP}*question[ "]*[:=,;\t]{_GAP}*(?P<code>[a-z]+(-[a-z]+)+)(?![\w-])'
    rf'{_GAP}*(\((?P<cells>[^()]*)\))?[\s:,;"]*(?P<message>.*)',
    re.IGNORECASE | re.DOTALL,
)
"""A code must contain a hyphen, so a title such as `Question: who won?` does not match."""


def line(problem: Problem) -> str:
    """The problem as one line in English. Any `#` is dropped, since it would begin a comment."""
    cells = f" ({' '.join(problem.cells)})" if problem.cells else ""
    message = " ".join(problem.message.replace("#", "").split())
    return f"question: {problem.code}{cells}: {message}"


def lines(problems: Iterable[Problem]) -> str:
    return "".join(f"{text}\n" for text in dict.fromkeys(map(line, problems)))


def parse(text: str) -> Problem | None:
    """The problem that `line` wrote, or None for any other line."""
    if not (parts := _LINE.fullmatch(text)):
        return None
    code, cells = parts["code"].lower(), re.split(f"{_GAP}+", parts["cells"] or "")
    message = " ".join(parts["message"].split()).rstrip(' ,;"')
    return Problem(code, from_english(message or code), tuple(filter(None, cells)))
