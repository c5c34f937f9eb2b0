"""A game night and its boards as JSON values."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from scorecam.night.folder import Board, Night, Round
from scorecam.report.drawing import outlines_in
from scorecam.report.origins import Origin, origins
from scorecam.results import RefusalError
from scorecam.tournament.run import Tournament
from scorecam.tournament.scoring import Member
from scorecam.tournament.standings import Standings
from scorecam.tournament.store import digest
from scorecam.vision.photo import Photo
from scorecam.web.desk import Desk, Shown

FORMAT = 1

Values = dict[str, Any]

_OF_A_SCORE = (
    *("round", "table", "game", "name", "player", "status", "total"),
    *("claimed", "ruling", "corrected", "unnamed", "codes", "reasons"),
)
_OF_A_PLACE = ("rank", "player", "total", "rounds", "best_round", "best_total")
_OF_SETTINGS = ("last", "called", "symbols", "edition")


def night(night: Night) -> Values:
    tournament = night.tournament()
    return {
        "format": FORMAT,
        "name": night.folder.resolve().name,
        "players": night.players(),
        "rounds": list(map(_round, night.rounds())),
        "scores": list(_scores(tournament)),
        "standings": list(map(_standings, tournament.standings)),
        "undo": night.journal.latest(),
    }


def _round(round_: Round) -> Values:
    rules = round_.settings.rules_of(round_.game)
    chosen = {key: getattr(round_.settings, key) for key in _OF_SETTINGS}
    return {"name": round_.name, "game": round_.game, "rules": rules, **chosen}


def _scores(tournament: Tournament) -> Iterator[Values]:
    decisive = {id(score) for score, could_change_rank in tournament.queue if could_change_rank}
    present = {submission.file for submission in tournament.submissions}
    parts = Counter[str | None]()
    for score in tournament.scores:
        file = next((file for file in score.files if file in present), None)
        own = {key: getattr(score, key) for key in _OF_A_SCORE}
        part = parts[file] if file else 0
        yield {"file": file, "part": part, **own, "could_change_rank": id(score) in decisive}
        parts[file] += 1


def _standings(table: Standings) -> Values:
    places = [{key: getattr(place, key) for key in _OF_A_PLACE} for place in table.places]
    return {"game": table.game, "final": table.final, "places": places}


def board(desk: Desk, board: Board) -> Values:
    """`pictures` has one for each of the entry's sources, or None."""
    photos = {member.source.file: member for member in board.photos if member.record.is_photo}
    shown = [_shown(desk, board, at, photos.get(at.source)) for at in origins(board.entry)]
    return {
        "file": board.entry.sources[0],
        "part": board.part,
        **{key: getattr(board.score, key) for key in ("round", "table", "game", "unnamed")},
        "rules": board.result.rules,
        "entry": asdict(board.entry),
        "pictures": shown,
    }


def _shown(desk: Desk, board: Board, origin: Origin, member: Member | None) -> Shown | None:
    if member is None:
        return None
    path = desk.night.folder / member.source.file
    shapes = outlines_in([board.entry], origin)
    key = digest(member.record.sha256, origin.page)
    try:
        return desk.show(key, lambda: Photo(path.read_bytes(), origin.page), shapes)
    except (OSError, RefusalError):  # which the entry reports
        return None
