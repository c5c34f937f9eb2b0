"""Finds what has not been handed in: a player's score, a pad's number, or a whole round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.core.results import Status
from scorecam.core.words import either, joined, say, shown_path
from scorecam.events import names
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, PlacedBy
from scorecam.events.plan.model import OpenItem, Plan, Round
from scorecam.events.standings.scoring import Score

MISSING, NOT_PLAYED = "missing-score", "not-played"


def empty_seats(event: Event, scores: Sequence[Score]) -> list[Score]:
    """An open score for each missing player, and for each roster row that fits no file."""
    found = list(_for_unmatched_rows(event, scores))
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


def _for_unmatched_rows(event: Event, scores: Sequence[Score]) -> Iterator[Score]:
    """A row without a claim is satisfied by any score of its player in its round."""
    played = {score.game for score in scores if score.game}
    only_game = played.pop() if len(played) == 1 else None
    present = {(Name(round_), Name(s.name)) for s in scores for round_ in (s.round, "")}
    for row in event.unmatched_roster_rows:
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
    """The folder to name in advice. It is the event's own if loose files make up this round."""
    loose = (s for s in event.in_round(round_.name).submissions if not s.top_folder)
    is_loose = any(s.placed_by is PlacedBy.GUESS and names.parse(s.address[0]).label for s in loose)
    return "" if is_loose or not round_.name else f"{round_.folder}/"


def unplayed_rounds(plan: Plan, scores: Sequence[Score]) -> Iterator[OpenItem]:
    """Rounds without any score. One of unknown game expects no player, so only this finds it."""
    with_scores = {Name(score.round) for score in scores}
    empty = [round_.name for round_ in plan.rounds if round_.name not in with_scores]
    first = [] if plan.rounds or scores or plan.unplayed else [plan.next_round.name]
    for name in (*empty, *plan.unplayed, *first):
        yield OpenItem(NOT_PLAYED, "", say("this round has not been played yet"), name)


def names_without_numbers(event: Event) -> Iterator[OpenItem]:
    """Players who are named on a pad, but have no number there and no other score or excuse."""
    for one in (one for one in event.pads if one.gives_scores):
        round_ = event.plan.find(one.round) or event.plan.unsorted
        accounted = {*round_.away, *event.in_round(one.round).named}
        for name in (name for name in one.pad.idle if Name(name) not in accounted):
            message = say(
                "{file} has this name, but no number; type one, or delete the name",
                file=one.pad.source,
            )
            yield OpenItem("empty-column", name, message, one.round, one.table)
