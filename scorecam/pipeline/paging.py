"""Looks for boards on each page of a file. A page without one gives the reason."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scorecam.core.game import Game
from scorecam.core.results import BLANK_PAGE, Problem, RefusalError
from scorecam.core.tags import Tag
from scorecam.core.words import say
from scorecam.pipeline import recognising, tagging
from scorecam.vision.geometry import Pixels
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo, PhotoFile


class PageResult(NamedTuple):
    """A board that was `seen`, or the reason for none. `page` is None in a file of one page."""

    page: int | None
    seen: Detection[Any] | Problem
    tags: tuple[Tag, ...] = ()


_BLANK = Problem(BLANK_PAGE, say("this page is blank"))
_BLANK_SIZE, _DARKEST_PAPER, _MOST_DARK_SHARE = 300, 200, 0.002
"""A page is blank if, scaled down to this many pixels, less than this share of it is darker than
the darkest paper, which is a brightness out of 255."""
_ANIMATED = Problem(
    "animated-photo", say("this is an animation, and only its first frame was read; send a still")
)


def detect(
    source: PhotoFile | bytes | Pixels, game: Game[Any] | None, edition: str | None
) -> list[PageResult]:
    """The boards on all pages. Raises `RefusalError` if the whole file is refused."""
    if not isinstance(source, PhotoFile | bytes):
        return _in_photo(Photo(source), None, game, edition)
    file = PhotoFile(source) if isinstance(source, bytes) else source
    if len(file.pages) > 1:
        return _with_page_numbers(
            [f for page in file.pages for f in _on_page(file, page, game, edition)]
        )
    found = _in_photo(file.photo(None), None, game, edition)
    return list(map(_with_animation_warning, found)) if file.animated else found


def _with_animation_warning(found: PageResult) -> PageResult:
    if isinstance(seen := found.seen, Problem):
        return found
    return found._replace(seen=replace(seen, problems=(*seen.problems, _ANIMATED)))


def _in_photo(
    photo: Photo, page: int | None, game: Game[Any] | None, edition: str | None
) -> list[PageResult]:
    """One photo's boards. Name tags are read even without a board, to know whose photo it is."""
    codes = []
    try:
        boards = recognising.detect(photo, game, edition)
        codes = tagging.codes(photo, boards)
        if blanked := tagging.blanked(photo, boards, codes):
            boards = recognising.detect(blanked, game, edition)
    except RefusalError as error:
        (tags,) = tagging.beside((), codes or tagging.codes(photo, ()))
        return [PageResult(page, error.problem, tags)]
    tagged = zip(boards, tagging.beside(boards, codes), strict=True)
    return [PageResult(page, tagging.questioned(board, codes), tags) for board, tags in tagged]


def _on_page(
    file: PhotoFile, page: int | None, game: Game[Any] | None, edition: str | None
) -> list[PageResult]:
    try:
        found = _in_photo(photo := file.photo(page), page, game, edition)
        is_blank = isinstance(found[0].seen, Problem) and _is_blank(photo)
    except RefusalError as error:
        return [PageResult(page, error.problem)]
    return [PageResult(page, _BLANK)] if is_blank else found


def _is_blank(photo: Photo) -> bool:
    pixels = photo.resized(min(_BLANK_SIZE / max(photo.width, photo.height), 1)).pixels
    return bool((pixels < _DARKEST_PAPER).mean() < _MOST_DARK_SHARE)


def _with_page_numbers(found: Sequence[PageResult]) -> list[PageResult]:
    """Adds the page's number to each refusal. If all pages share one, the file is refused."""
    first = found[0].seen
    if isinstance(first, Problem) and all(one.seen == first for one in found):
        raise RefusalError(
            first.code, say("all {count} pages: {message}", count=len(found), message=first.message)
        )
    return list(map(_with_page_number, found))


def _with_page_number(found: PageResult) -> PageResult:
    if not isinstance(seen := found.seen, Problem):
        return found
    message = say("page {page}: {message}", page=found.page, message=seen.message)
    return found._replace(seen=replace(seen, message=message))
