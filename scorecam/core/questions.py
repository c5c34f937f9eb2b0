"""An open question as one line of a typed state or pad: `question: CODE (CELLS): MESSAGE`."""

import re
from collections.abc import Iterable

from scorecam.core.results import Problem
from scorecam.core.words import retold

_GAP = r'[\s,;"]'
"""What a spreadsheet may put between two words."""
_LINE = re.compile(
    rf'{_GAP}*question[ "]*[:=,;\t]{_GAP}*(?P<code>[a-z]+(-[a-z]+)+)(?![\w-])'
    rf'{_GAP}*(\((?P<cells>[^()]*)\))?[\s:,;"]*(?P<message>.*)',
    re.IGNORECASE | re.DOTALL,
)
"""Every code has a hyphen, so a title such as `Question: who won?` is still a title."""


def line(problem: Problem) -> str:
    """In English. A `#` would begin a comment."""
    cells = f" ({' '.join(problem.cells)})" if problem.cells else ""
    message = " ".join(problem.message.replace("#", "").split())
    return f"question: {problem.code}{cells}: {message}"


def lines(problems: Iterable[Problem]) -> str:
    return "".join(f"{text}\n" for text in dict.fromkeys(map(line, problems)))


def parse(text: str) -> Problem | None:
    """The inverse of `line`. None for any other line."""
    if not (parts := _LINE.fullmatch(text)):
        return None
    code, cells = parts["code"].lower(), re.split(f"{_GAP}+", parts["cells"] or "")
    message = " ".join(parts["message"].split()).rstrip(' ,;"')
    return Problem(code, retold(message or code), tuple(filter(None, cells)))
