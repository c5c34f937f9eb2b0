"""Decodes a file's bytes as text, and reports when the encoding had to be guessed."""

import math
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from scorecam.core.words import joined, say

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_LEGACY_ENCODINGS = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_NEVER_GUESS_LANGUAGE = 1.1
"""A threshold above 1, which turns off the guessing of a language.

A file with only a few names is too short for that, and Käthe would be decoded as K‰the.
"""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_END_OF_FILE = "\x1a"


class PassedOverWarning(UserWarning):
    """Warns that a part of a file was ignored, such as a workbook's hidden sheet."""


class EncodingGuessWarning(UnicodeWarning):
    """Warns that a file is not Unicode. The command line prints it as a plain message."""


class Text(NamedTuple):
    """A decoded file. `has_bom` says that it began with a byte-order mark, which was removed."""

    string: str
    encoding: str = "utf_8"
    has_bom: bool = False

    @property
    def is_guessed(self) -> bool:
        return self.encoding in _LEGACY_ENCODINGS

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.is_guessed:
            return ()
        return (_note(_LEGACY_ENCODINGS[self.encoding]),)


def _note(encoding: str) -> str:
    return say(
        "the file is not Unicode, and was read as {encoding}; if a name looks wrong, "
        'save it as UTF-8 (in Excel: "CSV UTF-8")',
        encoding=encoding,
    )


def decode(data: bytes) -> Text | None:
    """The decoded text, or None if the bytes are binary data."""
    import charset_normalizer  # slow to import, and a photo needs none

    matches = charset_normalizer.from_bytes(
        data,
        cp_isolation=[*_UNICODE, *_LEGACY_ENCODINGS],
        preemptive_behaviour=False,
        threshold=math.inf,
        language_threshold=_NEVER_GUESS_LANGUAGE,
    )
    # Prefer valid UTF-8, which is hardly ever chance. The library rates a table of numbers badly.
    match = min(matches, key=lambda one: one.encoding != "utf_8" or b"\0" in data, default=None)
    if match is None or _CONTROL.search(string := str(match).rstrip(_END_OF_FILE)):
        return None
    return Text(string, match.encoding, match.bom)


def warn_of_guess(file: object, notes: Iterable[str]) -> None:
    """Issues a warning for each note on a guessed encoding, where notes would not be shown."""
    for note in notes:
        if note in map(_note, _LEGACY_ENCODINGS.values()):
            warnings.warn(joined(": ", [file, note]), EncodingGuessWarning, stacklevel=2)
