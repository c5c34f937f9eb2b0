"""The routes that store nothing, and those of taught editions."""

import itertools
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Body, Form, Response, UploadFile
from pydantic import BaseModel, TypeAdapter, ValidationError

from scorecam import registry
from scorecam.app import catalogue, scoring, sitting, teaching
from scorecam.app.scoring import RawInput
from scorecam.core import language
from scorecam.core.options import Options
from scorecam.core.results import Status, UsageError, as_json
from scorecam.core.words import quoted, say, split_at_commas
from scorecam.pipeline.claim_flags import CLAIMED_TOTAL, parse_claims
from scorecam.pipeline.rounds import Request
from scorecam.web.calls import Call

router = APIRouter(prefix="/api")

Text = Annotated[str, Form()]


class ScoreForm(BaseModel):
    """The fields are `scorecam score`'s arguments and flags. Further ones are games' settings."""

    model_config = {"extra": "allow"}

    input: list[UploadFile | str]
    name: list[str] = []
    game: str | None = None
    rule: list[str] = []
    fix: list[str] = []
    claimed: list[str] = []
    claimed_total: list[str] = []
    best: bool = False
    players: str = ""
    edition: str | None = None

    def settings(self) -> dict[str, str | bool]:
        known, found = registry.settings(), {}
        for key, value in (self.model_extra or {}).items():
            try:
                found[key] = TypeAdapter(type(known[key].default)).validate_python(
                    value or known[key].default
                )
            except (KeyError, ValidationError):
                message = say(
                    "{key} is no setting, or takes another kind of value", key=quoted(key)
                )
                raise UsageError(message) from None
        return found


class HintForm(BaseModel):
    """The fields of `scorecam hint`. With `pieces`, each move has its pieces, for drawing it."""

    model_config = {"extra": "forbid"}

    input: UploadFile | str
    hand: UploadFile | str | None = None
    tile: str | None = None
    game: str | None = None
    rule: list[str] = []
    fix: list[str] = []
    last: bool = False
    edition: str | None = None
    pieces: bool = False


def given(source: UploadFile | str, player: str | None = None) -> RawInput:
    if isinstance(source, str):
        return RawInput(source, player=player)
    return RawInput(source.file.read(), source.filename or "", player)


@router.post("/score")
async def score(form: Annotated[ScoreForm, Form()], call: Call) -> Response:
    return await call.on_reader_thread(lambda: _scored(form, call, scores=True))


@router.post("/read")
async def read(form: Annotated[ScoreForm, Form()], call: Call) -> Response:
    return await call.on_reader_thread(lambda: _scored(form, call, scores=False))


def _scored(form: ScoreForm, call: Call, *, scores: bool) -> Response:
    if form.name and len(form.name) != len(form.input):
        raise UsageError(say("give a name for each input, or for none"))
    options = Options(given=form.settings(), players=split_at_commas(form.players))
    game = registry.named(form.game) if form.game else None
    request = Request(game, form.rule, options, form.fix, parse_claims(form.claimed), scores)
    sums = parse_claims(form.claimed_total, CLAIMED_TOTAL)
    request = replace(request, claimed_total=sums, best=form.best)
    inputs = [
        given(source, name or None) for source, name in itertools.zip_longest(form.input, form.name)
    ]
    result = scoring.score(call.state, inputs, request, form.edition)
    return call.answer(as_json(result), 422 if result.status is Status.REFUSED else 200)


@router.post("/hint")
async def hint(form: Annotated[HintForm, Form()], call: Call) -> Response:
    await call.on_night_thread(call.phone.check_hints)
    return await call.on_reader_thread(lambda: _hinted(form, call))


def _hinted(form: HintForm, call: Call) -> Response:
    game = registry.named(form.game) if form.game else None
    request = Request(game, form.rule, Options(given={"last": form.last}), form.fix)
    table, hand = given(form.input), None if form.hand is None else given(form.hand)
    found = scoring.hint(call.state, table, hand, form.tile, request, form.edition)
    values = asdict(found) if form.pieces else as_json(found)
    return call.answer(values, 422 if found.status is Status.REFUSED else 200)


@router.post("/photos")
async def hold(
    photo: UploadFile,
    call: Call,
    game: Annotated[str | None, Form()] = None,
    edition: Annotated[str | None, Form()] = None,
) -> Response:
    return await call.reader(lambda state: scoring.hold(state, photo.file.read(), game, edition))


@router.post("/aim")
async def aim(frame: UploadFile, call: Call) -> Response:
    return await call.reader(lambda state: scoring.aim(state, frame.file.read()))


@router.get("/pictures/{key}")
async def picture(key: str, call: Call) -> Response:
    headers = {"Cache-Control": "private, max-age=3600"}
    jpeg = memoryview(call.state.pictures[key].jpeg)  # in a browser it is no `bytes`
    return Response(jpeg, media_type="image/jpeg", headers=headers)


@router.get("/games")
async def games(call: Call) -> Response:
    spoken = language.preferred(call.request.query_params.getlist("language"))
    link = call.request.app.state.players_link
    standings = link and {"path": link.path, "for_phones": bool(link.origins)}
    return call.answer({**catalogue.catalogue(spoken, registry.games()), "standings": standings})


@router.get("/games/failures")
async def failures(call: Call) -> Response:
    """It is apart from `/games`, which the site answers from a file before Python has started."""
    return call.answer({"failures": list(registry.installed().failures)})


@router.post("/sitting")
async def score_sitting(given: sitting.Sitting, call: Call) -> Response:
    return await call.reader(lambda state: sitting.score(state, given))


@router.post("/sitting/alike")
async def alike(
    board: sitting.SittingBoard, further: Annotated[str, Body()], call: Call
) -> Response:
    return await call.reader(lambda state: sitting.alike(state, board, further))


@router.get("/editions")
async def editions(call: Call) -> Response:
    return await call.reader(teaching.listed)


@router.post("/editions")
async def teach(
    name: Text,
    state: Text,
    call: Call,
    photo: UploadFile | None = None,
    file: Text = "",
    only_if_helpful: Annotated[bool, Form()] = False,
) -> Response:
    if photo:
        data = await photo.read()
    else:
        data = await call.on_night_thread(lambda: teaching.photo_of(call.state, file))
    taught = await call.on_reader_thread(
        lambda: teaching.teach(name, data, state, only_if_helpful=only_if_helpful)
    )
    await call.on_night_thread(call.state.night.forget)
    return call.answer(taught)


@router.delete("/editions")
async def remove_edition(name: str, call: Call) -> Response:
    return await call.night(lambda phone: teaching.remove(phone.state, name))
