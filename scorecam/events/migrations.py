"""Turns what earlier releases stored into today's formats, so that no other module knows them.

`tests/stored` holds folders that those releases wrote.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from scorecam import registry
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events import spreadsheet
from scorecam.events.contents.parts import EventFile
from scorecam.events.model import Name


def step_manifest(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """An undo step's manifest. The first release did not record who had made the step.

    It also filed a step before it changed the files, so a kill could leave a step half done. That
    needs no conversion, since an undo accepts any file that is missing or is as it was before.
    """
    return {"by": "", "device": "", **manifest}


def correction_note(
    note: Mapping[str, Any],
    typed: EventFile,
    photos: Sequence[EventFile],
    is_older: Callable[[EventFile], bool],
) -> Mapping[str, Any]:
    """A ledger's note about the correction `typed`, in today's format.

    The first release, whose notes have no `earlier`, did not connect `Anna.jpg` with `anna.txt`.
    The correction counts as made for each photo of another spelling that `is_older` than it.
    """
    if "earlier" in note:
        return note
    missed = (p.record.sha256 for p in photos if p.stem != typed.stem and is_older(p))
    return {**note, "photos": [*note.get("photos", ()), *missed], "earlier": {}}


def evening(out: Path, *, by_place: bool) -> dict[str, Any]:
    """What `evening.json` would hold, for results in `out` that have none. Raises `UsageError`.

    Their spreadsheets do not say whether the totals are placement points (`by_place`).
    """
    try:
        rounds: dict[tuple[str, Name], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for row in (row for row in _rows(out / "results.csv") if row["counted"] == "yes"):
            rounds[row["game"], Name(row["player"])][row["round"]] += int(row["total"])
        players: dict[str, dict[str, Any]] = defaultdict(dict)
        places = _rows(out / "standings.csv")
        for row in (row for row in places if row["total"]):
            total = Fraction(row["total"].replace(",", "."))
            own = rounds[row["game"], Name(row["player"])]
            players[row["game"]][row["player"]] = [str(total), list(own.values())]
        is_final = all(row["status"] == "final" for row in places)
    except (KeyError, ValueError):
        raise UsageError(say("the results in {folder} cannot be read", folder=out)) from None
    games = {
        game.name: {
            "title": game.title,
            "lowest_wins": game.lowest_wins,
            "by_place": by_place,
            "players": players[game.name],
        }
        for game in registry.games()
        if game.name in players
    }
    return {"games": games, "final": is_final}


def _rows(path: Path) -> list[dict[str, str]]:
    if (rows := spreadsheet.headed(path, "total", say("the results"))) is None:
        raise KeyError(path)
    return [row for _, row in rows if any(row.values())]
