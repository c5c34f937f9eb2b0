"""The routes of finished plays: saving one, listing the night's, and the file for BG Stats."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Json

from scorecam.app.night import BoardToSave, Phone, SavedRound
from scorecam.events.handouts import bgstats
from scorecam.events.plays import FinishedPlay
from scorecam.web.calls import Call
from scorecam.web.night import NewRound

router = APIRouter(prefix="/api")


class PlayForm(BaseModel):
    """Each of the `boards` names its photos by their positions in `photo`."""

    round: Json[NewRound]
    boards: Json[list[BoardToSave]]
    photo: list[UploadFile] = []
    replaces: str = ""
    seen: str | None = None


@router.get("/night/plays")
async def listed(call: Call) -> Response:
    return await call.night(Phone.plays)


@router.post("/night/plays")
async def save(form: Annotated[PlayForm, Form()], call: Call) -> Response:
    photos = [await photo.read() for photo in form.photo]
    replaces = SavedRound(form.replaces, form.seen) if form.replaces else None
    return await call.night(
        lambda phone: phone.save(form.round.start(), form.boards, photos, replaces)
    )


@router.post("/bgsplay")
async def as_a_file(plays: list[FinishedPlay], call: Call) -> Response:
    return call.answer(bgstats.as_values(plays))
