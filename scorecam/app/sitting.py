"""Scores the round on the start page, which the phone keeps and sends whole each time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from scorecam import registry
from scorecam.app import views
from scorecam.app.scoring import held
from scorecam.app.state import State, Values
from scorecam.core import tags
from scorecam.core.options import Options
from scorecam.core.results import Result, UsageError
from scorecam.core.words import say
from scorecam.events.contents import parts, records
from scorecam.events.edits import rulings
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import commonest_game
from scorecam.pipeline.rounds import Request, score_entrants
from scorecam.report.origins import origins


@dataclass(frozen=True)
class SittingBoard:
    """Board number `part` in the first of its held `photos`. A typed `state` overrides them.

    Each of the `fixes` is a cell and a piece. `marked` are positions, such as a turn's cards.
    """

    name: str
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
    """Ignores other games' rules and settings, so that the phone may keep them all."""
    table = [_entrant(state, board, sitting.game) for board in sitting.boards]
    shown = commonest_game([parsed for entrant in table for parsed in entrant.parsed_inputs])
    game = registry.named(sitting.game) if sitting.game else shown
    request = Request(game)
    if game:
        rules = game.own_rules(sitting.rules)
        given = {
            s.name: sitting.settings[s.name] for s in game.settings if s.name in sitting.settings
        }
        request = Request(game, rules, Options(given=given), best=sitting.best)
    result = score_entrants(table, request)
    if len(table) == 1 and (marked := _marked(request, sitting.boards[0], result)):
        result = score_entrants(table, marked)
    return {
        "game": result.game,
        "rules": result.rules,
        "status": result.status,
        "standings": list(map(asdict, result.standings)),
        "boards": [
            views.entry(entry, result, _pictures(state, board, origins(entry)))
            | {"tag": None if entry.name == board.name else entry.name}
            for board, entry in zip(sitting.boards, result.entries, strict=True)
        ],
    }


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
    return Entrant(
        tag.name if tag else board.name,
        inputs,
        named=True,
        claimed=board.claimed,
        fixes=board.fixes,
    )


def _marked(request: Request, board: SittingBoard, result: Result) -> Request | None:
    """The request with the marked cells as a setting. Marks on emptied cells are ignored."""
    cells = [piece.cell for piece in result.entries[0].pieces if piece.position in board.marked]
    settings = [s for s in request.game.settings if s.of_cells] if request.game else []
    if not (cells and settings):
        return None
    given = {**request.options.given, settings[0].name: ",".join(cells)}
    return replace(request, options=replace(request.options, given=given))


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
