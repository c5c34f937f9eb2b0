"""What people might call things, and decide."""

import random

from tests.events.hall.oracle import EASY, THIRTEEN, Decision, Hall, Hand, number_in

NAMES = ("Anna", "Ben", "Cem", "Dee", "Jörg", "m.mayer", "Eve Li", "O'Neil", "李")
ROUND_NAMES = (
    ("1", "2", "3", "4"),
    ("Round 1", "Round 2", "Round 3", "Round 4"),
    ("Round 9", "Round 10", "Round 11", "Round 12"),
    ("Heat", "Semifinal", "Final", "Decider"),
    ("Heat 1", "Heat 1.5", "Heat 2", "Final"),
    ("Heat 2", "Final 1", "Final 2", "Extra"),
    ("Round 10", "Höhe/2", "Final", "after"),
    ("2026-04-30", "2026-05-02", "2026-05-11", "2026-10-01"),
    ("30.4.2026", "2.5.2026", "11.5.2026", "1.10.2026"),
)
TABLES = ("1", "2", "window")
TIEBREAKS = ("wins", "head-to-head", "best-round", "last-round")


class Dice(random.Random):
    def chance(self, probability):
        return self.random() < probability

    def hall(self, folders=False):
        game = THIRTEEN if self.chance(0.15) else EASY
        count = self.choice((3, 3, 4, 6) if game == THIRTEEN else (2, 3, 3, 4, 4, 4, 5, 6))
        count += self.randint(0, 2) * folders  # where a whole round takes one step
        names = self.choice(ROUND_NAMES)
        self.round_names = [name.replace("/", "-") if folders else name for name in names]
        rules = self.ranking() | (
            self.seating(game) if self.chance(0.75 if folders else 0.55) else {}
        )
        rules |= self.plan(1) if self.chance(0.6) else {}
        return Hall(game, self.sample(NAMES, count), rules)

    def ranking(self):
        method = self.choice(
            (
                {"ranking": "sum"},
                {"ranking": "best-rounds", "best_rounds": self.randint(1, 2)},
                {"ranking": "placement", "points": [5, 3, 2, 1]},
                {"ranking": "placement", "points": self.choice(([1], [3, 1], [7, 3, 0]))},
            )
        )
        tiebreaks = self.sample(TIEBREAKS, self.choice((0, 1, 1, 2, 4)))
        return {"best_rounds": 0, "points": [], "tiebreaks": tiebreaks} | method

    def other_rules(self, hall):
        others = (self.seating(hall.game), self.plan(len(hall.begun)), self.plan(1), {"rounds": 0})
        return self.ranking() if self.chance(0.5) else self.choice(others)

    def seating(self, game):
        size = self.choice((3, 4) if game == THIRTEEN else (2, 2, 3, 4))
        return {"seating": self.choice(("standings", "mixed")), "table_size": size}

    def plan(self, least):
        count = max(least, self.choice((1, 2, 2, 2, 3)))
        return {"rounds": count if self.chance(0.35) else list(self.round_names[:count])}

    def score(self, game):
        """From so few that ties are common. No six hands hold more cards than the deck."""
        if game == THIRTEEN:
            return Hand(*(self.randint(0, 2) for _ in range(3)), self.randint(0, 1))
        return self.choice((0, 10, 10, 20, 20, 21, 30))

    def player(self, hall, strangers=0.12):
        return self.choice(NAMES if self.chance(strangers) or not hall.everyone else hall.everyone)

    def decision(self, hall):
        kind = self.choice(("late", "withdrawn", "byes", "byes", "adjustments"))
        player = self.player(hall, 0.7 if kind == "late" else 0.08)
        if kind == "adjustments":
            return Decision(kind, player, None, self.choice((-10, -2, -1, 1, 10)))
        free = [name for name in hall.rounds if not hall.file_of(name, player)]
        round_ = self.choice(free if free and self.chance(0.7) else hall.rounds or ["1"])
        if self.chance(0.1):
            round_ = self.choice(("7", "Nowhere", str(len(hall.begun) + 1)))
        elif hall.are_numbered and round_ in hall.begun and self.chance(0.5):
            round_ = str(number_in(round_))
        points = self.choice((None, None, 0, 4, 20)) if kind == "byes" else None
        return Decision(kind, player, round_, points)

    def tables(self, players, least):
        """Tables of at least `least`, if there are that many players."""
        players = self.sample(players, len(players))
        count = self.randint(1, max(1, min(len(TABLES), len(players) // least)))
        return {player: TABLES[i % count] for i, player in enumerate(players)}


def typed(game, score):
    if isinstance(score, Hand):
        return f"game: {game}\n" + "".join(f"{c}: {n}\n" for c, n in score._asdict().items())
    return f"game: {game}\nruling: {'absent' if score is None else f'total {score}'}\n"


def keys_of(decision):
    keys = {key: value for key, value in decision._asdict().items() if value is not None}
    return keys | ({"reason": "a reason"} if keys.pop("kind") == "adjustments" else {})
