"""Scores the round on the start page, which the phone keeps and sends whole each time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from scorecam import registry
from scorecam.app import views
from scorecam.app.opening import Opening, opening
from scorecam.app.scoring import held
from scorecam.app.state import State, Values
from scorecam.core import tags
from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.results import Result, Status, UsageError
from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.events.contents import parts, records
from scorecam.events.edits import rulings
from scorecam.events.model import Name
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import commonest_game
from scorecam.pipeline.rounds import Request, score_entrants
from scorecam.report.origins import origins


@dataclass(frozen=True)
class SittingBoard:
    """Board number `part` in the first of its held `photos`. A typed `state` overrides them.

    `name` is its player's, if a person has given one. Each of the `fixes` is a cell and a piece.
    `marked` are positions on the first table of a game of turns: the pieces of that turn.
    """

    name: str | None = None
    photos: list[str] = field(default_factory=list)
    part: int = 0
    state: str | None = None
    fixes: list[tuple[str, str]] = field(default_factory=list)
    marked: list[tuple[float, float]] = field(default_factory=list)
    claimed: int | None = None


@dataclass(frozen=True)
class Sitting:
    boards: list[SittingBoard]
    game: str | None = None
    rules: list[str] = field(default_factory=list)
    settings: dict[str, str | bool] = field(default_factory=dict)
    best: bool = False


def score(state: State, sitting: Sitting) -> Values:
    """`before` is the table before a marked turn. `winners` are named only once they are sure."""
    table = [_entrant(state, board, sitting.game) for board in sitting.boards]
    request, players = _request(sitting, table), [entrant.name or None for entrant in table]
    game, opened = request.game, opening(request, table[0], sitting.boards[0].marked)
    for number, entrant in enumerate(table, first := opened.number):
        entrant.name = entrant.name or _placeholder(game, number)
    if game and game.round_kind.numbers_inputs and all(takers := players[first == 0 :]):
        request = _in_their_order(request, takers)
    result = _scored(table, request, opened)
    is_over = bool(game and game.is_over(request.options))
    is_over |= any(entry.ends_game for entry in result.entries)
    is_decided = is_over and opened.is_whole
    numbered = enumerate(zip(sitting.boards, result.entries, players, strict=True), first)
    return {
        "game": result.game,
        "rules": result.rules,
        "status": result.status,
        "standings": list(map(asdict, result.standings)),
        "is_over": is_over,
        "is_whole": opened.is_whole,
        "winners": _winners(game, result, players[first == 0 :]) if game and is_decided else [],
        "before": opened.before,
        "boards": [
            views.entry(entry, result, _pictures(state, board, origins(entry)))
            | {"player": player if number else None, "number": number}
            | {"is_nobodys": not number or bool(game and game.is_nobody(entry.name))}
            for number, (board, entry, player) in numbered
        ],
    }


def _request(sitting: Sitting, table: Sequence[Entrant]) -> Request:
    """Ignores other games' rules and settings, so that the phone may keep them all."""
    if not table:
        raise UsageError(say("there is no board to score"))
    shown = commonest_game([parsed for entrant in table for parsed in entrant.parsed_inputs])
    if not (game := registry.named(sitting.game) if sitting.game else shown):
        return Request(None)
    given = {s.name: sitting.settings[s.name] for s in game.settings if s.name in sitting.settings}
    return Request(game, game.own_rules(sitting.rules), Options(given=given), best=sitting.best)


def _in_their_order(request: Request, takers: Sequence[str | None]) -> Request:
    """With the order of play known, the rules ask about a skipped turn, as in a game night."""
    order = tuple(map(str, dict.fromkeys(Name(name or "") for name in takers)))
    return replace(request, options=replace(request.options, players=order * (len(order) > 1)))


def _scored(table: list[Entrant], request: Request, opened: Opening) -> Result:
    """A marked turn that others follow is scored from the table before it, as they are."""
    if len(table) == 1:
        options = replace(request.options, given={**request.options.given, **opened.marks})
        return score_entrants(table, replace(request, options=options))
    if not (opened.before and request.game):
        return score_entrants(table, request)
    start = Entrant(request.game.wording.start, [rulings.checked(opened.before, request.game.name)])
    first = replace(table[0], problems=opened.faults)
    result = score_entrants([start, first, *table[1:]], request)
    return replace(result, entries=result.entries[1:])


def _placeholder(game: Game[Any] | None, number: int) -> str:
    if not (game and game.round_kind.numbers_inputs):
        return say("No. {number}", number=number)
    return say("Turn {number}", number=number) if number else game.wording.start


def _winners(game: Game[Any], result: Result, players: Sequence[str | None]) -> list[str]:
    """Turns add up only if each has its player, and two boards must not be one player's."""
    named = [name_key(player) for player in players if player]
    if game.round_kind.numbers_inputs:
        is_clear = len(named) == len(players)
    else:
        is_clear = len(named) == len({*named})
    statuses = {result.status, *(one.status for one in result.standings)}
    ranked = [one for one in result.standings if one.rank]
    is_sure = is_clear and statuses == {Status.OK} and len(ranked) > 1
    return [one.name for one in ranked if one.rank == 1 and is_sure]


def _entrant(state: State, board: SittingBoard, game: str | None) -> Entrant:
    typed = [rulings.checked(board.state, game)] if board.state is not None else []
    inputs = []
    for n, key in enumerate(board.photos):
        found, index = held(state, key).boards, 0 if n else board.part
        if not 0 <= index < len(found):
            raise UsageError(say("the photo does not show so many boards"))
        photo = replace(found[index], input=Input(b"", f"#{n + 1}"), number=None)
        inputs.append(replace(photo, superseded=any(parsed.state for parsed in typed)))
    inputs += [replace(parsed, name=None) for parsed in typed]
    tag = tags.only(inputs[0].tags) if inputs else None
    name = names.checked(board.name) if board.name else tag.name if tag else ""
    return Entrant(name, inputs, named=True, claimed=board.claimed, fixes=board.fixes)


def _pictures(
    state: State, board: SittingBoard, seen: Sequence[tuple[str, int | None]]
) -> list[Values | None]:
    photos = {f"#{n}": held(state, key) for n, key in enumerate(board.photos, 1)}
    return [
        state.picture(photos[label].pictures.get(page)) if label in photos else None
        for label, page in seen
    ]


def alike(state: State, board: SittingBoard, further: str) -> Values:
    """Whether the photo `further` shows the same board as `board`, or its Scrapyard."""
    new, *more = map(records.shown, held(state, further).boards)
    own = map(records.shown, _entrant(state, board, None).parsed_inputs)
    fits = any(shown.game == new.game and parts.is_a_retake(new, shown.cells) for shown in own)
    return {"alike": fits and not more, "legible": bool(new.cells)}
