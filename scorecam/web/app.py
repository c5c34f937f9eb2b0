"""Puts the routes, the page and the guards together."""

import mimetypes
import os
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from scorecam.events.night import Night
from scorecam.web import standings
from scorecam.web.calls import Threads
from scorecam.web.guards import Guards
from scorecam.web.routes import routes

_MOST_READERS = 4


def create(night: Night, token: str | None = None, origins: Sequence[str] = ()) -> FastAPI:
    """`origins` are where phones can reach it, such as `http://192.168.0.5:8000`."""
    readers = min(os.cpu_count() or 1, _MOST_READERS)
    threads = Threads(ThreadPoolExecutor(readers), ThreadPoolExecutor(1))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        for pool in threads:
            pool.shutdown(cancel_futures=True)

    app = routes(night, threads, lifespan=lifespan)
    secret = standings.kept_secret(night.folder) if token else None
    app.state.players_link = standings.PlayersLink(secret, origins)
    app.include_router(standings.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, which stops modules
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guards, token=token, view=secret)
    return app
