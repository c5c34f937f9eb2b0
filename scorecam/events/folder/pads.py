"""Tells a round's `pad.jpg` from the board of a player who is called so."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from scorecam.events.folder.placing import Said
from scorecam.events.library import Library
from scorecam.events.model import NONE, PAD, Name, Placed, RoundPad, Submission
from scorecam.events.parts import File
from scorecam.results import Status
from scorecam.words import name_key, say


def among(
    files: Sequence[File], said: Mapping[str, Said], players: Collection[str], library: Library
) -> list[RoundPad]:
    """`players` are the keys of the names that the settings and the roster give.

    One board or `pad.txt` anywhere shows that "pad" is a player, in every round.
    """
    named = [
        f for f in files if name_key(said[f.path].label or "") == PAD and not said[f.path].is_aside
    ]
    if PAD in players or any(_is_a_players(file, said[file.path]) for file in named):
        return []
    by_folder = defaultdict(list)
    for file in named:
        by_folder[PurePosixPath(file.path).parent].append(file)
    found = []
    for own in by_folder.values():
        typed = [file for file in own if not file.record.is_photo]
        pad, where = library.pad((typed or own)[-1]), said[own[0].path]
        if pad.status is not Status.REFUSED or (typed and not typed[-1].record.boards[0].game):
            found.append(RoundPad(Name(where.round or ""), Name(where.table), tuple(own), pad))
    return found


def _is_a_players(file: File, said: Said) -> bool:
    shows_a_board = any(board.body or board.ruling for board in file.record.boards)
    return shows_a_board or file.is_text or said.placed is Placed.BY_ROSTER


def unused(pads: Sequence[RoundPad], submissions: Sequence[Submission]) -> list[str]:
    seats = {(s.seat.round, table) for s in submissions for table in (s.seat.table, NONE)}
    return [
        say("{file} is checked against nothing, since no board is beside it", file=one.pad.source)
        for one in pads
        if (one.round, one.table) not in seats
    ]
