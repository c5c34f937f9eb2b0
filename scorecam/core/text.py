"""Turns a file's bytes into text, and says so where the encoding is a guess."""

import math
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import charset_normalizer

from scorecam.core.words import joined, say

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_OLDER = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_NO_LANGUAGE = 1.1
"""A likeness that none reaches. A few names tell no language, and Käthe would become K‰the."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_END_OF_FILE = "\x1a"


class PassedOverWarning(UserWarning):
    """A part of a file is not used, such as a workbook's hidden sheet."""


class EncodingGuessWarning(UnicodeWarning):
    """The command line shows it as a message of its own."""


class Text(NamedTuple):
    """`marked` says that the file began with a byte-order mark, which `string` lacks."""

    string: str
    encoding: str = "utf_8"
    marked: bool = False

    @property
    def is_guessed(self) -> bool:
        return self.encoding in _OLDER

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.is_guessed:
            return ()
        return (_note(_OLDER[self.encoding]),)


def _note(encoding: str) -> str:
    return say(
        "the file is not Unicode, and was read as {encoding}; if a name looks wrong, "
        'save it as UTF-8 (in Excel: "CSV UTF-8")',
        encoding=encoding,
    )


def decode(data: bytes) -> Text | None:
    """None if it is no text."""
    matches = charset_normalizer.from_bytes(
        data,
        cp_isolation=[*_UNICODE, *_OLDER],
        preemptive_behaviour=False,
        threshold=math.inf,
        language_threshold=_NO_LANGUAGE,
    )
    # A table of numbers looks a mess to the library, yet no other text is valid UTF-8 by chance.
    match = min(matches, key=lambda one: one.encoding != "utf_8" or b"\0" in data, default=None)
    if match is None or _CONTROL.search(string := str(match).rstrip(_END_OF_FILE)):
        return None
    return Text(string, match.encoding, match.bom)


def warn_of_guess(file: object, notes: Iterable[str]) -> None:
    """For a front end that shows no notes. Those about other things are passed over."""
    for note in notes:
        if note in map(_note, _OLDER.values()):
            warnings.warn(joined(": ", [file, note]), EncodingGuessWarning, stacklevel=2)
