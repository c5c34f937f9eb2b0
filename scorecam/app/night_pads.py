"""Stores a pad from the pad screen in the game night, as files that give the same result."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.app.pads import PadPlay
from scorecam.app.state import State
from scorecam.core.results import RefusalError, Status, UsageError
from scorecam.core.textform import ABOUT
from scorecam.core.words import say
from scorecam.events.contents.records import Reader
from scorecam.events.edits import pads as edits
from scorecam.events.edits.edit import Edit, IfTaken, Upload
from scorecam.events.event import Event
from scorecam.events.folder.pads import as_scores, request_for
from scorecam.events.plan.settings import Settings
from scorecam.pads.request import NO_GAME
from scorecam.pads.results import Pad
from scorecam.pipeline import pads
from scorecam.pipeline.inputs import Input
from scorecam.report.spreadsheets import of_totals, with_names


def attached(
    state: State,
    event: Event,
    place: tuple[str, str],
    photos: Sequence[Upload],
    play: PadPlay,
    taken: IfTaken,
) -> Edit:
    """`place` is a round and a table. The pad is scored as that round's game."""
    pad = replace(play, game=NO_GAME).scored(state)
    where = edits.location_for(event, *place, [column.name for column in pad.columns])
    if where.gives_scores:
        settings = where.round.settings_at(where.table)
        pad = play.scored(state, request_for(settings, event.settings))
        numbers = _numbers(pad, settings, event)
    elif pad.sheets or play.columns == "games":
        raise UsageError(say("boards are checked against one sheet, with a column for each player"))
    else:
        numbers = with_names(pad) if play.sheets[0].fixes or play.sums or play.columns else b""
    typed = []
    if numbers:
        about = "".join(f"{ABOUT}{photo.record.sha256}\r\n" for photo in photos)
        data = numbers + about.encode()
        typed.append(Upload(data, ".csv", state.night.library.record(data, Reader())))
    return edits.attach(event, where, [*photos, *typed], pad, taken)


def _numbers(pad: Pad, settings: Settings, event: Event) -> bytes:
    """The pad as CSV: every number if that reads back the same, and otherwise only the totals."""
    if not pad.sheets:
        whole = with_names(pad)
        given = [Input(whole, "pad")]
        read = as_scores(
            lambda asked: pads.read(given, asked), settings, event.settings, is_typed=True
        )
        if _summary(read) == _summary(pad):
            return whole
    if pad.status is not Status.OK or any(column.total is None for column in pad.columns):
        raise RefusalError("open-pad", say("answer the pad's questions first"))
    return of_totals(pad)


def _summary(pad: Pad) -> list[tuple[str, float | None, Status]]:
    return [(column.name, column.total, column.status) for column in pad.columns]
