"""Where each file sits, as far as its path and the roster say."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from scorecam.core.words import name_key, tidy
from scorecam.events import names
from scorecam.events.folder.roster import NO_TABLE
from scorecam.events.model import PlacedBy, RosterRow
from scorecam.events.names import ParsedName


class StatedSeat(NamedTuple):
    """What a file's path and roster row say. `label` is a player, or a turn such as `03-anna`.

    `round` is None if neither gives one, so that it may be guessed.
    """

    round: str | None
    table: str
    label: str | None
    claimed: int | None = None
    placed_by: PlacedBy = PlacedBy.PATH

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(name_key(text or "") for text in (self.round, self.table, self.label))

    @property
    def is_aside(self) -> bool:
        return name_key(self.round or "") == names.ASIDE

    def with_row(self, row: RosterRow) -> "StatedSeat":
        """Applies a roster's row. A blank cell keeps what the path says."""

        def spelled(typed: str, of_path: str | None) -> str:
            """Keeps the path's spelling of the same name, since Excel saves `01` as `1`."""
            same = of_path and names.natural(typed) in ([], names.natural(of_path))
            return of_path if of_path and same else typed

        still_guessed = self.placed_by is PlacedBy.GUESS and not row.round
        return StatedSeat(
            spelled(row.round, self.round) or self.round,
            "" if row.table == NO_TABLE else spelled(row.table, self.table),
            row.player or self.label,
            self.claimed if row.claimed is None else row.claimed,
            PlacedBy.GUESS if still_guessed else PlacedBy.ROSTER,
        )


def by_paths(named: Mapping[str, ParsedName], planned: Sequence[str] = ()) -> dict[str, StatedSeat]:
    """A folder that holds only cameras' names is taken for a phone's photos, not a round."""
    tops = [(path.split("/")[0], one.label) for path, one in named.items() if "/" in path]
    known = set(map(name_key, planned))
    rounds = {top for top, label in tops if label or names.is_round(top) or name_key(top) in known}
    aside = {top for top, _ in tops if name_key(top) == names.ASIDE}
    round_of_loose_files = "" if rounds - aside else next(iter(planned), "1")
    found = {}
    for path, (_, label) in named.items():
        top, *below = path.split("/")[:-1] or [""]
        if top in rounds | aside:
            found[path] = StatedSeat(tidy(top), tidy("/".join(below)), label)
        elif label:
            found[path] = StatedSeat(round_of_loose_files, "", label, placed_by=PlacedBy.GUESS)
        else:
            found[path] = StatedSeat(None, "", None)
    return found


def by_rows(
    stated: Mapping[str, StatedSeat], named: Mapping[str, ParsedName], rows: Mapping[str, RosterRow]
) -> dict[str, StatedSeat]:
    """Applies the roster. A photo's row also holds for its correction and its further photos."""
    by_stem: dict[str, list[RosterRow]] = defaultdict(list)
    for path, row in rows.items():
        by_stem[name_key(named[path].stem)].append(row)

    def as_listed(path: str) -> StatedSeat:
        own = [rows[path]] if path in rows else []
        shared = by_stem[name_key(named[path].stem)] if names.is_text(path) or not own else []
        return reduce(StatedSeat.with_row, [*shared, *own], stated[path])

    return {path: as_listed(path) for path in stated}


def with_claims(
    stated: Mapping[str, StatedSeat], named: Mapping[str, ParsedName], rows: Sequence[RosterRow]
) -> tuple[dict[str, StatedSeat], list[RosterRow]]:
    """Applies rows that name no file, but a player with one board there. Also returns the rest."""
    stems: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path, one in stated.items():
        for round_ in {name_key(one.round or ""), ""} if one.label and not one.is_aside else ():
            stems[round_, name_key(one.label or "")][name_key(named[path].stem)].append(path)
    found, left = dict(stated), []
    for row in rows:
        own = list(stems[name_key(row.round), name_key(row.player)].values())
        if len(own) != 1 or found[own[0][0]].claimed not in (None, row.claimed):
            left.append(row)
            continue
        for path in own[0]:
            found[path] = found[path].with_row(RosterRow(row.where, "", "", "", "", row.claimed))
    return found, left
