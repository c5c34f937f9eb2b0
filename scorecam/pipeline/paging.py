"""Goes through a file's pages, so that each gives a board or says why it does not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from scorecam.games.game import Game
from scorecam.pipeline import recognising
from scorecam.results import Problem, RefusalError
from scorecam.vision.geometry import Pixels
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo, PhotoFile
from scorecam.words import say

_Found: TypeAlias = tuple[int | None, Detection[Any] | Problem]

_ANIMATED = Problem(
    "animated-photo", say("this is an animation, and only its first frame was read; send a still")
)


def detect(
    source: PhotoFile | bytes | Pixels, game: Game[Any] | None, edition: str | None
) -> list[_Found]:
    """Each with its page, or None for an only one. Raises `RefusalError` for the whole file."""
    if not isinstance(source, PhotoFile | bytes):
        return [(None, seen) for seen in recognising.detect(Photo(source), game, edition)]
    file = PhotoFile(source) if isinstance(source, bytes) else source
    if len(file.pages) > 1:
        return _labelled([f for page in file.pages for f in _on_page(file, page, game, edition)])
    detections = recognising.detect(file.photo(None), game, edition)
    more = (_ANIMATED,) if file.animated else ()
    return [(None, replace(seen, problems=(*seen.problems, *more))) for seen in detections]


def check_single(file: PhotoFile, purpose: str) -> None:
    if len(file.pages) > 1:
        message = say(
            "the file has {count} pages, but {purpose} takes one; save it alone",
            count=len(file.pages),
            purpose=purpose,
        )
        raise RefusalError("too-many-pages", message)


def only_photo(source: PhotoFile | bytes | Pixels, purpose: str) -> Photo:
    if not isinstance(source, PhotoFile | bytes):
        return Photo(source)
    file = PhotoFile(source) if isinstance(source, bytes) else source
    check_single(file, purpose)
    return file.photo(None)


def _on_page(
    file: PhotoFile, page: int | None, game: Game[Any] | None, edition: str | None
) -> list[_Found]:
    try:
        return [(page, seen) for seen in recognising.detect(file.photo(page), game, edition)]
    except RefusalError as error:
        return [(page, error.problem)]


def _labelled(found: Sequence[_Found]) -> list[_Found]:
    """Refusals name their pages. One that holds for all, as for a book of rules, is given once."""
    first = found[0][1]
    if isinstance(first, Problem) and all(seen == first for _, seen in found):
        raise RefusalError(
            first.code, say("all {count} pages: {message}", count=len(found), message=first.message)
        )
    return [
        (
            page,
            replace(seen, message=say("page {page}: {message}", page=page, message=seen.message)),
        )
        if isinstance(seen, Problem)
        else (page, seen)
        for page, seen in found
    ]
