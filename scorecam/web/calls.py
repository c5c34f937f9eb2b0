"""Runs a call to `app` on the right thread, and translates its answer."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from scorecam.app.night import Phone
from scorecam.app.state import State
from scorecam.core import language
from scorecam.core.language import Translator
from scorecam.core.words import LONGEST_NAME, map_messages

T = TypeVar("T")


class Threads(NamedTuple):
    """A few `readers` read all photos, which bounds the memory. One thread owns the `night`."""

    readers: Executor
    night: Executor


def answer(request: HTTPConnection, values: Any, status: int = 200) -> Response:
    """Only the page names a language. A program gets the command line's English."""
    if asked_for := request.query_params.get("language"):
        values = map_messages(values, Translator(language.preferred([asked_for]), on_page=True))
    return Response(json.dumps(values), status, media_type="application/json")


@dataclass(frozen=True)
class _Call:
    request: Request

    @property
    def state(self) -> State:
        found: State = self.request.app.state.app
        return found

    @property
    def phone(self) -> Phone:
        by, device = (
            self.request.query_params.get(key, "")[:LONGEST_NAME] for key in ("by", "device")
        )
        return Phone(self.state, by, device)

    def answer(self, values: Any, status: int = 200) -> Response:
        return answer(self.request, values, status)

    async def on_reader_thread(
        self, work: Callable[..., T], /, *arguments: Any, **options: Any
    ) -> T:
        return await _in(
            self.request.app.state.threads.readers, partial(work, *arguments, **options)
        )

    async def on_night_thread(
        self, work: Callable[..., T], /, *arguments: Any, **options: Any
    ) -> T:
        """Runs `work` on the game night's one thread, so that edits never interleave."""
        return await _in(self.request.app.state.threads.night, partial(work, *arguments, **options))

    async def night(self, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Response:
        return self.answer(await self.on_night_thread(work, self.phone, *arguments, **options))


async def _in(threads: Executor, work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(threads.submit(work))


async def _call(request: Request) -> _Call:
    return _Call(request)


Call = Annotated[_Call, Depends(_call)]
