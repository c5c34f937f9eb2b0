"""What a file's name says about its player, and the file names that stand for names."""

import contextlib
import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from scorecam.core import textform
from scorecam.core.results import UsageError
from scorecam.core.words import LONGEST_NAME, is_a_name, name_key, quoted, say, tidy
from scorecam.events.folder.cache import digest

ASIDE = "set-aside"
"""As a folder, or as a round in the roster: a person has decided that these do not count."""
PAD = "pad"
"""What a round's score pad is called, unless a player is."""

_LONGEST_STEM = 32
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|__macosx|system volume information", re.I)
_BY_A_DEVICE = re.compile(
    r"""(img|mvimg|dsc[nf]?|_dsc|pxl|p|pic|pict|dcim|sam|wp|image|photo|foto|bild|signal|received
        |scan|screenshot|whatsapp\ (image|bild)|fb_img|telegram|threema|\d{3}_)[-_\ ]*e?\d{3}.*
    | (image|photo|foto|img|bild|picture|scan|unknown|untitled|unnamed|unbenannt|download|file
        |attachment|fullsizerender|capture|screenshot|grafik)[-_\ ]*(\(?\d+\)?)?
    | line_album_.* | photo_\d+_\d{4}.* | \d{4,} | [0-9a-f]{8}-[-0-9a-f]{27}.* | [0-9a-f]{24,}
    | [^.]*(\d{6}|(?<!\d)(19|20)\d\d[-_.]\d\d?[-_.]\d|(?<!\d)\d\d?[-_.]\d\d?[-_.]20\d\d).*""",
    re.IGNORECASE | re.VERBOSE,
)
"""Cameras, scanners and chats. Whatever else they write, most put in a date or a long number."""
_NUMBERED_PLAYER = re.compile(r"(\d{1,3}-)?[^\W\d]+ \d{6}|\d\d-\D+\d{6}")
"""With a membership number."""
_INFIX = re.compile(
    r"""(scrap(yard)?|yard|schrott(platz)?|nexus|orchid|board|last|over|(re)?take|more|again|new|neu
        |copy|kopie|edit(ed)?|close(up)?|detail|photo|foto|v|jpe?g|png|hei[cf]|txt)?
    [-_\ ]?\(?\d*\)?""",
    re.IGNORECASE | re.VERBOSE,
)
"""What may follow a name and a dot. Anything else is more of the name, as in `m.mayer`."""
_ROUND = re.compile(r"(r|round|runde|rd|game|spiel)?[-_. ]*\d{1,3}|.*final.*", re.IGNORECASE)
_TURN = re.compile(r"(?P<number>\d{1,3})(?:[-_ ]+(?P<player>.+))?")
_TIME = re.compile(r"(?<!\d)(20\d\d)\D?(\d\d)\D?(\d\d)\D{1,7}(\d\d)\D?(\d\d)\D?(\d\d)")
_IN_THE_CLOUD = re.compile(r"\.(.+)\.icloud", re.IGNORECASE)


class ParsedName(NamedTuple):
    """A photo shares its `stem`, a path, with its further photos and its correction.

    `label` is a player's name, or a turn's number and player. A camera's name has none.
    """

    stem: str
    label: str | None


def natural(text: str) -> list[tuple[int, str]]:
    """A key under which round 10 comes after round 2."""
    parts = re.findall(r"(\d{1,18})|(\D+)", text.casefold(), re.ASCII)
    return [(int(number), "") if number else (10**18, word) for number, word in parts]


def checked(name: str) -> str:
    name = tidy(name)
    if not is_a_name(name):
        raise UsageError(
            say(
                "a name has 1 to {most} printable characters, unlike {name}",
                most=LONGEST_NAME,
                name=quoted(name),
            )
        )
    return name


def round_or_table(name: str) -> str:
    """A round or table, which a spreadsheet may have saved as `2.0`."""
    number = re.fullmatch(r"(\d+)([.,]0+)?", textform.plain(name))
    return number[1] if number else name


