"""What the manual promises of `final`, plays and seatings. A breach raises `BrokenError`."""

from collections import Counter, defaultdict
from itertools import combinations

from tests.events.hall.oracle import THIRTEEN
from tests.events.hall.ranking import Ranking, cost

ROUNDING = 0.0051
"""Totals are shown with two decimals. Ranks get no such leeway."""


class BrokenError(AssertionError):
    def __init__(self, kind, *details):
        super().__init__(kind, *details)
        self.kind = kind


def require(holds, kind, *details):
    if not holds:
        raise BrokenError(kind, *details)


def check_standings(hall, final, places):
    """`places` has a rank and a total for each player with a total."""
    matters = hall.matters()
    if certain := [matter for matter in matters if matter.certain]:
        require(not final, "false final", certain)
        return
    ranking = Ranking(hall)
    right = ranking.places()
    if final:
        require(places.keys() == right.keys(), "false final", "players", places, right)
        for player, (rank, total) in right.items():
            is_right = places[player][0] == rank and abs(places[player][1] - total) < ROUNDING
            require(is_right, "false final", "places", places, right)
    else:
        require(matters or (ranking.needs_order and not hall.has_order), "needless question")


def check_plays(hall, plays, final):
    """A finished play has its table's true scores, and lacks nobody who should sit there."""
    listed = {(play["round"], play["table"]): play["finishers"] for play in plays}
    for (round_, table), finishers in listed.items():
        sheets = hall.tables(round_)[table]
        hands = [sheet.score for sheet in sheets]
        right = {
            s.player: cost(s.score, hands) if hall.game == THIRTEEN else s.score for s in sheets
        }
        require(
            {one["player"]: one["score"] for one in finishers} == right, "false play", finishers
        )
        missing = (m.about for m in hall.matters() if (m.code, m.round) == ("missing", round_))
        seats = [hall.seatings.get(round_, {}).get(player, table) for player in missing]
        require(table not in seats, "play lacks a player", round_, table)
    played = {(round_, table) for round_ in hall.begun for table in hall.tables(round_)}
    require(not final or listed.keys() == played, "play not listed", listed, played)


def tables_of(seating):
    tables = defaultdict(set)
    for player, table in seating.items():
        tables[table].add(player)
    return tables


def seating_of(tables):
    """Each player's table, from each table's players."""
    seating = {player: table for table, players in tables.items() for player in players}
    require(len(seating) == sum(map(len, tables.values())), "two seats", tables)
    return seating


def as_named_in(new, old):
    """The old seating, with the names that its tables have got from their folders."""
    names = {table: new[player] for player, table in old.items() if player in new}
    is_renamed = len(set(names.values())) == len(names) and all(
        new[player] == names[old[player]] for player in old.keys() & new.keys()
    )
    return {p: names.get(table, f"old {table}") for p, table in old.items()} if is_renamed else old


def check_seated(hall, round_, seating):
    """Whoever is excused may keep a seat or lose it. A table of 13 may be full, or too empty."""
    playing = {sheet.player for sheet in hall.scores(round_)}
    expected = {p for p in hall.expected(round_) if p in hall.everyone}
    only_excused = set(hall.named) - set(hall.everyone)
    allowed = {*hall.expected(round_), *only_excused, *hall.undecided}
    waiting = {player for player in expected if not hall.file_of(round_, player)}
    is_possible = len(waiting | playing) >= (3 if hall.game == THIRTEEN else 2)
    is_possible &= hall.game != THIRTEEN or set(map(len, tables_of(seating).values())) != {6}
    unseated = waiting - hall.undecided - seating.keys()
    require(not (unseated and is_possible), "no seat", round_, seating)
    needless = [p for p in seating.keys() - allowed if not hall.file_of(round_, p)]
    require(not needless, "needless seat", round_, seating)


def check_drawn(hall, round_, seating):
    check_seated(hall, round_, seating)
    if not seating.keys() <= set(hall.expected(round_)):
        return  # a board of somebody who is away has to lie somewhere
    tables = list(tables_of(seating).values())
    sizes, least = sorted(map(len, tables)), 3 if hall.game == THIRTEEN else 2
    if not sizes:
        return
    require(sizes[0] >= min(least, len(seating)), "table too small", seating)
    if hall.game == THIRTEEN and not hall.rules.get("rounds") and round_ != hall.rounds[0]:
        return  # the tables stay until their game is over
    if hall.game == THIRTEEN and not hall.planned and hall.rounds[0] != round_:
        return  # its tables stay until their game is over
    require(sizes[-1] <= min(hall.largest_table, sizes[0] + 1), "uneven tables", seating)
    met = Counter(
        pair
        for earlier in hall.rounds[: hall.rounds.index(round_)]
        for sheets in hall.tables(earlier).values()
        for pair in combinations(sorted(sheet.player for sheet in sheets), 2)
    )

    def rematches(tables):
        return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2))

    is_next = all(m.code == "unplayed" or m.round == round_ for m in hall.matters())
    if is_next and hall.has_order and round_ == hall.begun[-1] and rematches(tables):
        fewest = min(map(rematches, _partitions(set(seating), sizes)))
        require(fewest, "avoidable rematch", seating, met)


def _partitions(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(sorted(players), sizes[0]):
        yield from ([table, *rest] for rest in _partitions(players - set(table), sizes[1:]))


def check_adjusted(hall, round_, old, new):
    """After a player has come or gone. `hall` knows of that already."""
    playing = {sheet.player for sheet in hall.scores(round_)}
    absent = {player for player in old | new if hall.file_of(round_, player)} - playing
    busy, stayed = set(map((new | old).get, playing)), (old.keys() & new.keys()) - absent
    busy |= {sheet.table for sheet in hall.scores(round_)}
    moved = {player for player in stayed if old[player] != new[player]}
    require(not any(old[p] in busy for p in moved), "moved from a busy table", round_, old, new)
    require(playing & old.keys() <= new.keys(), "unseated with a score", round_, old, new)
    least = 3 if hall.game == THIRTEEN else 2
    is_short = any(len(players & stayed) < least for players in tables_of(old).values())
    is_short |= hall.game == THIRTEEN and len(tables_of(new)) > len(tables_of(old))  # all were full
    require(is_short or not moved, "moved needlessly", round_, old, new)
    tables = tables_of({player: new[player] for player in new.keys() - absent})
    for table, players in tables.items():
        if len(players) == 1 < len(tables) and old != new and hall.game != THIRTEEN:
            require(table in busy and tables.keys() <= busy, "left alone", round_, old, new)


def check_decided(hall, round_, player, was_expected, seating):
    """A decision gives its player a seat, or takes it."""
    is_expected = player in hall.expected(round_) and player in hall.everyone
    is_clear = hall.has_order and player not in hall.undecided
    if is_expected != was_expected and is_clear and not hall.file_of(round_, player):
        require((player in seating) == is_expected, "decision without effect", round_, seating)
