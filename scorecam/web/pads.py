"""The routes of score pads."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from scorecam.app import pads as held
from scorecam.app.night import Phone
from scorecam.app.pads import HeldSheet, Play
from scorecam.pads.request import NO_GAME
from scorecam.pipeline import forms, pads
from scorecam.pipeline.inputs import Input
from scorecam.results import Status, as_json
from scorecam.web.calls import Call
from scorecam.web.scoring import given

router = APIRouter(prefix="/api")


class Reading(BaseModel):
    """The fields are `scorecam pad`'s argument and flags."""

    model_config = {"extra": "forbid"}

    input: list[UploadFile | str]
    players: str = ""
    game: str | None = None
    fix: list[str] = []
    sums: str | None = None
    wins: str | None = None
    columns: str | None = None


class HandIn(BaseModel):
    photo: UploadFile
    round: str
    table: str = ""
    fix: list[str] = []
    sums: str | None = None
    columns: str | None = None


@router.post("/pad")
async def read(form: Annotated[Reading, Form()], call: Call) -> Response:
    options = form.game or None, form.sums, form.wins, form.columns
    request = pads.request(pads.names(form.players), *options, forms.named)
    pad = await call.reading(
        lambda: pads.read(
            [Input(given(one).data, "input") for one in form.input], request, form.fix
        )
    )
    return call.answer(as_json(pad), 422 if pad.status is Status.REFUSED else 200)


@router.post("/pad/photos")
async def hold(photo: UploadFile, call: Call) -> Response:
    return call.answer(
        {"key": await call.reading(lambda: held.hold(call.state, photo.file.read()))}
    )


@router.post("/pad/view")
async def view(play: Play, call: Call) -> Response:
    return call.answer(await call.reading(held.view, call.state, play))


@router.post("/night/pads")
async def hand_in(form: Annotated[HandIn, Form()], call: Call) -> Response:
    data = await form.photo.read()
    sheet = HeldSheet(await call.reading(held.hold, call.state, data), form.fix)
    play = Play([sheet], NO_GAME, sums=form.sums, columns=form.columns)
    return await call.night(Phone.attach_pad, form.round, form.table, data, play)


@router.delete("/night/pads")
async def remove(round: str, call: Call, table: str = "") -> Response:
    return await call.night(Phone.remove_pad, round, table)
