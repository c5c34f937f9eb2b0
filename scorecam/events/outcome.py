"""An event's scores and standings, with all that keeps them from being final."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorecam import registry
from scorecam.events import absences, decisions, names, standings
from scorecam.events.model import Event, Name, Placed
from scorecam.events.scoring import Score
from scorecam.events.standings import Standings
from scorecam.events.tables import Table
from scorecam.results import Status
from scorecam.words import either, joined, listed, say, shown_path

MISSING, NOT_OVER = "missing-score", "not-over"


@dataclass(frozen=True)
class Outcome:
    """`unfinished` has one for each game that is still being played, and each unclear decision."""

    event: Event
    tables: Sequence[Table]
    scores: Sequence[Score]
    unfinished: Sequence[Score]
    standings: Sequence[Standings]

    @cached_property
    def queue(self) -> list[tuple[Score, bool]]:
        """What needs a person, and whether it could change a rank. Those that could come first."""
        decisive = {id(s) for table in self.standings for p in table.places for s in p.decisive}
        decisive |= {id(s) for s in self.scores if s.unnamed and s.game}
        still_open = (s for s in (*self.scores, *self.unfinished) if s.status is not Status.OK)
        return sorted(((s, id(s) in decisive) for s in still_open), key=lambda pair: not pair[1])


def outcome(event: Event, tables: Sequence[Table], scored: Sequence[Sequence[Score]]) -> Outcome:
    """`scored` has the scores of each table."""
    scores = [score for table in scored for score in table]
    scores += list(_promised(event, scores))
    scores += list(_missing(event, scores))
    scores.sort(key=lambda score: names.natural(score.round))
    unfinished = [_unfinished(table) for table in tables if not table.is_over]
    unfinished += decisions.unclear(event, scores)
    ranked = standings.standings([*scores, *unfinished], event.settings.regulations)
    return Outcome(event, tables, scores, unfinished, ranked)


def _promised(event: Event, scores: Sequence[Score]) -> Iterator[Score]:
    """Rows that fit no file, unless they claim nothing and the player has a score anyway."""
    played = {score.game for score in scores if score.game}
    only_game = played.pop() if len(played) == 1 else None
    games = {round_.name: round_.game.name for round_ in event.rounds if round_.game}
    present = {(Name(round_), Name(s.name)) for s in scores for round_ in (s.round, "")}
    for row in event.promises:
        if row.claimed is None and (Name(row.round), Name(row.player)) in present:
            continue
        file = shown_path(row.file)
        lack = say("there is no file {file}", file=file) if file else say("no file is named")
        yield Score(
            round=row.round,
            table=row.table,
            game=games.get(Name(row.round), only_game),
            name=row.player or file,
            player=row.player or None,
            files=[file] if file else [],
            status=Status.REFUSED,
            claimed=row.claimed,
            reasons=[joined(": ", [row.where, lack])],
            codes=[MISSING],
        )


def _missing(event: Event, scores: Sequence[Score]) -> Iterator[Score]:
    present: dict[tuple[Name, str], set[Name]] = defaultdict(set)
    for round_ in (round_ for round_ in event.rounds if round_.game):
        present[round_.name, round_.game.name if round_.game else ""] = set()
    in_rounds = {game for _, game in present}
    for score in scores:
        if score.game and score.player and (score.round or score.game not in in_rounds):
            present[Name(score.round), score.game].add(Name(score.player))
    for (name, game), players in present.items():
        folder = _folder_for(event, name)
        for player in absences.missing(event, name, game, players):
            file = folder + names.stem(player.text) + ".txt"
            yield _absence(player.text, name.text, game, file)


def _folder_for(event: Event, name: Name) -> str:
    """Where a new file lands in this round. Loose files are round 1 only while no folder is."""
    known = next((round_ for round_ in event.rounds if round_.name == name), None)
    loose = (s for s in (known.submissions if known else ()) if "/" not in s.address[0])
    if known is None or any(
        names.alone(s.address[0]).label and s.placed is Placed.BY_GUESS for s in loose
    ):
        return ""
    return f"{known.folder}/"


def _absence(name: str, round_: str, game: str, file: str) -> Score:
    reason = either(
        say(
            "{name} is missing from this round; add their photo, or {file} with `ruling: absent`",
            name=name,
            file=file,
        ),
        say("nothing has been handed in yet"),
    )
    return Score(round_, "", game, name, name, [], Status.CHECK, reasons=[reason], codes=[MISSING])


def _unfinished(table: Table) -> Score:
    assert table.game
    game = registry.named(table.game)
    switches = (f"`{setting.name} = true`" for setting in game.settings if setting.default is False)
    reason = either(
        say(
            "the game is not over; once it is, put {switches} into scorecam.toml",
            switches=listed(switches, "or"),
        ),
        say("the game is not over yet"),
    )
    where = (table.round.text, table.name.text, table.game, game.title, None, ())
    return Score(*where, Status.CHECK, reasons=[reason], codes=[NOT_OVER])
