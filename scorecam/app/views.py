"""A game night and its boards as JSON values."""

from collections.abc import Sequence
from dataclasses import asdict

from scorecam import registry
from scorecam.app.state import State, Values
from scorecam.core import questions, textform
from scorecam.core.options import Options
from scorecam.core.results import Entry, Problem, RefusalError, Result
from scorecam.core.words import say
from scorecam.events.cache import digest
from scorecam.events.edits import rulings
from scorecam.events.event import Event
from scorecam.events.folder.seating_file import as_texts
from scorecam.events.model import Name, RoundPad, Submission
from scorecam.events.plan import settings
from scorecam.events.plan.model import Plan, Round
from scorecam.events.standings import checks, scoring
from scorecam.events.standings.leaderboards import Standings
from scorecam.events.standings.scoring import Score
from scorecam.pipeline.corrections import parse_fix
from scorecam.pipeline.recognising import LOOKS_LIKE_A_PAD
from scorecam.pipeline.rounds import chosen_rules
from scorecam.report.drawing import outlines_in
from scorecam.report.origins import Origin, origins
from scorecam.vision.photo import Photo

FORMAT = 1

_SCORE_FIELDS = (
    *("part", "round", "table", "turn", "game", "name", "player", "status", "total", "counted"),
    *("claimed", "ruling", "corrected", "unnamed", "codes", "reasons", "ends_game"),
)
_ROW_FIELDS = (
    "rank",
    "player",
    "total",
    "rounds",
    "best_round",
    "best_total",
    "share",
    "tiebreak",
    "remarks",
    "worth",
    "counted",
)


def night(state: State) -> Values:
    outcome, journal = state.night.outcome(), state.night.journal
    event, decisive = outcome.event, {id(score) for score, could in outcome.queue if could}
    plan, own_settings = event.plan, event.settings.stored("")
    present = {file.path for submission in event.submissions for file in submission.files}
    scored = (Name(score.player) for score in outcome.scores if score.player)

    def described(score: Score) -> Values:
        file = next((file for file in score.files if file in present), None)
        own = {key: getattr(score, key) for key in _SCORE_FIELDS}
        return {"file": file, **own, "could_change_rank": id(score) in decisive}

    return {
        "format": FORMAT,
        "name": event.name_in(state.night.folder),
        "title": own_settings.name,
        "players": [player.text for player in dict.fromkeys([*plan.players, *scored])],
        "rounds": [_round(event, round_) for round_ in plan.rounds],
        "unplayed": list(map(str, plan.unplayed)),
        "next_round": plan.next_round.name.text,
        "next_game": plan.next_round.game and plan.games[plan.next_round.game]._asdict(),
        "scores": list(map(described, outcome.scores)),
        "unfinished": list(map(described, outcome.unfinished)),
        "aside": [_aside(s) for s in sorted(event.submissions, key=lambda s: s.order) if s.aside],
        "pads": list(map(_pad, event.pads)),
        "standings": [_standings(plan, table) for table in outcome.standings],
        "notices": event.notices,
        "hints": own_settings.hints,
        "best": own_settings.best,
        "regulations": plan.regulations.values,
        "method": plan.regulations.words,
        **{stack: (step := journal.next(stack)) and asdict(step) for stack in ("undo", "redo")},
    }


def _rules(round_: Round) -> Values:
    values = round_.settings.values
    own = {key: values[key] for key in settings.of_the_games()}
    rules = round_.settings.rules_of(round_.game)
    return {"rules": rules, **own, "edition": round_.settings.edition}


def _round(event: Event, round_: Round) -> Values:
    plan, game, only = event.plan, round_.game, event.settings.players_of(round_.name.text)
    return {
        "name": round_.name.text,
        "game": game,
        "date": round_.settings.date,
        "title": plan.games[game].title if game else None,
        "lowest_wins": plan.games[game].lowest_wins if game else None,
        **_rules(round_),
        "tables": {name.text: dict(table.settings.given) for name, table in round_.tables.items()},
        "seating": as_texts(round_.seating),
        "is_seated": round_.is_seated,
        "only": only and list(map(str, only)),
        "excused": sorted(map(str, round_.away)),
        "byes": list(map(str, round_.byes)),
    }


