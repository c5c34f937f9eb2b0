"""Reads players and turns from file names, and makes safe file names for players."""

import contextlib
import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from scorecam.core import textform
from scorecam.core.results import UsageError
from scorecam.core.words import LONGEST_NAME, is_a_name, name_key, quoted, say, tidy
from scorecam.events.cache import digest

ASIDE = "set-aside"
"""The folder, or the round in a roster, for files that a person has decided not to count."""
PAD = "pad"
"""The file name of a round's score pad, unless a player has this name."""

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
"""File names from cameras, scanners and chats. Most hold a date or a long number."""
_NUMBERED_PLAYER = re.compile(r"(\d{1,3}-)?[^\W\d]+ \d{6}|\d\d-\D+\d{6}")
"""A player with a membership number, such as `Anna 123456`."""
_INFIX = re.compile(
    r"""(scrap(yard)?|yard|schrott(platz)?|nexus|orchid|board|last|over|(re)?take|more|again|new|neu
        |copy|kopie|edit(ed)?|close(up)?|detail|photo|foto|v|jpe?g|png|hei[cf]|txt)?
    [-_\ ]?\(?\d*\)?""",
    re.IGNORECASE | re.VERBOSE,
)
"""What may follow a name and a dot, as in `anna.scrapyard`. `m.mayer` is all one name."""
_ROUND = re.compile(r"(r|round|runde|rd|game|spiel)?[-_. ]*\d{1,3}|.*final.*", re.IGNORECASE)
_TURN = re.compile(r"(?:(?:turn|zug)[-_ ]?)?(?P<number>\d{1,3})(?:[-_ ]+(?P<player>.+))?", re.I)
_TIME = re.compile(r"(?<!\d)(20\d\d)\D?(\d\d)\D?(\d\d)\D{1,7}(\d\d)\D?(\d\d)\D?(\d\d)")
_IN_THE_CLOUD = re.compile(r"\.(.+)\.icloud", re.IGNORECASE)


class ParsedName(NamedTuple):
    """For `1/anna.2.jpg`, the `stem` is `1/anna` and the `label` is `anna`.

    A photo, its further photos and its correction share a stem. The label is a player's name, or a
    turn such as `03-anna`. It is None for a camera's name, such as `IMG_0412.jpg`.
    """

    stem: str
    label: str | None


def natural(text: str) -> list[tuple[int, str]]:
    """A sort key under which round 10 comes after round 2."""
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
    """Turns `2.0`, as a spreadsheet may have saved it, back into `2`."""
    number = re.fullmatch(r"(\d+)([.,]0+)?", textform.plain(name))
    return number[1] if number else name


def stem(name: str) -> str:
    """A file name for `name` that is safe on every system: `Ben/2` becomes `Ben2_cfae83`."""
    plain = tidy(re.sub(r"[^\w -]", "", name)[:_LONGEST_STEM])
    if plain == name and not _RESERVED.fullmatch(name):
        return name
    return f"{plain}_{digest(name_key(name))[:6]}"


def time_in(text: str) -> datetime | None:
    """The time in EXIF data, or in a file name such as `photo_2026-05-02_10-30-00`."""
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
    """True for `Round 2`, but not for `2`, which may be a table."""
    return bool(re.fullmatch(r"(round|runde)[-_. ]*\d{1,3}", folder, re.IGNORECASE))


def is_a_pad(label: str) -> bool:
    """`pad`, or `pad_2` for a round's second."""
    return bool(re.fullmatch(rf"{PAD}(_\d{{1,3}})?", name_key(label)))


def round_title(name: str) -> str:
    return say("round {name}", name=name) if name[:1].isdigit() else name


def table_title(name: str) -> str:
    return say("table {name}", name=name) if name[:1].isdigit() or len(name) == 1 else name


def not_downloaded(path: str) -> str | None:
    """For iCloud's placeholder `.anna.jpg.icloud`, the real file's path. Otherwise None."""
    folder, slash, name = path.rpartition("/")
    return (found := _IN_THE_CLOUD.fullmatch(name)) and folder + slash + found[1]


def infixes(path: str) -> list[str]:
    """The words between a name's dots: `last` in `04-ben.last.jpg`."""
    return PurePosixPath(path).stem.lower().split(".")[1:]


def turn(label: str | None) -> tuple[int | None, str | None]:
    """The number and the player of `03-anna`. Either may be missing."""
    found = _TURN.fullmatch(label or "")
    return (int(found["number"]), found["player"]) if found else (None, label)


def parse(path: str, players: Collection[str] = ()) -> ParsedName:
    """Looks at this path alone. A name whose key is in `players` is never taken for a camera's."""
    file = PurePosixPath(not_downloaded(path) or path)
    if _is_a_devices(file.stem) and name_key(file.stem) not in players:
        return ParsedName(str(file.parent / file.stem), None)
    words = _words(file.stem)
    while len(words) > 1 and _INFIX.fullmatch(words[-1]):
        words.pop()
    label = tidy(".".join(words))
    return ParsedName(str(file.parent / (label or file.stem)), label or None)


def _is_a_devices(name: str) -> bool:
    """`IMG 123456` is a camera's name, but `Anna 123456` is a player with a number."""
    return bool(_BY_A_DEVICE.fullmatch(name[:-3] if _NUMBERED_PLAYER.fullmatch(name) else name))


def parse_all(paths: Sequence[str], players: Collection[str]) -> dict[str, ParsedName]:
    """Looks at all paths: beside `anna.jpg`, `anna.left.jpg` is a further photo of Anna's board."""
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
    """Splits at dots, but not at one before a space, as in `Dr. Who`."""
    return re.split(r"\.(?! )", name)
