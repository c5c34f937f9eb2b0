"""What is refused before it is decoded, and how damage is reported."""

import contextlib
from collections.abc import Iterator

from scorecam.core.results import RefusalError
from scorecam.core.words import say

MOST_JPEG_PIXELS = 250_000_000
MOST_OTHER_PIXELS = 64_000_000
MOST_WORKING_PIXELS = 26_000_000
"""No view is larger than this, which bounds the memory that a huge photo takes."""
MOST_PAGES = 50
"""Enough for the tables of a game of IOTA. A book is refused at once, and not after minutes."""


def check_size(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        size, most = round(width * height / 1e6), limit // 10**6
        sizes = say("{size} MP is over the limit of {most} MP", size=size, most=most)
        raise RefusalError(
            "too-large", say("{sizes} for this format; save a smaller copy", sizes=sizes)
        )


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        message = say(
            "the file is over the limit of {most_pages} pages; split it into several",
            most_pages=MOST_PAGES,
        )
        raise RefusalError("too-many-pages", message)


def damaged(kind: str) -> RefusalError:
    message = say("this {kind} file is truncated or damaged; copy or send it again", kind=kind)
    return RefusalError("damaged-file", message)


@contextlib.contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except (RefusalError, MemoryError, ImportError):
        raise
    except Exception as error:  # decoders raise all kinds of errors on damaged files
        raise damaged(kind) from error
