"""The routes behind "learn from this"."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Form, UploadFile

from scorecam.night.folder import Night
from scorecam.pipeline import editions
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.teaching import confirmed
from scorecam.results import UsageError
from scorecam.vision.teaching import storage
from scorecam.vision.teaching.storage import Edition
from scorecam.web.desk import AtDesk

router = APIRouter(prefix="/api/editions")

_Text = Annotated[str, Form()]


@router.get("")
async def listed_editions(desk: AtDesk) -> dict[str, Any]:
    return {
        "editions": await desk.reading(lambda: list(_stored_editions())),
        "default": desk.night.edition,
    }


def _stored_editions() -> Iterator[dict[str, Any]]:
    for name in storage.names():
        with contextlib.suppress(UsageError):  # `scorecam editions` reports a damaged one
            yield _described(storage.load(storage.path(name)))


@router.post("")
async def teach(
    name: _Text, state: _Text, desk: AtDesk, photo: UploadFile | None = None, file: _Text = ""
) -> dict[str, Any]:
    """The photo is an upload, or a `file` of the game night."""
    given = (
        Input(await photo.read(), "the photo")
        if photo
        else await desk.in_turn(lambda night: _stored(night, file))
    )
    example = confirmed(given, Input(state.encode(errors="replace"), "the state"))
    edition = await desk.reading(lambda: editions.teach(name, [example]))
    await desk.in_turn(Night.forget)
    return _described(edition)


def _stored(night: Night, file: str) -> Input:
    return next(m.source.input for m in night.board(file).members if m.source.file == file)


def _described(edition: Edition) -> dict[str, Any]:
    return {
        "name": edition.name,
        "game": edition.game,
        "photos": len(set(edition.photos)),
        "lacking": editions.lacking(edition),
        "helps": bool(edition.heads),
        **dict(zip(("tested", "before", "after"), map(int, edition.accuracy), strict=True)),
    }
