"""Look-ups among the submissions of one round.

An edit makes new indexes only for the rounds that it touches, so its cost does not grow with the
event.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorecam.events.model import Name, PlacedBy, Submission, paths_of


@dataclass(frozen=True, eq=False)
class RoundIndex:
    """A round's submissions, without stray files and those set aside."""

    submissions: Sequence[Submission] = ()

    @cached_property
    def _by_table(self) -> dict[Name, list[Submission]]:
        found = defaultdict(list)
        for submission in self.submissions:
            found[submission.seat.table].append(submission)
        return dict(sorted(found.items(), key=lambda pair: pair[0].natural))

    def at(self, table: Name) -> Sequence[Submission]:
        return self._by_table.get(table, ())

    @cached_property
    def paths(self) -> tuple[str, ...]:
        return paths_of(self.submissions)

    def paths_at(self, table: Name) -> tuple[str, ...]:
        own = self.at(table)
        return self.paths if len(own) == len(self.submissions) else paths_of(own)

    def folder_of(self, round_: Name) -> str | None:
        """The round's folder as it is spelt on the disk, if any submission lies in it."""
        own = (s.address[0] for s in self.submissions if s.top_folder == round_.key)
        return next((path.split("/")[0] for path in own), None)

    @cached_property
    def games(self) -> list[str]:
        """The games played in this round, the commonest first."""
        return [g for g, _ in Counter(s.game for s in self.submissions if s.game).most_common()]

    @cached_property
    def named(self) -> dict[Name, None]:
        """Every player who has handed in anything, even if only an excuse."""
        return dict.fromkeys(s.owner for s in self.submissions if s.owner)

    @cached_property
    def _playing(self) -> list[Submission]:
        return [s for s in self.submissions if s.seat.turn is not None or s.ruling != "absent"]

    @cached_property
    def players(self) -> dict[str, dict[Name, None]]:
        """For each game, the players who take part in it."""
        found: dict[str, dict[Name, None]] = defaultdict(dict)
        for s in self._playing:
            if s.game and s.owner and s.ruling != "absent":
                found[s.game][s.owner] = None
        return found

    @cached_property
    def excused(self) -> set[Name]:
        return self.named.keys() - {submission.owner for submission in self._playing}

    @cached_property
    def seating(self) -> dict[Name, list[Name]]:
        """The players at each table, going by their boards. An absent player is at no table."""
        found: dict[Name, dict[Name, None]] = {s.seat.table: {} for s in self._playing}
        for submission in (s for s in self._playing if s.owner):
            found[submission.seat.table][submission.owner] = None
        return {
            table: sorted(found[table], key=lambda player: player.natural)
            for table in self._by_table
            if table in found
        }

    @cached_property
    def is_undated_guess(self) -> bool:
        """Whether the round was guessed from photos without times, so its position is unsure."""
        return all(s.placed_by is PlacedBy.GUESS and not s.parts[0].taken for s in self.submissions)

    @cached_property
    def by_slot(self) -> Mapping[Hashable, list[Submission]]:
        """The submissions in each `Submission.slot`. More than one is a clash."""
        found = defaultdict(list)
        for submission in (s for s in self.submissions if not s.is_ruled_out):
            found[submission.slot].append(submission)
        return found

    @cached_property
    def turns(self) -> Mapping[tuple[str | None, Name], list[Submission]]:
        """The turns of each game and player."""
        found = defaultdict(list)
        for submission in (s for s in self.submissions if s.seat.turn is not None):
            found[submission.game, submission.seat.player].append(submission)
        return found

    @cached_property
    def by_duplicate_key(self) -> Mapping[Hashable, list[Submission]]:
        found = defaultdict(list)
        for submission in self.submissions:
            for key in submission.duplicate_keys:
                found[key].append(submission)
        return found


def by_rounds(
    submissions: Iterable[Submission], earlier: Mapping[Name, RoundIndex]
) -> dict[Name, RoundIndex]:
    """An index for each round. Reuses one of the `earlier` if it has the same submissions."""
    by_round = defaultdict(list)
    for submission in submissions:
        by_round[submission.seat.round.key].append(submission)
    found = {}
    for own in by_round.values():
        was = earlier.get(name := own[0].seat.round, RoundIndex())
        is_same = len(own) == len(was.submissions) and all(map(operator.is_, own, was.submissions))
        found[name] = was if is_same else RoundIndex(own)
    return found
