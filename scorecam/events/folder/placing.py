"""Where each file sits, as far as its path and the roster say."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from scorecam.core.words import name_key, tidy
from scorecam.events import names
from scorecam.events.folder.roster import NO_TABLE
from scorecam.events.model import Placed, Row
from scorecam.events.names import Named


class Said(NamedTuple):
    """`round` is None where it may be guessed. `label` is a player, or a turn with its player."""

    round: str | None
    table: str
    label: str | None
    claimed: int | None = None
    placed: Placed = Placed.BY_PATH

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(name_key(text or "") for text in (self.round, self.table, self.label))

    @property
    def is_aside(self) -> bool:
        return name_key(self.round or "") == names.ASIDE

    def with_row(self, row: Row) -> "Said":
        """A blank cell leaves what the path says."""

        def spelled(typed: str, of_path: str | None) -> str:
            """Excel saves `01` as `1`."""
            same = of_path and names.natural(typed) in ([], names.natural(of_path))
            return of_path if of_path and same else typed

        still_guessed = self.placed is Placed.BY_GUESS and not row.round
        return Said(
            spelled(row.round, self.round) or self.round,
            "" if row.table == NO_TABLE else spelled(row.table, self.table),
            row.player or self.label,
            self.claimed if row.claimed is None else row.claimed,
            Placed.BY_GUESS if still_guessed else Placed.BY_ROSTER,
        )


def by_paths(named: Mapping[str, Named], planned: Sequence[str] = ()) -> dict[str, Said]:
    """A folder with nothing but cameras' names in it may be a phone, and not a round."""
    tops = [(path.split("/")[0], one.label) for path, one in named.items() if "/" in path]
    known = set(map(name_key, planned))
    rounds = {top for top, label in tops if label or names.is_round(top) or name_key(top) in known}
    aside = {top for top, _ in tops if name_key(top) == names.ASIDE}
    round_of_loose_files = "" if rounds - aside else next(iter(planned), "1")
    found = {}
    for path, (_, label) in named.items():
        top, *below = path.split("/")[:-1] or [""]
        if top in rounds | aside:
            found[path] = Said(tidy(top), tidy("/".join(below)), label)
        elif label:
            found[path] = Said(round_of_loose_files, "", label, placed=Placed.BY_GUESS)
        else:
            found[path] = Said(None, "", None)
    return found


def by_rows(
    said: Mapping[str, Said], named: Mapping[str, Named], rows: Mapping[str, Row]
) -> dict[str, Said]:
    """A correction or a further photo goes wherever its photo goes."""
    by_stem: dict[str, list[Row]] = defaultdict(list)
    for path, row in rows.items():
        by_stem[name_key(named[path].stem)].append(row)

    def as_listed(path: str) -> Said:
        own = [rows[path]] if path in rows else []
        shared = by_stem[name_key(named[path].stem)] if names.is_text(path) or not own else []
        return reduce(Said.with_row, [*shared, *own], said[path])

    return {path: as_listed(path) for path in said}


def with_claims(
    said: Mapping[str, Said], named: Mapping[str, Named], rows: Sequence[Row]
) -> tuple[dict[str, Said], list[Row]]:
    """A claim needs no file where its round and player tell whose it is. The rest come back."""
    stems: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path, one in said.items():
        for round_ in {name_key(one.round or ""), ""} if one.label and not one.is_aside else ():
            stems[round_, name_key(one.label or "")][name_key(named[path].stem)].append(path)
    found, left = dict(said), []
    for row in rows:
        own = list(stems[name_key(row.round), name_key(row.player)].values())
        if len(own) != 1 or found[own[0][0]].claimed not in (None, row.claimed):
            left.append(row)
            continue
        for path in own[0]:
            found[path] = found[path].with_row(Row(row.where, "", "", "", "", row.claimed))
    return found, left
