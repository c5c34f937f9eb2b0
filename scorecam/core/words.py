"""Translatable messages, and small helpers for players' names and paths."""

import dataclasses
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath, PureWindowsPath
from types import NoneType
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_NAME = 60

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_QUOTE = 40
_LONGEST_LIST = 6


class Message(str):
    """An English string that keeps its template and arguments, so that it can be translated.

    `plural` is the template to use unless the argument `count` is 1. `on_page` is the text for the
    web page, which has controls where the command line has flags. `is_from_a_file` marks a message
    that was read back from a file, whose template must be guessed.
    """

    template: str
    arguments: Mapping[str, str | float]
    plural: str | None = None
    on_page: str | None = None
    is_from_a_file = False

    def __deepcopy__(self, _: object) -> "Message":
        return self


def say(template: str, /, **arguments: object) -> Message:
    """Makes a message, as in `say("page {page}", page=2)`. The template is the key in `locale/`."""
    given = {key: _argument(value) for key, value in arguments.items()}
    message = Message(template.format_map(given))
    message.template, message.arguments = template, given
    return message


def _argument(value: object) -> str | float:
    if isinstance(value, str | int | float):
        return value
    return reason(value) if isinstance(value, Exception) else str(value)


def counted(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """Makes a message whose wording depends on `count`, which is also its field `{count}`."""
    message = say(singular if count == 1 else plural, count=count, **arguments)
    message.template, message.plural = singular, plural
    return message


def either(in_the_terminal: str, on_page: str) -> Message:
    """Makes a message with two wordings. Only the terminal's may name a flag such as `--fix`."""
    message = say("{text}", text=in_the_terminal)
    message.on_page = on_page
    return message


def term(word: str) -> Message:
    """A word of the text form, such as a colour or a cell, translated if `locale/` has it."""
    return say(word.replace("{", "{{").replace("}", "}}"))


def from_english(text: str) -> Message:
    """Makes a message of English text that was read from a file, and so has no template."""
    message = say("{text}", text=text)
    message.is_from_a_file = True
    return message


def reason(error: BaseException) -> str:
    """An exception's text. Unlike `str`, it keeps a `Message` translatable."""
    only = error.args[0] if len(error.args) == 1 else None
    return only if isinstance(only, Message) else str(error)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """Like `str.join`, but the parts stay translatable."""
    named = {f"part{n}": part for n, part in enumerate(parts)}
    return say(separator.join(f"{{{name}}}" for name in named), **named)


def listed(things: Iterable[object], last: str = "and") -> Message:
    """Joins things as `a, b and c`, or as `a, b or c` if `last` is `or`."""
    *most, final = things
    if not most:
        return say("{text}", text=final)
    if last == "or":
        return say("{most} or {last}", most=joined(", ", most), last=final)
    return say("{most} and {last}", most=joined(", ", most), last=final)


def together(phrases: Sequence[str]) -> str:
    """Joins phrases that contain commas themselves, as `a; and b`."""
    first, *rest = phrases
    return say("{first}; and {rest}", first=first, rest=together(rest)) if rest else first


def some(things: Iterable[object]) -> Message:
    """Like `listed`, but a long list ends in `and others`."""
    first = list(itertools.islice(things, _LONGEST_LIST + 1))
    return listed(first if len(first) <= _LONGEST_LIST else [*first[:-2], say("others")])


def map_messages(value: T, change: Callable[[Message], Any]) -> T:
    """Copies nested dataclasses, dicts, lists and tuples, and applies `change` to each message."""
    found: Any = value
    if type(value) in (float, int, str, bool, NoneType):  # most are, and this saves much time
        return value
    if isinstance(value, Message):
        found = change(value)
    elif type(value) in (list, tuple):
        found = type(found)(map_messages(part, change) for part in found)
    elif isinstance(value, dict):
        found = {key: map_messages(part, change) for key, part in value.items()}
    elif dataclasses.is_dataclass(value):
        found = type(found)(**map_messages(vars(value), change))
    return found  # type: ignore[no-any-return]


def split_at_commas(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def tidy(name: str) -> str:
    """Normalises a name's Unicode, and collapses its white space."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_a_name(text: str) -> bool:
    """Whether a player, round or table may have this name. In a roster, `?` and `-` mean none."""
    return len(text) <= LONGEST_NAME and not _UNPRINTABLE.search(text) and bool(text.strip("?-"))


def name_key(name: str) -> str:
    """The form in which names are compared: `Anna` and `anna ` are the same."""
    return tidy(name).casefold()


def quoted(text: str) -> str:
    """Quotes what the user typed, cut short enough for one line."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def shown_path(path: str) -> str:
    """Cuts an absolute POSIX or Windows path to its file name, for output that gets shared."""
    parsed = PureWindowsPath(path)  # which takes both kinds of slash
    return parsed.name or path if parsed.root else path


def distinguishing_suffix(folder: PurePath, among: Iterable[PurePath]) -> PurePath:
    """The fewest last parts of a path that tell it from the others: `a/x` beside `/home/b/x`."""
    others = [other.parts for other in among if other != folder]
    ends = (folder.parts[-count:] for count in range(1, len(folder.parts)))
    own = (end for end in ends if all(other[-len(end) :] != end for other in others))
    return PurePath(*next(own, folder.parts))


def not_allowed(key: str, allowed: str, given: object) -> Message:
    return say(
        "{key} takes {allowed}, not {given}", key=key, allowed=allowed, given=quoted(str(given))
    )


def to_json(message: Message) -> dict[str, Any]:
    """A message as JSON values that keep it translatable."""
    return {"message": [str(message), map_messages(vars(message), to_json)]}


def from_json(values: dict[str, Any]) -> Any:
    """An `object_hook` for `json.loads` that turns the output of `to_json` back into a message."""
    if values.keys() != {"message"} or not isinstance(values["message"], list):
        return values
    text, attributes = values["message"]
    message = Message(text)
    vars(message).update(attributes)
    return message
