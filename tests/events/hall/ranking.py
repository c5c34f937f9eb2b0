"""The right standings of a hall, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby

from tests.events.hall.oracle import THIRTEEN

NOTHING = float("-inf")


def cost(hand, hands):
    """In 13, a red card costs 2, and any other 1 unless its holder alone has the most of them."""
    suits = (n for i, n in enumerate(hand[:3]) if sum(other[i] >= n for other in hands) > 1)
    return sum(suits) + 2 * hand.red


class Ranking:
    """Inside it more is always better, so 13's scores are negative."""

    def __init__(self, hall):
        self.hall, self.rules = hall, hall.rules
        self.sign = -1 if hall.game == THIRTEEN else 1
        self.by_place = self.rules.get("ranking") == "placement"
        self.unit = 1 if self.by_place else self.sign
        self.needs_order = False
        self.tables, self.scores, self.worth = [], defaultdict(dict), defaultdict(dict)
        for round_ in hall.begun:
            for sheets in hall.tables(round_).values():
                self._add_table(round_, sheets)
        for bye in (d for d in hall.decisions if d.kind == "byes"):
            played = [self.worth[bye.player][round_] for round_ in self.scores[bye.player]]
            self.worth[bye.player][hall.round_of(bye)] = (
                Fraction(sum(played), len(played)) if bye.points is None else self.unit * bye.points
            )

    def _add_table(self, round_, sheets):
        hands = [sheet.score for sheet in sheets]
        table = {s.player: -cost(s.score, hands) if self.sign < 0 else s.score for s in sheets}
        self.tables.append(table)
        for player, score in table.items():
            self.scores[player][round_] = self.worth[player][round_] = score
            if self.by_place:
                ahead = sum(other > score for other in table.values())
                level = sum(other == score for other in table.values())
                points = self.rules["points"][ahead : ahead + level]
                self.worth[player][round_] = Fraction(sum(points), level)

    def counted(self, player):
        most = self.rules["best_rounds"] if self.rules.get("ranking") == "best-rounds" else None
        return sorted(self.worth[player].values(), reverse=True)[:most]

    def total(self, player):
        own = (d for d in self.hall.decisions if d[:2] == ("adjustments", player))
        return sum(self.counted(player)) + self.unit * sum(d.points for d in own)

    def _merit(self, criterion, player, tied):
        tables = [table for table in self.tables if player in table]
        match criterion:
            case "total":
                return len(self.counted(player)) if self.unit < 0 else 0, self.total(player)
            case "wins":
                return sum(table[player] == max(table.values()) for table in tables)
            case "head-to-head":
                met = [(t[player], t[other]) for t in tables for other in tied if other in t]
                return sum((own > theirs) - (own < theirs) for own, theirs in met)
            case "best-round":
                return max(self.scores[player].values(), default=NOTHING)
            case "last-round":
                self.needs_order |= len(tied) > 1
                return self.scores[player].get(self.hall.rounds[-1], NOTHING)

    def _groups(self, tied, criteria):
        if not criteria:
            return [tied]
        merits = {player: self._merit(criteria[0], player, tied) for player in tied}
        parts = groupby(sorted(tied, key=merits.get, reverse=True), merits.get)
        return [group for _, part in parts for group in self._groups(list(part), criteria[1:])]

    def places(self):
        """The rank and total of each player who has a score or a bye."""
        places, players = {}, [player for player, worth in self.worth.items() if worth]
        for group in self._groups(players, ["total", *self.rules.get("tiebreaks", ())]):
            rank = len(places) + 1
            places |= {player: (rank, self.unit * self.total(player)) for player in group}
        return places