def _pad(one: RoundPad) -> Values:
    where = {"round": one.round.text, "table": one.table.text, "file": one.pad.source}
    return where | {"files": [file.path for file in one.files], "gives_scores": one.gives_scores}


def _aside(submission: Submission) -> Values:
    return {
        "file": submission.files[0].path,
        "part": submission.address[1],
        "name": submission.title,
    }


def _standings(plan: Plan, table: Standings) -> Values:
    places = [{key: getattr(place, key) for key in _ROW_FIELDS} for place in table.places]
    return {
        "game": table.game,
        "title": table.title,
        "final": table.final,
        "lowest_wins": table.game in plan.games and plan.games[table.game].lowest_wins,
        "rounds": table.rounds,
        "places": places,
    }


def board(state: State, event: Event, submission: Submission, *, best: bool = False) -> Values:
    lineup, result = state.night.scored(event, submission, best=best)
    (own,), seat = result.entries, submission.seat
    pictures = [_picture(state, submission, own, origin) for origin in origins(own)]
    return {
        "file": submission.files[0].path,
        "part": submission.address[1],
        "round": seat.round.text,
        "table": seat.table.text,
        "turn": seat.turn,
        "player": scoring.player_of(lineup, submission, own),
        "unnamed": checks.UNNAMED in own.problems,
        "is_pad": LOOKS_LIKE_A_PAD in own.problems,
        "on_a_pad": bool(submission.column),
        "game": result.game or submission.game,
        "version": version(submission),
        "aside": submission.aside,
        "stray": submission.stray,
        "hints": lineup.settings.hints,
        "starter": submission is checks.starter(lineup.submissions),
        **entry(own, result, pictures),
    }


def version(submission: Submission) -> str:
    """A digest of the board's files and seat, by which a phone can tell that it is out of date."""
    return digest(
        [(f.path, f.record.sha256) for f in submission.files], submission.seat, submission.aside
    )


def round_version(event: Event, round_: Round) -> str:
    """A digest of the round's files and rules."""
    boards = (board.files for board in event.in_round(round_.name).submissions)
    pads = (pad.files for pad in event.pads if pad.round == round_.name)
    files = {(file.path, file.record.sha256) for own in (*boards, *pads) for file in own}
    return digest(sorted(files), round_.game, _rules(round_))


def entry(own: Entry, result: Result, pictures: Sequence[Values | None]) -> Values:
    """`pictures` has one for each of the entry's sources, or None. `state` leaves out any ruling.

    For each problem that is a `question:` line, `answers` has some labels, each with the state
    that a tap on it saves.
    """
    state, vacancies = None, []
    if own.pieces and result.game:
        game, parsed = registry.named(result.game), rulings.checked(own.state or "", result.game)
        body = questions.lines(parsed.questions) + game.write(parsed.state)
        state = textform.compose(game.name, None, body, None)
        found = game.vacancies(parsed.state, Options(chosen_rules(result.rules, game)))
        # A new first row or column would rename the cells, and so part them from their photo.
        vacancies = [asdict(p) for p in found if min(p.position) >= 0 or not any(pictures)]
    return {
        "rules": result.rules,
        "entry": asdict(own),
        "pictures": pictures,
        "state": state,
        "answers": [_answers(problem, state or "") for problem in own.problems],
        "vacancies": vacancies,
    }


def _answers(problem: Problem, state: str) -> list[tuple[str, str]]:
    if (line := questions.lines([problem])) not in state:
        return []
    fixed = (
        (answer.label, rulings.fixed(state, [parse_fix(fix)[1:] for fix in answer.fixes]))
        for answer in problem.answers
    )
    return [(say("It is right as shown"), state.replace(line, "")), *fixed]


def _picture(state: State, submission: Submission, own: Entry, origin: Origin) -> Values | None:
    file = next(file for file in submission.files if file.path == origin.source)
    if not file.record.has_pictures:
        return None

    def photo() -> Photo:
        return Photo((state.night.folder / file.path).read_bytes(), origin.page)

    try:
        key = state.crop(digest(file.record.sha256, origin.page), photo, outlines_in([own], origin))
    except (OSError, RefusalError):  # the entry reports it
        return None
    return state.picture(key)
