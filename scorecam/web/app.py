"""Puts the routes, the page and the guards together. Here an error becomes an answer."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from scorecam.night.errors import ConflictError, NotFoundError
from scorecam.night.folder import Night
from scorecam.results import Problem, RefusalError, ScorecamError, UsageError
from scorecam.web import catalogue, nights, scoring, teaching
from scorecam.web.desk import Desk
from scorecam.web.guards import Guards, refusal

_STATUSES: dict[type[Exception], int] = {NotFoundError: 404, ConflictError: 409}
_CODES = {404: "no-such-route", 413: "too-large"}


def create(night: Night, token: str | None = None) -> FastAPI:
    desk = Desk(night)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        desk.close()

    # FastAPI's own documentation pages need the internet.
    app = FastAPI(title="scorecam", lifespan=lifespan, openapi_url=None)
    app.state.desk = desk
    for routes in (catalogue, scoring, nights, teaching):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, which stops modules
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guards, token=token)
    for kind in (ScorecamError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explained)
    return app


def _explained(_: Request, error: Exception) -> Response:
    match error:
        case RefusalError():
            status = 413 if error.problem.code == "too-large" else 422
            return refusal(_STATUSES.get(type(error), status), error.problem)
        case UsageError():
            return refusal(HTTPStatus.BAD_REQUEST, Problem("wrong-call", str(error)))
        case RequestValidationError():
            mistakes = (f"{mistake['loc'][-1]}: {mistake['msg']}" for mistake in error.errors())
            return refusal(HTTPStatus.BAD_REQUEST, Problem("wrong-call", "; ".join(mistakes)))
        case HTTPException():
            code = _CODES.get(error.status_code, "wrong-call")
            return refusal(error.status_code, Problem(code, error.detail))
        case ScorecamError():
            return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, Problem("not-stored", str(error)))
    message = f"a fault of ours: {error!r}"
    return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, Problem("our-fault", message))
