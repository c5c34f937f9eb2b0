"""Messages that keep their structure until they are shown, and small helpers for names."""

import dataclasses
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath, PureWindowsPath
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_NAME = 60

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_QUOTE = 40
_LONGEST_LIST = 6


class Message(str):
    """English text that remembers how it was made, so that `language` can make it in another.

    `plural` stands in for the `template` unless the argument `count` is 1. The page shows
    `on_page` in its place, since it has controls where the command line has flags.
    """

    template: str
    arguments: Mapping[str, str | float]
    plural: str | None = None
    on_page: str | None = None
    is_retold = False

    def __deepcopy__(self, _: object) -> "Message":
        return self


def say(template: str, /, **arguments: object) -> Message:
    """The template is the catalogue's key, and has `str.format`'s fields."""
    given = {key: _argument(value) for key, value in arguments.items()}
    message = Message(template.format_map(given))
    message.template, message.arguments = template, given
    return message


def _argument(value: object) -> str | float:
    if isinstance(value, str | int | float):
        return value
    return reason(value) if isinstance(value, Exception) else str(value)


def counted(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    message = say(singular if count == 1 else plural, count=count, **arguments)
    message.template, message.plural = singular, plural
    return message


def either(in_the_terminal: str, on_page: str) -> Message:
    message = say("{text}", text=in_the_terminal)
    message.on_page = on_page
    return message


def term(word: str) -> Message:
    """A colour, shape or cell by its name in the text form. Some are in the catalogue."""
    return say(word.replace("{", "{{").replace("}", "}}"))


def retold(text: str) -> Message:
    """A message that was written to a file in English, and so has lost its template."""
    message = say("{text}", text=text)
    message.is_retold = True
    return message


def reason(error: BaseException) -> str:
    """Like `str`, but a message stays one."""
    only = error.args[0] if len(error.args) == 1 else None
    return only if isinstance(only, Message) else str(error)


def joined(separator: str, parts: Iterable[object]) -> Message:
    named = {f"part{n}": part for n, part in enumerate(parts)}
    return say(separator.join(f"{{{name}}}" for name in named), **named)


def listed(things: Iterable[object], last: str = "and") -> Message:
    """`a, b and c`, or with `or`."""
    *most, final = things
    if not most:
        return say("{text}", text=final)
    if last == "or":
        return say("{most} or {last}", most=joined(", ", most), last=final)
    return say("{most} and {last}", most=joined(", ", most), last=final)


def together(phrases: Sequence[str]) -> str:
    """`a; and b`, for phrases that hold commas themselves."""
    first, *rest = phrases
    return say("{first}; and {rest}", first=first, rest=together(rest)) if rest else first


def some(things: Iterable[object]) -> Message:
    """Like `listed`, but a long list ends in `and others`."""
    first = list(itertools.islice(things, _LONGEST_LIST + 1))
    return listed(first if len(first) <= _LONGEST_LIST else [*first[:-2], say("others")])


def reworded(value: T, change: Callable[[Message], Any]) -> T:
    """A copy of nested dataclasses, dictionaries, lists and tuples, with each message changed."""
    found: Any = value
    if isinstance(value, Message):
        found = change(value)
    elif type(value) in (list, tuple):
        found = type(found)(reworded(part, change) for part in found)
    elif isinstance(value, dict):
        found = {key: reworded(part, change) for key, part in value.items()}
    elif dataclasses.is_dataclass(value):
        found = type(found)(**reworded(vars(value), change))
    return found  # type: ignore[no-any-return]


def split_at_commas(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_a_name(text: str) -> bool:
    """Of a player, round or table. In a roster, `?` and `-` mean that there is none."""
    return len(text) <= LONGEST_NAME and not _UNPRINTABLE.search(text) and bool(text.strip("?-"))


def name_key(name: str) -> str:
    """Equal for `Anna` and `anna `."""
    return tidy(name).casefold()


def quoted(text: str) -> str:
    """What the user typed, short enough for one line."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def shown_path(path: str) -> str:
    """For what people pass on. A full path, of any system, is cut to its file's name."""
    parsed = PureWindowsPath(path)  # which takes both kinds of slash
    return parsed.name or path if parsed.root else path


def distinct_end(folder: PurePath, among: Iterable[PurePath]) -> PurePath:
    """As few of a full path's last parts as tell it from the others."""
    others = [other.parts for other in among if other != folder]
    ends = (folder.parts[-count:] for count in range(1, len(folder.parts)))
    own = (end for end in ends if all(other[-len(end) :] != end for other in others))
    return PurePath(*next(own, folder.parts))


def not_allowed(key: str, allowed: str, given: object) -> Message:
    return say(
        "{key} takes {allowed}, not {given}", key=key, allowed=allowed, given=quoted(str(given))
    )


def to_json(message: Message) -> dict[str, Any]:
    return {"message": [str(message), reworded(vars(message), to_json)]}


def from_json(values: dict[str, Any]) -> Any:
    """An `object_hook`, which undoes `to_json`."""
    if values.keys() != {"message"} or not isinstance(values["message"], list):
        return values
    text, attributes = values["message"]
    message = Message(text)
    vars(message).update(attributes)
    return message
