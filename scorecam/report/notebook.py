"""A result, entry, hint or pad as an image, and as HTML for a notebook's cell."""

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from PIL import Image

from scorecam.core import language
from scorecam.core.results import FORMAT, Drawable, Entry, Hint, Result, ScorecamError, Status
from scorecam.core.words import joined, say
from scorecam.pads.results import Pad
from scorecam.report import advice, breakdown, pads
from scorecam.report import overlay as overlays
from scorecam.report.breakdown import Row, printable
from scorecam.report.origins import Origin
from scorecam.report.style import Style
from scorecam.report.templates import render
from scorecam.vision.photo import Photo

_Opener: TypeAlias = Callable[[Origin], Photo]

_MOST_SECTIONS = 12
"""A notebook's file stores every picture, so a long round shows only so many entries."""
_PICTURE_WIDTH, _QUALITY = 800, 80


class _Section(NamedTuple):
    """One entry, hint or pad. `jpeg` is its picture in base64, and `text` stands in for one."""

    title: str
    status: Status
    verdict: str
    rows: Sequence[Row]
    jpeg: str | None = None
    text: str | None = None


@language.english()
def overlay(result: Drawable, open_photo: _Opener) -> Image.Image:
    """Raises `ScorecamError` if there is nothing to draw, or a photo is gone."""
    if (image := _draw(result, open_photo, panel=True)) is None:
        raise ScorecamError(str(say("there is no overlay, since no board or pad was read to draw")))
    return image


@language.english()
def html(result: Drawable, open_photo: _Opener) -> str:
    """Has only inline styles, so it neither changes the notebook's look nor depends on it."""
    whole = result if isinstance(result, Result) else None
    parts = _most_urgent(whole.entries) if whole else [result]
    sections = [_with_picture(_section(part), part, open_photo) for part in parts]
    hidden = len(whole.entries) - len(sections) if whole else 0
    return "".join(render("notebook.html", result=whole, sections=sections, hidden=hidden))


def _most_urgent(entries: Sequence[Entry]) -> list[Drawable]:
    """The entries to show, in their order. Those that are not `ok` are the last to be left out."""
    by_urgency = sorted(range(len(entries)), key=lambda n: entries[n].status is Status.OK)
    return [entries[n] for n in sorted(by_urgency[:_MOST_SECTIONS])]


def _section(part: Drawable) -> _Section:
    if isinstance(part, Entry):
        title = printable(part.name) + ("" if part.total is None else f": {part.total}")
        rows = list(breakdown.rows(part, Style.of(part.game).wording))
        return _Section(title, part.status, breakdown.verdict(part), rows, text=part.state)
    if isinstance(part, Hint):
        wording = Style.of(part.game).wording
        title = advice.title(part) if part.hand else printable(part.entry.name)
        rows = list(advice.ranking(part) if part.moves else breakdown.rows(part.entry, wording))
        if part.moves and part.moves[0].items:
            rows += [Row("heading", part.moves[0].label), *advice.rows(part.moves[0], wording)]
        return _Section(title, part.status, breakdown.status(part.status), rows)
    assert isinstance(part, Pad)
    rows = [
        *pads.rows(part),
        *(row for one in part.sheets or [part] for row in pads.breakdown(one)),
    ]
    return _Section(pads.title(part), part.status, breakdown.status(part.status), rows)


def _with_picture(section: _Section, part: Drawable, open_photo: _Opener) -> _Section:
    try:
        image = _draw(part, open_photo, panel=False)
    except ScorecamError as error:
        note = Row("note", joined(": ", [say("no picture"), printable(str(error))]))
        return section._replace(rows=[*section.rows, note])
    if image is None:
        return section
    image.thumbnail((_PICTURE_WIDTH, image.height))
    image.save(file := io.BytesIO(), "JPEG", quality=_QUALITY)
    return section._replace(jpeg=base64.b64encode(file.getvalue()).decode())


def _draw(part: Drawable, open_photo: _Opener, *, panel: bool) -> Image.Image | None:
    if isinstance(part, Hint) and part.moves:
        return overlays.draw_hint(part, open_photo, panel=panel)
    if isinstance(part, Pad):
        photos = [
            open_photo(Origin(sheet.source)) if any(cell.outline for cell in sheet.cells) else None
            for sheet in part.sheets or [part]
        ]
        return overlays.draw_pad(part, photos, panel=panel) if part.columns else None
    part = part.entry if isinstance(part, Hint) else part
    if isinstance(part, Entry):
        # Without the panel, nothing would say that the best board is not the player's own.
        entry = part if panel else replace(part, best=None)
        part = Result(FORMAT, part.game, (), part.status, (entry,))
    assert isinstance(part, Result)
    return overlays.draw(part, open_photo, panel=panel)
