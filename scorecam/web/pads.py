"""The routes of score pads."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from scorecam import registry
from scorecam.app import pads as held
from scorecam.app.night import Phone
from scorecam.app.pads import Corrections
from scorecam.pads.tally import Request
from scorecam.pipeline import pads
from scorecam.pipeline.inputs import Input
from scorecam.results import Status, as_json
from scorecam.web.calls import Call
from scorecam.web.scoring import given

router = APIRouter(prefix="/api")


class Reading(BaseModel):
    """The fields are `scorecam pad`'s argument and flags."""

    model_config = {"extra": "forbid"}

    input: UploadFile | str
    players: str = ""
    game: str | None = None
    fix: list[str] = []
    sums: str | None = None


class HandIn(BaseModel):
    photo: UploadFile
    round: str
    table: str = ""
    fix: list[str] = []
    name: list[str] = []
    sums: str | None = None


@router.post("/pad")
async def read(form: Annotated[Reading, Form()], call: Call) -> Response:
    game = registry.named(form.game) if form.game else None
    request = Request(pads.names(form.players), game, pads.sums_named(form.sums))
    pad = await call.reading(
        lambda: pads.read(Input(given(form.input).data, "input"), request, form.fix)
    )
    return call.answer(as_json(pad), 422 if pad.status is Status.REFUSED else 200)


@router.post("/pad/photos")
async def hold(photo: UploadFile, call: Call) -> Response:
    return call.answer(
        {"key": await call.reading(lambda: held.hold(call.state, photo.file.read()))}
    )


@router.post("/pad/view")
async def view(key: str, corrections: Corrections, call: Call) -> Response:
    return call.answer(await call.reading(held.view, call.state, key, corrections))


@router.post("/night/pads")
async def hand_in(form: Annotated[HandIn, Form()], call: Call) -> Response:
    data, corrections = await form.photo.read(), Corrections(form.fix, form.name, form.sums)
    grid = call.state.pads[await call.reading(held.hold, call.state, data)].grid
    return await call.night(Phone.attach_pad, form.round, form.table, data, grid, corrections)


@router.delete("/night/pads")
async def remove(round: str, call: Call, table: str = "") -> Response:
    return await call.night(Phone.remove_pad, round, table)
