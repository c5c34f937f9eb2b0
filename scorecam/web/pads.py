"""The routes of score pads."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from scorecam.app import pads as held
from scorecam.app.pads import HeldSheet, PadPlay
from scorecam.core.results import Status, as_json
from scorecam.events.edits.edit import IfTaken
from scorecam.events.edits.pads import detach
from scorecam.pipeline import forms, pads
from scorecam.pipeline.inputs import Input
from scorecam.web.calls import Call
from scorecam.web.scoring import given

router = APIRouter(prefix="/api")


class ReadPadForm(BaseModel):
    """The fields are `scorecam pad`'s argument and flags."""

    model_config = {"extra": "forbid"}

    input: list[UploadFile | str]
    players: str = ""
    game: str | None = None
    fix: list[str] = []
    sums: str | None = None
    wins: str | None = None
    columns: str | None = None


class PadForm(BaseModel):
    """With several photos, a `fix` begins with its sheet's number, as the flag does."""

    photo: list[UploadFile]
    round: str
    table: str = ""
    fix: list[str] = []
    sums: str | None = None
    columns: str | None = None
    taken: IfTaken = "refuse"


@router.post("/pad")
async def read(form: Annotated[ReadPadForm, Form()], call: Call) -> Response:
    options = form.game or None, form.sums, form.wins, form.columns
    request = pads.request(pads.names(form.players), *options, forms.named)
    pad = await call.on_reader_thread(
        lambda: pads.read(
            [Input(given(one).data, "input") for one in form.input], request, form.fix
        )
    )
    return call.answer(as_json(pad), 422 if pad.status is Status.REFUSED else 200)


@router.post("/pad/photos")
async def hold(photo: UploadFile, call: Call) -> Response:
    return await call.reader(lambda state: {"key": held.hold(state, photo.file.read())})


@router.post("/pad/view")
async def view(play: PadPlay, call: Call) -> Response:
    return await call.reader(lambda state: held.view(state, play))


@router.post("/night/pads")
async def hand_in(form: Annotated[PadForm, Form()], call: Call) -> Response:
    pads.check_count(len(form.photo))
    photos = [await photo.read() for photo in form.photo]
    keys = await call.on_reader_thread(lambda: [held.hold(call.state, data) for data in photos])
    sheets = list(map(HeldSheet, keys, pads.by_sheet(form.fix, len(keys))))
    play = PadPlay(sheets, sums=form.sums, columns=form.columns)
    return await call.night(
        lambda phone: phone.attach_pad(form.round, form.table, photos, play, form.taken)
    )


@router.delete("/night/pads")
async def remove(round: str, call: Call, table: str = "", file: str | None = None) -> Response:
    return await call.edit(detach, round, table, file)