def stem(name: str) -> str:
    """The name, if every system takes it for a file's. Otherwise the roster holds the true one."""
    plain = tidy(re.sub(r"[^\w -]", "", name)[:_LONGEST_STEM])
    if plain == name and not _RESERVED.fullmatch(name):
        return name
    return f"{plain}_{digest(name_key(name))[:6]}"


def time_in(text: str) -> datetime | None:
    """Of EXIF data, or of a name such as `photo_2026-05-02_10-30-00`."""
    with contextlib.suppress(ValueError):
        return (found := _TIME.search(text)) and datetime.strptime(
            "".join(found.groups()), "%Y%m%d%H%M%S"
        )
    return None


def is_text(path: str) -> bool:
    return (not_downloaded(path) or path).lower().endswith(".txt")


def is_round(folder: str) -> bool:
    return bool(_ROUND.fullmatch(folder))


def is_called_a_round(folder: str) -> bool:
    """A bare number may be a table's too."""
    return bool(re.fullmatch(r"(round|runde)[-_. ]*\d{1,3}", folder, re.IGNORECASE))


def is_a_pad(label: str) -> bool:
    """`pad`, or `pad_2` for a round's second."""
    return bool(re.fullmatch(rf"{PAD}(_\d{{1,3}})?", name_key(label)))


def round_title(name: str) -> str:
    return say("round {name}", name=name) if name[:1].isdigit() else name


def table_title(name: str) -> str:
    return say("table {name}", name=name) if name[:1].isdigit() or len(name) == 1 else name


def not_downloaded(path: str) -> str | None:
    """The path of the file for which this one is iCloud's placeholder."""
    folder, slash, name = path.rpartition("/")
    return (found := _IN_THE_CLOUD.fullmatch(name)) and folder + slash + found[1]


def infixes(path: str) -> list[str]:
    return PurePosixPath(path).stem.lower().split(".")[1:]


def turn(label: str | None) -> tuple[int | None, str | None]:
    """The number and the player of `03-anna`. Either may be missing."""
    found = _TURN.fullmatch(label or "")
    return (int(found["number"]), found["player"]) if found else (None, label)


def parse(path: str, players: Collection[str] = ()) -> ParsedName:
    """By itself. `players` are the keys of known names, which are never a camera's."""
    file = PurePosixPath(not_downloaded(path) or path)
    if _is_a_devices(file.stem) and name_key(file.stem) not in players:
        return ParsedName(str(file.parent / file.stem), None)
    words = _words(file.stem)
    while len(words) > 1 and _INFIX.fullmatch(words[-1]):
        words.pop()
    label = tidy(".".join(words))
    return ParsedName(str(file.parent / (label or file.stem)), label or None)


def _is_a_devices(name: str) -> bool:
    """Before six digits, only a device's own word makes it one."""
    return bool(_BY_A_DEVICE.fullmatch(name[:-3] if _NUMBERED_PLAYER.fullmatch(name) else name))


def parse_all(paths: Sequence[str], players: Collection[str]) -> dict[str, ParsedName]:
    """Beside `anna.jpg`, the photo `anna.left.jpg` is a further one, and no other player's."""
    named = {path: parse(path, players) for path in paths}
    photos = {name_key(one.stem) for path, one in named.items() if not is_text(path)}

    def of_its_photo(one: ParsedName) -> ParsedName:
        if one.label and "." in one.label and name_key(one.stem) in photos:
            first = _words(one.label)[0]
            bare = ParsedName(one.stem.removesuffix(one.label) + first, first)
            if name_key(bare.stem) in photos and name_key(one.label) not in players:
                return bare
        return one

    return {path: of_its_photo(one) for path, one in named.items()}


def _words(name: str) -> list[str]:
    """Between dots, though `Dr. Who` keeps its own."""
    return re.split(r"\.(?! )", name)
