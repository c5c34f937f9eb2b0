"""Gives a round or a table its score pad, or takes it away."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.events import names
from scorecam.events.edits.edit import Edit, place_named
from scorecam.events.edits.photos import Upload
from scorecam.events.errors import ConflictError
from scorecam.events.model import PAD, Event, Name, RoundPad
from scorecam.pads.results import Pad
from scorecam.words import quoted, say


def attach(event: Event, name: str, table: str, uploads: Sequence[Upload], pad: Pad) -> Edit:
    """In place of any earlier one. `uploads` are its photo, its corrected numbers, or both."""
    round_ = event.round(name)
    at = place_named(table, round_.tables)
    if event.has_a_player_called_pad:
        message = say("a player or a board is called {name}; rename it first", name=quoted(PAD))
        raise ConflictError("in-use", message)
    if any(names.stem(place.text) != place.text for place in (round_.name, at)):
        message = say("a pad needs a round and a table whose names a folder can have")
        raise ConflictError("in-use", message)
    stem = f"{round_.folder_for(at)}/{PAD}"
    files = tuple(upload.named(stem + upload.suffix) for upload in uploads)
    others = detach(event, name, at.text).event.pads
    attached = RoundPad(round_.name, at, files, pad)
    return Edit(replace(event, pads=(*others, attached)), "add-pad", round_.name.text)


def detach(event: Event, name: str, table: str) -> Edit:
    others = tuple(one for one in event.pads if (one.round, one.table) != (Name(name), Name(table)))
    return Edit(replace(event, pads=others), "remove-pad", name)
