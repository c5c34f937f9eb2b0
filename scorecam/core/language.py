"""Translates messages with the gettext catalogue, for the terminal, reports and web page."""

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
"""The source code is in the first. Each of the others has a catalogue in `locale/`."""

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""The environment variables that choose a language, in gettext's order. Windows sets none."""
_FIELD = re.compile(r"\{(\w+)\}")
_LONGEST_MESSAGE = 400
"""Characters. No message of ours is longer, and matching a longer text could be slow."""
_forced = ContextVar[str | None]("language", default=None)


@dataclass(frozen=True)
class Translator:
    """Turns messages into text in one language. With `on_page`, it uses the web page's wording."""

    language: str = LANGUAGES[0]
    on_page: bool = False

    def __call__(self, text: str) -> str:
        """Translates a `Message`. A plain string, such as a name, is returned unchanged."""
        if not isinstance(text, Message):
            return text
        if text.is_from_a_file and self.language != LANGUAGES[0]:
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
    """Translates English text whose template is not known.

    Of the templates that match it, the one with the most fixed text is used. If none matches, the
    text is split at a comma or colon, and each part is tried alone.
    """
    if len(text) > _LONGEST_MESSAGE:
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
    """For each template, the text between its fields. Skips those with a format such as `:.1f`."""
    return {t: _FIELD.split(t)[::2] for t in catalogue(language) if "{" not in _FIELD.sub("", t)}


def preferred(tags: Iterable[str]) -> str:
    """The first supported language among tags such as `de-AT` or `de_DE.UTF-8`, or else English."""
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


def system_language() -> str:
    """The language to use: `en` or `de`, by the environment or else the system's locale."""
    chosen = _forced.get() or next(filter(None, map(os.environ.get, _VARIABLES)), None)
    return preferred((chosen or locale.normalize(locale.getlocale()[0] or "C")).split(":"))


def spoken(text: str) -> str:
    """Translates a message into the system's language, for the terminal and the reports."""
    return Translator(system_language())(text)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Maps English templates to their translations. A singular and its plural have a key each."""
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
