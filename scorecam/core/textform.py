"""What the text form has in common across games: comments, headers and `---`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorecam.core import questions
from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import either, joined, quoted, say, term

PASS = "pass"
"""The state of a turn in which nothing was played."""
ABOUT = "# photo: "
"""Begins a line with the SHA-256 of a photo that a typed file was made for, or with `none`."""

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_PADDING = ' \t,;"'
_CODE_FENCE = "```"  # comes along when a state is copied from a chat
_HEADER = re.compile(r'(game|name|ruling)[ "]*[:=,;\t][\s,;"]*(.*)', re.IGNORECASE)
_RULE_LIKE = re.compile(r"rul\w*\s*[:=]", re.IGNORECASE)
_DIVIDER = re.compile("-{3,}|\u2014-?")  # word processors turn --- into a long dash


class Line(NamedTuple):
    """One line of a typed state. `indent` is the padding before it, such as empty cells."""

    number: int
    text: str
    indent: str = ""

    def mistake(self, message: str, cell: str = "") -> RefusalError:
        where = (
            say("line {number}, cell {cell}", number=self.number, cell=term(cell))
            if cell
            else say("line {number}", number=self.number)
        )
        return RefusalError("bad-state", joined(": ", [where, message]))


@dataclass(frozen=True)
class Ruling:
    """A person's final word on an entry."""

    kind: Literal["accept", "absent", "total"]
    total: int = 0

    @property
    def words(self) -> str:
        """The ruling as a message. Its English is also how the text form writes it."""
        total = say("total {total}", total=self.total)
        return {"accept": say("accept"), "absent": say("absent"), "total": total}[self.kind]

    def __str__(self) -> str:
        return str(self.words)


@dataclass
class Block:
    """One state in a file: its headers and questions, and the lines that its game reads."""

    headers: dict[str, Line] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    questions: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str | None:
        return self.headers["name"].text if "name" in self.headers else None

    @property
    def ruling(self) -> Ruling | None:
        if (line := self.headers.get("ruling")) is None:
            return None
        words = plain(line.text).casefold()
        if total := re.fullmatch(r"total[\s:=,;\"]*(-?\d{1,6})", words):
            return Ruling("total", int(total[1]))
        if words not in ("accept", "absent"):
            raise line.mistake(
                say("a ruling is accept, absent or total 170, not {text}", text=quoted(line.text))
            )
        return Ruling("accept" if words == "accept" else "absent")


def is_pass(lines: Sequence[Line]) -> bool:
    return [line.text.lower() for line in lines] in ([PASS], ["swap"])


def plain(text: str) -> str:
    """The text without the special dashes and spaces that keyboards and word processors insert."""
    return _DASH.sub("-", unicodedata.normalize("NFKC", text))


def visible(text: str) -> str:
    """The text without zero-width characters, which come along when text is copied."""
    return _INVISIBLE.sub("", text)


def meaningful_lines(text: str) -> Iterator[Line]:
    for number, raw in enumerate(visible(text).splitlines(), 1):
        line = raw.replace("\u00a0", " ").strip(_PADDING)
        # In a name, a # that follows a letter is part of it: boards are named `photo#2`.
        comment = r"(?<!\S)#" if line.casefold().startswith("name") else "#"
        line = re.split(comment, line)[0].strip().strip(_PADDING)
        if line and not line.startswith(_CODE_FENCE):
            yield Line(number, line, raw[: len(raw) - len(raw.lstrip(_PADDING))])


def blocks(text: str) -> list[Block]:
    found = [Block()]
    for line in meaningful_lines(text):
        if _DIVIDER.fullmatch(line.text):
            found.append(Block())
        elif header := _HEADER.fullmatch(line.text):
            key = header[1].casefold()
            if key in found[-1].headers:
                raise line.mistake(
                    say("a second `{key}:` line; put --- between two states", key=key)
                )
            if header[2]:
                found[-1].headers[key] = Line(line.number, header[2])
        elif question := questions.parse(plain(line.text)):
            found[-1].questions.append(question)
        elif _RULE_LIKE.match(line.text):
            # Passed over as a title, it would leave the writer with a total they did not mean.
            how = either(say("with --rule"), say("under Rules"))
            raise line.mistake(
                say("give rules {how}, and a person's final word as `ruling:`", how=how)
            )
        else:
            found[-1].lines.append(line._replace(text=plain(line.text)))
    return [block for block in found if block.headers or block.lines or block.questions]


def compose(game: str | None, name: str | None, body: str, ruling: Ruling | None) -> str:
    """Writes one state with its header lines, so that `blocks` can read it."""
    name = name and re.sub(r"(?<!\S)#+", "", " ".join(name.split()))
    head = "".join(f"{key}: {value}\n" for key, value in (("game", game), ("name", name)) if value)
    return head + body + (f"ruling: {ruling}\n" if ruling else "")
