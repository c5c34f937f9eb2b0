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

from scorecam.app.state import State
from scorecam.events.errors import ConflictError, NotFoundError
from scorecam.events.night import Night
from scorecam.results import Problem, RefusalError, ScorecamError, UsageError
from scorecam.web import night as night_routes
from scorecam.web import pads, scoring, standings
from scorecam.web.calls import Threads
from scorecam.web.guards import Guards, refusal
from scorecam.words import reason, say

_STATUSES: dict[type[Exception], int] = {NotFoundError: 404, ConflictError: 409}
_CODES = {404: "no-such-route", 413: "too-large"}


def create(night: Night, token: str | None = None) -> FastAPI:
    threads = Threads()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        threads.close()

    # FastAPI's own documentation pages need the internet.
    app = FastAPI(title="scorecam", lifespan=lifespan, openapi_url=None)
    app.state.app, app.state.threads, app.state.token = State(night), threads, token
    for routes in (scoring, night_routes, pads, standings):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, which stops modules
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guards, token=token)
    for kind in (ScorecamError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explained)
    return app


def _explained(request: Request, error: Exception) -> Response:
    match error:
        case RefusalError():
            status = 413 if error.problem.code == "too-large" else 422
            return refusal(request, _STATUSES.get(type(error), status), error.problem)
        case UsageError():
            return refusal(request, HTTPStatus.BAD_REQUEST, Problem("wrong-call", reason(error)))
        case RequestValidationError():
            mistakes = (f"{mistake['loc'][-1]}: {mistake['msg']}" for mistake in error.errors())
            return refusal(
                request, HTTPStatus.BAD_REQUEST, Problem("wrong-call", "; ".join(mistakes))
            )
        case HTTPException():
            code = _CODES.get(error.status_code, "wrong-call")
            return refusal(request, error.status_code, Problem(code, error.detail))
        case ScorecamError():
            return refusal(
                request, HTTPStatus.INTERNAL_SERVER_ERROR, Problem("not-stored", reason(error))
            )
    message = say("a fault of ours: {cause}", cause=repr(error))
    return refusal(request, HTTPStatus.INTERNAL_SERVER_ERROR, Problem("our-fault", message))
