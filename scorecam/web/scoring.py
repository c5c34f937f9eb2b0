"""The routes that score and read as the command line does. They store nothing."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from scorecam import games
from scorecam.games.game import Game
from scorecam.games.iota.notation import PASS
from scorecam.games.options import Options
from scorecam.games.words import split_at_commas
from scorecam.pipeline.corrections import parse_claims
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.rounds import Request, score_round
from scorecam.results import Status, UsageError
from scorecam.web.desk import AtDesk, Desk

HELD = "photo:"

router = APIRouter(prefix="/api")


class Call(BaseModel):
    """The fields are `scorecam score`'s arguments and flags."""

    model_config = {"extra": "forbid"}

    input: list[UploadFile | str]
    name: list[str] = []
    game: str | None = None
    rule: list[str] = []
    fix: list[str] = []
    claimed: list[str] = []
    players: str = ""
    played: str = ""
    last: bool = False
    called: str = ""
    symbols: str = ""
    edition: str | None = None


@router.post("/score")
async def score(call: Annotated[Call, Form()], desk: AtDesk) -> Response:
    return await desk.reading(lambda: _answer(desk, call, scoring=True))


@router.post("/read")
async def read(call: Annotated[Call, Form()], desk: AtDesk) -> Response:
    return await desk.reading(lambda: _answer(desk, call, scoring=False))


@router.post("/photos")
async def hold(
    photo: UploadFile,
    desk: AtDesk,
    game: Annotated[str | None, Form()] = None,
    edition: Annotated[str | None, Form()] = None,
) -> dict[str, Any]:
    key, shown = await desk.reading(lambda: desk.hold(photo.file.read(), game, edition))
    return {"input": HELD + key, "picture": next(filter(None, shown), None), "pictures": shown}


@router.get("/pictures/{key}")
async def picture(key: str, desk: AtDesk) -> Response:
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(desk.pictures[key].jpeg, media_type="image/jpeg", headers=headers)


def _answer(desk: Desk, call: Call, *, scoring: bool) -> Response:
    if call.name and len(call.name) != len(call.input):
        raise UsageError("give a name for each input, or for none")
    players = split_at_commas(call.players)
    options = Options({}, call.called, call.symbols, call.played, call.last, players)
    game = games.named(call.game) if call.game else None
    request = Request(game, call.rule, options, call.fix, parse_claims(call.claimed), scoring)
    inputs: list[Input] = []
    for source, name in itertools.zip_longest(call.input, call.name):
        inputs.append(_described(source, name or None, inputs))
    found = [
        replace(parsed, input=given)
        for source, given in zip(call.input, inputs, strict=True)
        for parsed in _parsed_inputs(desk, source, game, call.edition)
    ]
    result = score_round(found, request)
    status = 422 if result.status is Status.REFUSED else HTTPStatus.OK
    return Response(result.to_json(), status, media_type="application/json")


def _parsed_inputs(
    desk: Desk, source: UploadFile | str, game: Game[Any] | None, edition: str | None
) -> list[ParsedInput]:
    if isinstance(source, str) and source.startswith(HELD):
        return desk.parsed_inputs[source.removeprefix(HELD)]
    return desk.parse_input(Input(contents(source), ""), game, edition)


def contents(source: UploadFile | str) -> bytes:
    """Text from a form is a typed state, and must never be taken for a path."""
    if isinstance(source, str):
        return source.encode(errors="replace")
    source.file.seek(0)
    return source.file.read()


def _described(source: UploadFile | str, name: str | None, earlier: Sequence[Input]) -> Input:
    """It only names an input that has been read. Phones call every photo `image.jpg`."""
    number = len(earlier) + 1
    if isinstance(source, str):
        return Input(b"", PASS if source.strip().lower() == PASS else f"input {number}", name)
    path = Path(PureWindowsPath(source.filename or "").name or "upload")
    if any(given.path == path for given in earlier):
        path = Path(f"{path.stem} ({number}){path.suffix}")
    return Input(b"", path.name, name, path)
