"""What has happened in the hall, and whether the manual lets its standings be final."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

EASY, THIRTEEN = "take-it-easy", "thirteen"
AWAY = ("late", "withdrawn")


class Hand(NamedTuple):
    blue: int
    yellow: int
    green: int
    red: int


class Sheet(NamedTuple):
    """`score` is a total, a hand of 13, or None for an excuse. `table` is what its path says."""

    round: str
    player: str
    score: int | Hand | None
    table: str = ""


class Decision(NamedTuple):
    kind: str
    player: str
    round: str | None = None
    points: int | None = None


class Matter(NamedTuple):
    """Something open. Unless it is `certain`, the manual allows a question but needs none."""

    code: str
    round: str | None = None
    about: str | Decision | None = None
    certain: bool = True


def number_in(name):
    """3 for `3` and for `Round 3`."""
    found = re.fullmatch(r"\D*(\d+)", name)
    return int(found[1]) if found else None


def means(one, other):
    """A number finds its round however that is written."""
    is_a_number = any(name.removeprefix("Round ").isdigit() for name in (one, other))
    return one == other or (is_a_number and number_in(one) == number_in(other))


@dataclass
class Hall:
    """`begun` is in the order of play, `sheets` are by file, and `seatings` by round and player."""

    game: str
    players: list = field(default_factory=list)
    rules: dict = field(default_factory=dict)
    begun: list = field(default_factory=list)
    over: set = field(default_factory=set)
    seatings: dict = field(default_factory=dict)
    sheets: dict = field(default_factory=dict)
    aside: dict = field(default_factory=dict)
    decisions: list = field(default_factory=list)

    # Rounds

    @property
    def planned(self):
        """Each planned round, by the name under which it has begun if it has."""
        plan = self.rules.get("rounds") or []
        if isinstance(plan, list):
            return [self._find(name, self.begun) or name for name in plan]
        numbers = [number_in(name) or 0 for name in self.begun]
        if self.are_numbered and max(numbers, default=0) <= plan:
            return [self._find(str(n), self.begun) or str(n) for n in range(1, plan + 1)]
        highest = max(numbers if all(numbers) else [len(numbers), *numbers])
        to_come = (str(highest + n) for n in range(1, plan + 1))
        return [*self._in_order, *to_come][:plan]

    @property
    def are_numbered(self):
        """As `Round 9` and `Round 10` are, but not `Heat 2` and `Final 1`."""
        words = {re.sub(r"\d+$", "", name) for name in self.begun}
        return len(words) <= 1 and None not in map(number_in, self.begun)

    @property
    def _in_order(self):
        return sorted(self.begun, key=number_in) if self.are_numbered else self.begun

    def with_round(self, name):
        return replace(self, begun=[*self.begun, name])

    @property
    def has_order(self):
        are_dates = all(re.fullmatch(r"\d{4}-\d\d-\d\d", name) for name in self.begun)
        is_listed = isinstance(self.rules.get("rounds"), list)
        return is_listed or self.are_numbered or are_dates or len(self.begun) < 2

    @property
    def rounds(self):
        """Those begun or planned, in order."""
        return list(dict.fromkeys([*self.planned, *self._in_order]))

    @staticmethod
    def _find(name, among):
        if name in among:
            return name
        found = [other for other in among if means(name, other)]
        return found[0] if len(found) == 1 else None

    def round_of(self, decision):
        return self._find(decision.round, self.rounds)

    # Players

    @property
    def everyone(self):
        late = (d.player for d in self.decisions if d.kind == "late")
        scored = (s.player for s in self.sheets.values() if s.score is not None)
        return list(dict.fromkeys([*self.players, *late, *scored]))

    @property
    def named(self):
        """Also those who have only a seat or an excuse."""
        seated = (player for seating in self.seatings.values() for player in seating)
        return list(
            dict.fromkeys([*self.everyone, *(s.player for s in self.sheets.values()), *seated])
        )

    def missed(self, decision):
        """The rounds that it takes its player out of."""
        if decision.kind == "adjustments" or not (round_ := self.round_of(decision)):
            return []
        rounds = self.rounds
        at = rounds.index(round_)
        return {"late": rounds[:at], "withdrawn": rounds[at:], "byes": [round_]}[decision.kind]

    def expected(self, round_):
        out = {d.player for d in self.decisions if round_ in self.missed(d)}
        everyone = dict.fromkeys([*self.everyone, *self.seatings.get(round_, ())])
        return [player for player in everyone if player not in out]

    def seated(self, round_):
        """The seating, without those who are away and have handed in nothing."""
        expected, seats = self.expected(round_), self.seatings[round_].items()
        return {p: table for p, table in seats if p in expected or self.file_of(round_, p)}

    def file_of(self, round_, player):
        return next((f for f, s in self.sheets.items() if s[:2] == (round_, player)), None)

    def scores(self, round_):
        return [s for s in self.sheets.values() if s.round == round_ and s.score is not None]

    def table_of(self, sheet):
        seating = self.seatings.get(sheet.round, {})
        only = min(seating.values()) if len(set(seating.values())) == 1 else ""
        return seating.get(sheet.player) or sheet.table or only

    def tables(self, round_):
        """The sheets with a score at each table."""
        tables = defaultdict(list)
        for sheet in self.scores(round_):
            tables[self.table_of(sheet)].append(sheet)
        return tables

    @property
    def places_count(self):
        by_places = {"wins", "head-to-head"} & set(self.rules.get("tiebreaks", ()))
        return self.rules.get("ranking") == "placement" or bool(by_places)

    # What is open

    def matters(self):
        found = [*self._of_the_plan(), *self._of_decisions()]
        for round_ in self.begun:
            found += [*self._of_players(round_), *self._of_tables(round_)]
        return found + list(self._of_deals() if self.game == THIRTEEN else ())

    def _of_the_plan(self):
        planned = self.planned
        yield from (Matter("unplayed", name) for name in planned if name not in self.begun)
        yield from (Matter("unplanned", n) for n in self.begun if planned and n not in planned)
        if not self.begun:
            yield Matter("unplayed")
        if not self.has_order and any(d.kind in AWAY for d in self.decisions):
            yield Matter("no-order", certain=False)

    @property
    def undecided(self):
        """Those of whom it is open in which rounds they play."""
        unordered = (d for d in self.decisions if d.kind in AWAY and not self.has_order)
        return {d.player for d in (*unordered, *(m.about for m in self._of_decisions()))}

    def _of_decisions(self):
        for decision in self.decisions:
            if not self._binds(decision):
                yield Matter("unclear-decision", about=decision)

    def _binds(self, decision):
        kind, player, _, points = decision
        if player not in self.named:
            return False
        played = {r for r in self.begun if player in (sheet.player for sheet in self.scores(r))}
        if kind == "adjustments":
            return bool(played)
        others = [d for d in self.decisions if d.player == player and d is not decision]
        return (
            self.round_of(decision) is not None
            and not played & set(self.missed(decision))
            and not any(self._contradict(decision, other) for other in others)
            and (kind != "byes" or points is not None or bool(played))
        )

    def _contradict(self, one, other):
        if one.kind == other.kind and one.kind in AWAY:
            return self.round_of(one) != self.round_of(other)
        if one.kind == other.kind == "byes":
            return self.round_of(one) == self.round_of(other) and one.points != other.points
        return bool(set(self.missed(one)) & set(self.missed(other)))

    def _of_players(self, round_):
        for player in self.expected(round_):
            if not self.file_of(round_, player):
                yield Matter("missing", round_, player)
        if not self.scores(round_):
            yield Matter("empty", round_, certain=False)

    def _of_tables(self, round_):
        tables, seating = self.tables(round_), self.seatings.get(round_)
        need_tables = self.places_count or self.game == THIRTEEN
        for sheet in self.scores(round_):
            table = self.table_of(sheet)
            if not table and (seating or (need_tables and len(tables) > 1)):
                yield Matter("no-seat", round_, sheet.player)
            elif sheet.table not in ("", table):
                is_certain = not self._are_folders_other_names(round_)
                yield Matter("other-seat", round_, sheet.player, is_certain)
            if self.places_count and len(tables[table]) == 1:
                yield Matter("alone", round_, sheet.player)
        is_to_be_seated = self.rules.get("seating", "none") != "none"
        if need_tables and is_to_be_seated and len(tables.get("", ())) > self.largest_table:
            yield Matter("no-seating", round_)

    def _are_folders_other_names(self, round_):
        """Nobody has changed places if table 1's folder is `window`, or if all of it is in `2`."""
        tables = self.tables(round_)
        pairs = {(table, s.table) for table, own in tables.items() for s in own if s.table}
        is_one_to_one = len(pairs) == len(dict(pairs)) == len({folder for _, folder in pairs})
        swapped = (table for table, folder in pairs if folder != table and folder in tables)
        return is_one_to_one and all(sheet.table for table in swapped for sheet in tables[table])

    @property
    def largest_table(self):
        """Three players in pairs share a table, and so do five in 13."""
        return max(self.rules.get("table_size", 4), 5 if self.game == THIRTEEN else 3)

    def _of_deals(self):
        for round_ in self.begun:
            for table, sheets in self.tables(round_).items():
                here = [s for s in self.sheets.values() if s.round == round_]
                hands = sum(self.table_of(sheet) == table for sheet in here)
                suits = list(zip(*(sheet.score for sheet in sheets), strict=True))[:3]
                has_a_majority = any(max(suit) and suit.count(max(suit)) == 1 for suit in suits)
                if not 3 <= len(sheets) <= hands <= 6:  # a third hand could take a majority
                    is_certain = len(sheets) > 6 or (hands < 3 and has_a_majority)
                    yield Matter("table-size", round_, table, is_certain)
        if self.begun and not self.planned and self.rounds[-1] not in self.over:
            last = self.tables(self.rounds[-1]).values()
            if any(len(self.begun) < len(sheets) for sheets in last):
                yield Matter("deals-to-come", self.rounds[-1])
            sizes = {len(t) for round_ in self.begun for t in self.tables(round_).values()}
            if sizes != {len(self.begun)} or any(s.score is None for s in self.sheets.values()):
                yield Matter("deals-to-come", self.rounds[-1], certain=False)
        if self.over and not (self.planned or self.has_order):
            yield Matter("no-order", certain=False)
