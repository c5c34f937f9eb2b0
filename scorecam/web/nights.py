"""The routes of the game night. Each change answers with what it has changed."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from scorecam.night import boards, planning, rulings
from scorecam.night.errors import NotFoundError
from scorecam.night.folder import Night
from scorecam.results import UsageError
from scorecam.web import views
from scorecam.web.desk import AtDesk, Desk
from scorecam.web.scoring import contents
from scorecam.web.views import Values

router = APIRouter(prefix="/api/night")

_Text = Annotated[str, Form()]


class _Strict(BaseModel):
    model_config = {"extra": "forbid"}


class Player(_Strict):
    name: str


class NewRound(_Strict):
    game: str


class RoundChange(_Strict):
    rules: tuple[str, ...] = ()
    last: bool = False
    called: str = ""
    symbols: str = ""
    edition: str | None = None


class BoardChange(_Strict):
    """One step: only `player` and `round` go together."""

    fixes: list[str] = []
    state: str = ""
    ruling: str = ""
    claimed: int | None = Field(None, gt=-(10**6), lt=10**6)
    player: str | None = None
    round: str | None = None


class Undo(_Strict):
    number: int


async def _night_after(desk: Desk, step: Callable[[Night], object]) -> Values:
    def work(night: Night) -> Values:
        step(night)
        return views.night(night)

    return await desk.in_turn(work)


@router.get("")
async def look(desk: AtDesk) -> Values:
    return await desk.in_turn(views.night)


@router.post("/players")
async def add_player(player: Player, desk: AtDesk) -> Values:
    return await _night_after(desk, lambda night: planning.add_player(night, player.name))


@router.delete("/players")
async def remove_player(name: str, desk: AtDesk) -> Values:
    return await _night_after(desk, lambda night: planning.remove_player(night, name))


@router.post("/rounds")
async def start_round(new: NewRound, desk: AtDesk) -> Values:
    def work(night: Night) -> Values:
        return {"started": planning.start_round(night, new.game), **views.night(night)}

    return await desk.in_turn(work)


@router.patch("/rounds")
async def change_round(name: str, change: RoundChange, desk: AtDesk) -> Values:
    given = change.model_dump(exclude_unset=True)
    return await _night_after(desk, lambda night: planning.configure_round(night, name, **given))


@router.post("/undo")
async def undo(step: Undo, desk: AtDesk) -> Values:
    def work(night: Night) -> None:
        night.journal.undo(step.number)
        night.forget()

    return await _night_after(desk, work)


@router.post("/boards")
async def add_board(
    input: Annotated[UploadFile | str, Form()],
    round: _Text,
    desk: AtDesk,
    player: _Text = "",
    table: _Text = "",
) -> Values:
    def work(night: Night) -> Values:
        file = boards.add(night, round, player, contents(input), table)
        return views.board(desk, night.board(file))

    return await desk.in_turn(work)


@router.get("/boards")
async def board(file: str, desk: AtDesk, part: int = 0) -> Values:
    return await desk.in_turn(lambda night: views.board(desk, night.board(file, part)))


@router.delete("/boards")
async def remove_board(file: str, desk: AtDesk) -> Values:
    return await _night_after(desk, lambda night: boards.remove(night, night.board(file)))


@router.post("/photos")
async def add_photo(
    file: str, photo: UploadFile, desk: AtDesk, further: Annotated[bool, Form()] = False
) -> Values:
    def work(night: Night) -> Values:
        step = boards.add_photo if further else boards.retake
        return views.board(desk, night.board(step(night, night.board(file), photo.file.read())))

    return await desk.in_turn(work)


@router.patch("/boards")
async def change_board(
    file: str, change: BoardChange, desk: AtDesk, part: int = 0
) -> Values | None:
    """None if the board was nothing but a ruling, and that is withdrawn."""

    def work(night: Night) -> Values | None:
        now = _change(night, file, part, change)
        try:
            return views.board(desk, night.board(now, part))
        except NotFoundError:
            return None

    return await desk.in_turn(work)


def _change(night: Night, file: str, part: int, change: BoardChange) -> str:
    """The board's file afterwards."""
    board = night.board(file, part)
    match sorted(change.model_fields_set):
        case ["fixes"]:
            rulings.fix(night, board, change.fixes)
        case ["state"]:
            rulings.restate(night, board, change.state)
        case ["ruling"]:
            rulings.rule(night, board, change.ruling)
        case ["claimed"]:
            rulings.claim(night, board, change.claimed)
        case ["player"] | ["round"] | ["player", "round"]:
            return boards.assign(night, board, change.player, change.round)
        case _:
            raise UsageError("give one of fixes, state, ruling and claimed, or player and round")
    return file
