"""All that keeps standings from being final, apart from the questions about single boards.

Every planned seat must be filled or excused, every game over, and every decision borne out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scorecam import registry
from scorecam.core.options import Options
from scorecam.core.results import Status
from scorecam.core.words import counted, either, joined, listed, say, shown_path, some
from scorecam.events import names
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, Placed
from scorecam.events.names import round_title
from scorecam.events.plan import seating, settings
from scorecam.events.plan.decisions import unclear
from scorecam.events.plan.model import OpenItem, Plan, Round
from scorecam.events.standings import lineups
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.scoring import Score

MISSING, NOT_OVER, NOT_PLAYED = "missing-score", "not-over", "not-played"
ALONE, NO_SEATING, NO_ORDER = "alone-at-a-table", "no-seating", "no-order"

_Tables = Mapping[tuple[Name, Name, str], Mapping[Name, Sequence[Score]]]
"""For each round, table and game, the scores of each who plays there."""


def empty_seats(event: Event, scores: Sequence[Score]) -> list[Score]:
    """One for each row of the roster that fits no file, and for each player who is missing."""
    found = list(_promised(event, scores))
    present = defaultdict(set)
    for score in (
        score for score in (*scores, *found) if score.player or score.status is Status.REFUSED
    ):
        present[Name(score.round), score.game].add(Name(score.name))
    for round_ in (*event.plan.rounds, event.plan.unsorted):
        for game, players in round_.expected.items():
            here = present[round_.name, game] | present[round_.name, None]
            missing = sorted({*players} - here, key=lambda player: player.natural)
            found += (_missing(event, round_, game, player) for player in missing)
    return found


def _promised(event: Event, scores: Sequence[Score]) -> Iterator[Score]:
    """A row that claims nothing is met by any score of its player."""
    played = {score.game for score in scores if score.game}
    only_game = played.pop() if len(played) == 1 else None
    present = {(Name(round_), Name(s.name)) for s in scores for round_ in (s.round, "")}
    for row in event.promises:
        if row.claimed is None and (Name(row.round), Name(row.player)) in present:
            continue
        file = shown_path(row.file)
        lack = say("there is no file {file}", file=file) if file else say("no file is named")
        round_ = event.plan.find(Name(row.round))
        yield Score(
            round=row.round,
            table=row.table,
            game=(round_ and round_.game) or only_game,
            name=row.player or file,
            player=row.player or None,
            files=[file] if file else [],
            status=Status.REFUSED,
            claimed=row.claimed,
            reasons=[joined(": ", [row.where, lack])],
            codes=[MISSING],
        )


def _missing(event: Event, round_: Round, game: str, player: Name) -> Score:
    reason = either(
        say(
            "{name} is missing from this round; add their photo, or {file} with `ruling: absent`",
            name=player,
            file=f"{_folder_for(event, round_)}{names.stem(player.text)}.txt",
        ),
        say("nothing has been handed in yet"),
    )
    where = (round_.name.text, round_.seats.get(player, NONE).text, game, player.text, player.text)
    return Score(*where, [], Status.CHECK, reasons=[reason], codes=[MISSING])


def _folder_for(event: Event, round_: Round) -> str:
    """Where a new file lands in this round. Loose files are round 1 only while no folder is."""
    loose = (s for s in event.pile(round_.name).submissions if not s.top_folder)
    is_loose = any(s.placed is Placed.BY_GUESS and names.alone(s.address[0]).label for s in loose)
    return "" if is_loose or not round_.name else f"{round_.folder}/"


def open_items(
    event: Event, scored: Sequence[tuple[Lineup, Sequence[Score]]], scores: Sequence[Score]
) -> Iterator[OpenItem]:
    """`scores` are those of all lineups, and the empty seats."""
    plan, tables = event.plan, _tables(scores)
    yield from plan.unplaced
    yield from _unplayed(plan, scores)
    for lineup, own in scored:
        if lineup.is_of_turns and lineup.game:
            yield from _unfinished_turns(plan, lineup, own)
    yield from (deals := list(_unfinished_deals(plan, tables)))
    if not (deals or plan.has_an_order) and any(_unfinished_deals(plan, tables, any_order=True)):
        yield no_order(plan)
    yield from _tables_that_are_none(plan, tables, scores)
    yield from _pads_across_tables(event)
    yield from _names_without_numbers(event)
    yield from _contradicted_decisions(plan, scores)
    yield from _unused_pads(event, [lineup for lineup, _ in scored])


def _tables(scores: Sequence[Score]) -> _Tables:
    found: dict[tuple[Name, Name, str], dict[Name, list[Score]]] = defaultdict(dict)
    for s in scores:
        if s.player and s.game and (s.ruling != "absent" or s.turn is not None):
            found[Name(s.round), Name(s.table), s.game].setdefault(Name(s.name), []).append(s)
    return found


def _unplayed(plan: Plan, scores: Sequence[Score]) -> Iterator[OpenItem]:
    """A round whose game nothing tells expects nobody, but is no more finished for that."""
    with_scores = {Name(score.round) for score in scores}
    empty = [round_.name for round_ in plan.rounds if round_.name not in with_scores]
    first = [] if plan.rounds or scores or plan.unplayed else [plan.following.name]
    for name in (*empty, *plan.unplayed, *first):
        yield OpenItem(NOT_PLAYED, "", say("this round has not been played yet"), name)


def _settings_file(plan: Plan, name: Name, table: Name) -> str:
    """That of this table alone, since other games may not be over."""
    round_ = plan.find(name)
    return f"{round_.folder_for(table)}/{settings.FILE}" if round_ else settings.FILE


def _unfinished_turns(plan: Plan, lineup: Lineup, scores: Sequence[Score]) -> Iterator[OpenItem]:
    game, options = lineup.request.game, lineup.request.options
    if game and not (game.is_over(options) or any(score.ends_game for score in scores)):
        reason = either(
            say(
                "the game is not over; if it was broken off, put `over = true` into {file}",
                file=_settings_file(plan, lineup.round, lineup.table),
            ),
            say("the game is not over yet"),
        )
        yield OpenItem(NOT_OVER, game.title, reason, lineup.round, lineup.table, game.name)


def _unfinished_deals(plan: Plan, tables: _Tables, any_order: bool = False) -> Iterator[OpenItem]:
    """Where a game has several deals, each table that is its players' last must have had them.

    Sums only compare over equally many deals, so all tables play as many as the largest.
    """
    dealt: Counter[tuple[str, Name]] = Counter()
    largest: Counter[tuple[Name, str]] = Counter()
    for (round_, _, name), players in tables.items():
        dealt.update({(name, p): max(s.deals for s in own) for p, own in players.items()})
        largest[round_, name] = max(largest[round_, name], len(players))
    dealt.update((game, p) for one in plan.rounds for game in one.expected for p in one.byes)
    later: set[tuple[str, Name]] = set()
    for key in sorted(tables, key=lambda key: -plan.position(key[0])):
        (round_, table, name), game = key, registry.find(key[2])
        seats = {(name, player) for player in tables[key]}
        is_their_last, later = any_order or later.isdisjoint(seats), later | seats
        given = (plan.find(round_) or plan.unsorted).settings_at(table).given
        if not (game and is_their_last) or plan.regulations.rounds or given.get("over"):
            continue
        played, whole = max(dealt[seat] for seat in seats), game.deals(largest[round_, name])
        if left := -played % whole:
            lack = counted(
                "{count} deal of {whole} is still to come",
                "{count} deals of {whole} are still to come",
                left,
                whole=whole,
            )
            advice = say(
                "{lack}; if none is, put `over = true` into {file}",
                lack=lack,
                file=_settings_file(plan, round_, table),
            )
            yield OpenItem(NOT_OVER, game.title, either(advice, lack), round_, table, name)


def _tables_that_are_none(
    plan: Plan, tables: _Tables, scores: Sequence[Score]
) -> Iterator[OpenItem]:
    """A player alone, or a whole hall, where it matters who sat with whom."""
    rules = plan.regulations
    unsettled = {Name(s.round) for s in scores if s.unnamed or (MISSING in s.codes and not s.table)}
    for (round_, table, name), players in tables.items():
        game, own = registry.find(name), plan.find(round_) or plan.unsorted
        has_no_seat = bool(own.seating) and not table  # which its board says
        is_alone = len(players) == 1 and any(s.files for s in next(iter(players.values())))
        if is_alone and rules.counts_places and not has_no_seat and round_ not in unsettled:
            message = say(
                "nobody wins a table alone; seat this player with others, "
                "or set their score aside and give them a bye"
            )
            yield OpenItem(ALONE, next(iter(players)).text, message, round_, table, name)
        matters = rules.counts_places or (game is not None and game.contested(Options()))
        needed = len(seating.sizes(len(players), rules.table_size, seating.Limits.of(game)))
        if rules.seating != "none" and not own.seating and needed > 1 and matters:
            lack = say(
                "nothing says who of its {count} players sat at which table", count=len(players)
            )
            advice = say("{lack}; fill the tables into seating.csv", lack=lack)
            yield OpenItem(NO_SEATING, "", either(advice, lack), round_, game=name)


def _names_without_numbers(event: Event) -> Iterator[OpenItem]:
    for one in (one for one in event.pads if one.gives_scores):
        round_ = event.plan.find(one.round) or event.plan.unsorted
        accounted = {*round_.away, *event.pile(one.round).named}
        for name in (name for name in one.pad.idle if Name(name) not in accounted):
            message = say(
                "{file} has this name, but no number; type one, or delete the name",
                file=one.pad.source,
            )
            yield OpenItem("empty-column", name, message, one.round, one.table)


def _pads_across_tables(event: Event) -> Iterator[OpenItem]:
    """A pad with several players is one play. Where places count, it must be of whole tables."""
    for round_ in event.plan.rounds if event.plan.regulations.counts_places and event.pads else ():
        plays: dict[str, set[Name]] = defaultdict(set)
        for s in event.pile(round_.name).submissions:
            if s.column and s.parts[0].count > 1:
                plays[s.address[0]].add(s.seat.table)
        shared = Counter(table for tables in plays.values() for table in tables)
        files = [
            f
            for f, own in plays.items()
            if any(shared[t] > 1 and (len(own) > 1 or not t) for t in own)
        ]
        if files:
            lack = say("the pads {files} are not those of one table each", files=some(files))
            advice = say("{lack}; fill the tables into seating.csv", lack=lack)
            yield OpenItem(NO_SEATING, "", either(advice, lack), round_.name)


def _contradicted_decisions(plan: Plan, scores: Sequence[Score]) -> Iterator[OpenItem]:
    games, rounds = defaultdict(set), defaultdict(set)
    for score in (score for score in scores if score.has_played):
        games[Name(score.name)].add(score.game or "")
        rounds[Name(score.name)].add(Name(score.round))
    for round_ in plan.rounds:
        title = round_title(round_.name.text)
        for player in sorted(round_.away, key=lambda player: player.natural):
            kind = "byes" if player in round_.byes else "late or withdrawn"
            if round_.name in rounds[player] and player in round_.byes:
                fault = say(
                    "{name} has both a bye and a score in {round}", name=player, round=title
                )
            elif round_.name in rounds[player]:
                fault = say(
                    "{name} has a score in {round}, but had withdrawn or not entered yet",
                    name=player,
                    round=title,
                )
            elif round_.byes.get(player, 0) is None and games[player].isdisjoint(round_.expected):
                fault = say(
                    "{name} has no other score of this game; say what the bye in {round} is worth",
                    name=player,
                    round=title,
                )
            else:
                continue
            yield unclear(kind, player.text, fault)
    for change in plan.adjustments:
        name, own = change.player, sorted(games[Name(change.player)])
        if not change.game and len(own) > 1:
            fault = say(
                "say which game of {name} is meant: {games}", name=name, games=listed(own, "or")
            )
            yield unclear("adjustments", name, fault)
        elif not (change.game in own if change.game else own):
            yield unclear("adjustments", name, say("{name} has no score to adjust yet", name=name))


def _unused_pads(event: Event, found: Sequence[Lineup]) -> Iterator[OpenItem]:
    used = [lineups.pad_for(event, lineup.submissions[0]) for lineup in found if lineup.pad]
    for one in (one for one in event.pads if not one.gives_scores and one not in used):
        message = say("this pad is checked against nothing, since its boards have another")
        yield OpenItem("unused-pad", one.pad.source, message, one.round, one.table)


def no_order(plan: Plan) -> OpenItem:
    rounds = [round_.name.text for round_ in plan.rounds]
    lack = say(
        "the order of the rounds matters, and {rounds} do not tell it", rounds=listed(rounds)
    )
    line = "rounds = [{}]".format(", ".join(f'"{name}"' for name in rounds))
    advice = say(
        "{lack}; put {line} into {file}, in the right order",
        lack=lack,
        line=line,
        file=settings.FILE,
    )
    return OpenItem(NO_ORDER, say("Rounds"), either(advice, lack))
