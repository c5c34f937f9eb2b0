"""Scores that ought to be there and are not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scorecam.games.words import name_key
from scorecam.results import Status
from scorecam.tournament.folder import natural
from scorecam.tournament.roster import Row
from scorecam.tournament.scoring import Job, Score

MISSING = "missing-score"


def from_roster(rows: Sequence[Row], scores: Sequence[Score]) -> Iterator[Score]:
    """Rows that fit no file, unless they claim nothing and the player has a score anyway."""
    played = {score.game for score in scores if score.game}
    game = played.pop() if len(played) == 1 else None
    present = {(name_key(round_), name_key(s.name)) for s in scores for round_ in (s.round, "")}
    for row in rows:
        if row.claimed is None and (name_key(row.round), name_key(row.player)) in present:
            continue
        reason = f"there is no file {row.file}" if row.file else "no file is named"
        yield Score(
            round=row.round,
            table=row.table,
            game=game,
            name=row.player or row.file,
            player=row.player or None,
            files=[row.file] if row.file else [],
            status=Status.REFUSED,
            claimed=row.claimed,
            reasons=[f"{row.where}: {reason}"],
            codes=[MISSING],
        )


def from_rounds(scores: Sequence[Score], expected: Sequence[str]) -> Iterator[Score]:
    """Players who are in some rounds of a game, or `expected`, but not in all."""
    played = sorted({score.game for score in scores if score.game})
    for game in played:
        own = [score for score in scores if score.game == game and score.player]
        names = [score.name for score in own if score.ruling != "absent"]
        if len(played) == 1:
            names = [*expected, *names]
        players = {name_key(name): name for name in reversed(names)}
        present = {(name_key(s.round), name_key(s.name)) for s in scores if s.game in (game, None)}
        rounds = {name_key(score.round): score.round for score in own if score.round}
        for round_ in sorted(rounds.values(), key=natural) or [""] * bool(own):
            absent = sorted(key for key in players if (name_key(round_), key) not in present)
            yield from (_missing(players[key], round_, game) for key in absent)


def awaiting(jobs: Sequence[Job], missing: Sequence[Score]) -> dict[int, Job]:
    """By index, the tables to score again, since a missing player could change their totals.

    Where a round has several tables, nothing says at which of them the player sat.
    """
    places = [(name_key(job.table.round), job.table.game) for job in jobs]
    tables, names = Counter(places), defaultdict(list)
    for score in missing:
        names[name_key(score.round), score.game].append(score.name)
    alone = (n for n, place in enumerate(places) if tables[place] == 1 and place in names)
    return {n: job for n in alone if (job := jobs[n].awaiting(names[places[n]]))}


def _missing(name: str, round_: str, game: str) -> Score:
    advice = f"add their photo, or {name}.txt with `ruling: absent`"
    reasons = [f"{name} is missing from this round; {advice}"]
    return Score(round_, "", game, name, name, [], Status.CHECK, reasons=reasons, codes=[MISSING])
