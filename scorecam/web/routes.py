"""The routes that the page needs, on a server or in a browser. Here an error becomes an answer."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from scorecam.app.state import State
from scorecam.core.results import Problem, RefusalError, ScorecamError, UsageError
from scorecam.core.words import reason, say
from scorecam.events.errors import ConflictError, NotFoundError
from scorecam.events.night import Night
from scorecam.web import night as night_routes
from scorecam.web import pads, plays, scoring
from scorecam.web.calls import Threads
from scorecam.web.guards import refusal

_STATUSES: dict[type[Exception], int] = {NotFoundError: 404, ConflictError: 409}
_CODES = {404: "no-such-route", 413: "too-large"}


def routes(night: Night, threads: Threads, **options: Any) -> FastAPI:
    # FastAPI's own documentation pages need the internet.
    app = FastAPI(title="scorecam", openapi_url=None, **options)
    app.state.app, app.state.threads = State(night), threads
    app.state.players_link = None  # only a server has a page of standings
    for module in (scoring, night_routes, pads, plays):
        app.include_router(module.router)
    for kind in (ScorecamError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refused)
    return app


async def _refused(request: Request, error: Exception) -> Response:
    return refusal(request, *_explained(error))


def _explained(error: Exception) -> tuple[int, Problem]:
    """The HTTP status for an error, and what to say."""
    match error:
        case RefusalError():
            status = 413 if error.problem.code == "too-large" else 422
            return _STATUSES.get(type(error), status), error.problem
        case UsageError():
            return 400, Problem("wrong-call", reason(error))
        case RequestValidationError():
            mistakes = (f"{mistake['loc'][-1]}: {mistake['msg']}" for mistake in error.errors())
            return 400, Problem("wrong-call", "; ".join(mistakes))
        case HTTPException():
            code = _CODES.get(error.status_code, "wrong-call")
            return error.status_code, Problem(code, error.detail)
        case ScorecamError():
            return 500, Problem("not-stored", reason(error))
    return 500, Problem("our-fault", say("a fault of ours: {cause}", cause=repr(error)))
