"""The routes of the game night."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Response, UploadFile
from pydantic import BaseModel, Field

from scorecam.app.night import BoardAddress, Phone, RoundStart
from scorecam.core.results import UsageError
from scorecam.core.words import quoted, say
from scorecam.events.edits import planning, players
from scorecam.events.edits.edit import IfTaken
from scorecam.events.plan import settings
from scorecam.web.calls import Call
from scorecam.web.scoring import given

router = APIRouter(prefix="/api/night")

_MOST_POINTS = 10**6


class _Strict(BaseModel):
    model_config = {"extra": "forbid"}


class PlayerBody(_Strict):
    name: str


class PlayerOrderBody(_Strict):
    players: list[str]


class NightChange(_Strict):
    """Only the fields that the request gives are changed."""

    name: str = ""
    hints: bool = True
    best: bool = False
    rounds: int | list[str] = 0
    ranking: str = ""
    best_rounds: int = 0
    points: list[int] | str = []
    tiebreaks: list[str] = []
    combined: bool = False
    seating: str = ""
    table_size: int = 0


class DecisionBody(_Strict):
    kind: Literal["late", "withdrawn", "byes", "adjustments"]
    player: str
    round: str | int | None = None
    points: int | None = None
    reason: str | None = None
    game: str | None = None

    def values(self) -> dict[str, Any]:
        found = self.model_dump(exclude={"kind"}, exclude_none=True)
        return found | ({} if self.round is None else {"round": str(self.round)})


class SeatingBody(_Strict):
    """The players of each table. Without any `tables`, a seating is drawn."""

    tables: dict[str, list[str]] | None = None


class StepBody(_Strict):
    number: int


class RoundChange(BaseModel):
    """Any further keys are the games' own settings."""

    model_config = {"extra": "allow"}

    game: str = ""
    rules: tuple[str, ...] = ()
    edition: str | None = None
    wins: Literal["highest", "lowest", ""] = ""
    date: str = ""

    def values(self) -> dict[str, Any]:
        known = settings.of_the_games()
        for key, value in (self.model_extra or {}).items():
            if key not in known or type(value) is not type(known[key].default):
                raise UsageError(
                    say("{key} is no setting, or takes another kind of value", key=quoted(key))
                )
        return {
            key: "" if value is None else value
            for key, value in self.model_dump(exclude_unset=True).items()
        }


class NewRound(RoundChange):
    """With `only`, the round expects just these players."""

    only: list[str] = []

    def start(self) -> RoundStart:
        own = {key: value for key, value in self.values().items() if key not in ("game", "only")}
        return RoundStart(self.game, own, self.only)


class BoardChange(_Strict):
    """Give one of the first five fields, or any of those from `player` on, which move the board."""

    fixes: list[str] = []
    state: str = ""
    ruling: str = ""
    claimed: int | None = Field(None, gt=-_MOST_POINTS, lt=_MOST_POINTS)
    aside: bool = False
    player: str | None = None
    round: str | None = None
    table: str | None = None
    turn: int | None = Field(None, ge=0, lt=1000)
    taken: IfTaken = "refuse"


class BoardForm(BaseModel):
    input: UploadFile | str
    round: str
    player: str = ""
    table: str = ""
    turn: int | None = Field(None, ge=0, lt=1000)
    further: list[UploadFile] = []
    state: str = ""
    claimed: int | None = Field(None, gt=-_MOST_POINTS, lt=_MOST_POINTS)
    taken: IfTaken = "refuse"


async def _address(file: str, part: int = 0, seen: str | None = None) -> BoardAddress:
    return BoardAddress(file, part, seen)


At = Annotated[BoardAddress, Depends(_address)]


@router.get("")
async def look(call: Call) -> Response:
    return await call.night(Phone.look)


@router.patch("")
async def configure(change: NightChange, call: Call) -> Response:
    return await call.edit(planning.configure, change.model_dump(exclude_unset=True))


@router.post("/decisions")
async def decide(decision: DecisionBody, call: Call) -> Response:
    return await call.edit(players.decide, decision.kind, decision.values())


@router.delete("/decisions")
async def take_back(decision: DecisionBody, call: Call) -> Response:
    return await call.edit(players.decide, decision.kind, decision.values(), undone=True)


@router.post("/players")
async def add_player(player: PlayerBody, call: Call) -> Response:
    return await call.edit(players.add_player, player.name)


@router.patch("/players")
async def rename_player(name: str, player: PlayerBody, call: Call) -> Response:
    return await call.edit(players.rename_player, name, player.name)


@router.put("/players")
async def order_players(order: PlayerOrderBody, call: Call) -> Response:
    return await call.edit(players.order_players, order.players)


@router.delete("/players")
async def remove_player(name: str, call: Call, with_scores: bool = False) -> Response:
    return await call.edit(players.remove_player, name, with_scores=with_scores)


@router.post("/rounds")
async def start_round(new: NewRound, call: Call) -> Response:
    return await call.night(lambda phone: phone.start_round(new.start()))


@router.patch("/rounds")
async def change_round(
    name: str, change: RoundChange, call: Call, table: str | None = None
) -> Response:
    return await call.edit(planning.configure_round, name, change.values(), table)


@router.delete("/rounds")
async def delete_round(name: str, call: Call) -> Response:
    return await call.edit(planning.delete_round, name)


@router.put("/seating")
async def seat(round: str, call: Call, seating: SeatingBody | None = None) -> Response:
    return await call.night(lambda phone: phone.seat(round, seating.tables if seating else None))


@router.post("/undo")
async def undo(step: StepBody, call: Call) -> Response:
    return await call.night(lambda phone: phone.reverse("undo", step.number))


@router.post("/redo")
async def redo(step: StepBody, call: Call) -> Response:
    return await call.night(lambda phone: phone.reverse("redo", step.number))


@router.post("/boards")
async def hand_in(form: Annotated[BoardForm, Form()], call: Call) -> Response:
    more = form.model_dump(include={"table", "turn", "state", "claimed", "taken"})

    def work(phone: Phone) -> Any:
        inputs = [given(source).data for source in (form.input, *form.further)]
        return phone.hand_in(form.round, form.player, inputs, **more)

    return await call.night(work)


@router.get("/boards")
async def board(address: At, call: Call, best: bool = False) -> Response:
    return await call.night(lambda phone: phone.look_at(address, best=best))


@router.patch("/boards")
async def change_board(address: At, change: BoardChange, call: Call) -> Response:
    values = change.model_dump(exclude_unset=True)
    return await call.night(lambda phone: phone.change(address, values))


@router.delete("/boards")
async def remove_board(
    file: str, call: Call, part: int | None = None, seen: str | None = None
) -> Response:
    return await call.night(lambda phone: phone.remove(file, part, seen))


@router.post("/photos")
async def add_photo(
    address: At, photo: UploadFile, call: Call, further: Annotated[bool, Form()] = False
) -> Response:
    return await call.night(
        lambda phone: phone.add_photo(address, photo.file.read(), further=further)
    )
