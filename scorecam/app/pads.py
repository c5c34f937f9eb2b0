"""A score pad on the page. The phone keeps its photo and corrections; nothing is stored here."""

import hashlib
from dataclasses import dataclass, field, replace

from scorecam import registry
from scorecam.app.state import HeldPad, State, Values
from scorecam.events.cache import digest
from scorecam.pads import tally
from scorecam.pads.grid import Grid
from scorecam.pads.results import Pad, called, flagged
from scorecam.pipeline import pads, paging
from scorecam.pipeline.inputs import Input
from scorecam.report import pad_drawing, pictures
from scorecam.report.pads import questions, verdict, winner
from scorecam.results import as_json
from scorecam.vision.geometry import as_outline, project
from scorecam.words import say

_PICTURE_SIZE = (1400, 1400)


@dataclass(frozen=True)
class Corrections:
    """`names` go by the columns, and may be more or fewer than those."""

    fixes: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    sums: str | None = None
    game: str | None = None

    def of(self, grid: Grid) -> Pad:
        game = registry.named(self.game) if self.game else None
        request = tally.Request((), game, pads.sums_named(self.sums))
        pad = tally.tally(pads.corrected(grid, self.fixes), "pad", request)
        if not any(self.names):
            return pad
        names = [*self.names, *[""] * len(pad.columns)][: len(pad.columns)]
        return tally.tally(pads.corrected(grid, self.fixes), "pad", replace(request, players=names))


def hold(state: State, data: bytes) -> str:
    """Reads a photo once, and gives its key. Raises `RefusalError`."""
    key = digest(hashlib.sha256(data).digest(), "pad")
    if key not in state.pads or key not in state.pictures:
        photo = paging.only_photo(Input(data, "").photo_bytes(), say("a pad"))
        grid, pad = pads.scanned(photo)
        where = pad_drawing.layout(pad, _PICTURE_SIZE)
        state.pictures[key] = pictures.upright(photo, where)
        state.pads[key] = HeldPad(grid, where.frame)
    return key


def view(state: State, key: str, corrections: Corrections) -> Values:
    """Outlines are in the pixels of its picture."""
    grid, frame = state.pads[key]
    pad = corrections.of(grid)
    outlines = pad_drawing.outlines(pad)
    return {
        "pad": as_json(pad),
        "picture": state.picture(key),
        "outlines": {cell: as_outline(project(frame, at)) for cell, at in outlines.items()},
        "players": [
            {
                "called": called(c.name),
                "verdict": verdict(c),
                "heading": as_outline(project(frame, c.heading)),
            }
            for c in pad.columns
        ],
        "flagged": sorted(flagged(pad)),
        "questions": questions(pad),
        "winner": winner(pad),
    }
