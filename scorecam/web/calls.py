"""Runs a call to `app` on the right thread, and translates its answer."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from scorecam.app.night import Phone
from scorecam.app.state import State
from scorecam.core import language
from scorecam.core.language import Translator
from scorecam.core.words import LONGEST_NAME, map_messages
from scorecam.events.edits.edit import Edit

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
    def _threads(self) -> Threads:
        found: Threads = self.request.app.state.threads
        return found

    @property
    def phone(self) -> Phone:
        query = self.request.query_params
        by, device = (query.get(key, "")[:LONGEST_NAME] for key in ("by", "device"))
        return Phone(self.state, by, device)

    def answer(self, values: Any, status: int = 200) -> Response:
        return answer(self.request, values, status)

    async def on_reader_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads.readers.submit(work))

    async def on_night_thread(self, work: Callable[[], T]) -> T:
        """Runs `work` on the game night's one thread, so that edits never interleave."""
        return await asyncio.wrap_future(self._threads.night.submit(work))

    async def reader(self, work: Callable[[State], Any]) -> Response:
        """Answers with what `work` returns on a reader's thread."""
        return self.answer(await self.on_reader_thread(lambda: work(self.state)))

    async def night(self, work: Callable[[Phone], Any]) -> Response:
        """Answers with what `work` returns on the game night's thread."""
        return self.answer(await self.on_night_thread(lambda: work(self.phone)))

    async def edit(self, edit: Callable[..., Edit], *arguments: Any, **options: Any) -> Response:
        return await self.night(lambda phone: phone.edit(edit, *arguments, **options))


async def _call(request: Request) -> _Call:
    return _Call(request)


Call = Annotated[_Call, Depends(_call)]
