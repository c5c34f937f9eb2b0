"""Makes words of messages, from the gettext catalogue that the terminal, reports and page share."""

import contextlib
import gettext
import io
import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from scorecam.core.words import Message

if TYPE_CHECKING:
    import polib

LANGUAGES = ("en", "de")
"""The first is the source's. Each of the others has a file in `locale/`."""

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""In gettext's order. Windows sets none of them."""
_FIELD = re.compile(r"\{(\w+)\}")
_LONGEST_RETOLD = 400
"""Longer than any message of ours. Matching a longer text against the templates could be slow."""
_forced = ContextVar[str | None]("language", default=None)


@dataclass(frozen=True)
class Voice:
    language: str = LANGUAGES[0]
    on_page: bool = False

    def __call__(self, text: str) -> str:
        """What is no message, such as a player's name, stays as it is."""
        if not isinstance(text, Message):
            return text
        if text.is_retold and self.language != LANGUAGES[0]:
            return _retranslated(str(text), self.language)
        if self.on_page and text.on_page is not None:
            return self(text.on_page)
        arguments = {k: self(v) if isinstance(v, str) else v for k, v in text.arguments.items()}
        words = _translations(self.language)
        if text.plural is None:
            return words.gettext(text.template).format_map(arguments) if text.template else ""
        count = int(text.arguments["count"])
        return words.ngettext(text.template, text.plural, count).format_map(arguments)


def _retranslated(text: str, language: str) -> str:
    """By the template that explains the most of this English text, or else part by part."""
    if len(text) > _LONGEST_RETOLD:
        return text
    fixed = _fixed_words(language)
    fitting = [t for t, words in fixed.items() if any(words) and all(w in text for w in words)]
    for template in sorted(fitting, key=lambda t: -len("".join(fixed[t]))):
        if found := re.fullmatch("(.+?)".join(map(re.escape, fixed[template])), text):
            arguments = (_retranslated(argument, language) for argument in found.groups())
            given = dict(zip(_FIELD.findall(template), arguments, strict=True))
            return catalogue(language)[template].format_map(given)
    first, *rest = re.split("([,:] )", text, maxsplit=1)
    if not rest:
        return text
    return _retranslated(first, language) + rest[0] + _retranslated(rest[1], language)


@cache
def _fixed_words(language: str) -> dict[str, list[str]]:
    """What stands around the fields of each template. One that formats a number is left out."""
    return {t: _FIELD.split(t)[::2] for t in catalogue(language) if "{" not in _FIELD.sub("", t)}


def preferred(tags: Iterable[str]) -> str:
    """The first that we speak, of tags such as `de-AT` or `de_DE.UTF-8`."""
    codes = (re.split(r"[-_.;]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


@contextlib.contextmanager
def english() -> Iterator[None]:
    """Overrides the system's language in this thread. The library always answers in English."""
    token = _forced.set("en")
    try:
        yield
    finally:
        _forced.reset(token)


def of_the_system() -> str:
    chosen = _forced.get() or next(filter(None, map(os.environ.get, _VARIABLES)), None)
    return preferred((chosen or locale.normalize(locale.getlocale()[0] or "C")).split(":"))


def spoken(text: str) -> str:
    """For the terminal and the reports."""
    return Voice(of_the_system())(text)


@cache
def catalogue(language: str) -> dict[str, str]:
    """For the page. A message with a plural has an entry for each of its two forms."""
    found = {}
    for entry in _entries(language):
        found[entry.msgid] = entry.msgstr or entry.msgstr_plural[0]
        if entry.msgid_plural:
            found[entry.msgid_plural] = entry.msgstr_plural[1]
    return found


@cache
def _entries(language: str) -> "polib.POFile":
    import polib

    if language == LANGUAGES[0]:
        return polib.POFile()
    file = resources.files("scorecam").joinpath("locale", f"{language}.po")
    return polib.pofile(file.read_text("utf-8"))


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == LANGUAGES[0]:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_entries(language).to_binary()))
