"""Passes the page's requests to the same routes that a server has, without a server or threads."""

import gc
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

import host
from pyodide.ffi import to_js
from starlette.formparsers import MultiPartParser
from starlette.types import Message, Scope

from scorecam.browser import archives, decoding, waiting
from scorecam.browser.waiting import Wait
from scorecam.events.night import Night
from scorecam.events.workers import Pool
from scorecam.web.calls import Threads
from scorecam.web.routes import routes

T = TypeVar("T")

_PIECE_BYTES = 2**20


class _InlineExecutor(Executor):
    """Runs the work at once, in the caller's thread."""

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        done = Future[T]()
        done.set_result(work(*arguments, **options))
        return done


# With 0, every upload stays in memory. Starlette would need a thread to move one to a file.
MultiPartParser.spool_max_size = 0
_app = routes(Night(Path(host.FOLDER), pool=Pool(1)), Threads(_InlineExecutor(), _InlineExecutor()))
_app.include_router(archives.router)


async def handle(request: Any, undo_edits: Any) -> Any:
    """Returns the response's status and the pieces of its body.

    `undo_edits` restores the night's folder before a call is repeated.
    """
    try:
        while True:
            try:
                return await _answer(request)
            except Wait as wait:
                until = wait.until
            await undo_edits()
            await until()
    finally:
        await waiting.run_deferred()
        if decoding.release_photos():
            gc.collect()  # or the memory would grow first, and WebAssembly's never shrinks


async def _answer(request: Any) -> Any:
    answer, sent = to_js({"status": 0, "pieces": []}), 0

    async def receive() -> Message:
        nonlocal sent
        piece = await request.body.slice(sent, sent := sent + _PIECE_BYTES).arrayBuffer()
        more = sent < request.body.size
        return {"type": "http.request", "body": piece.to_bytes(), "more_body": more}

    async def send(message: Message) -> None:
        answer.status = message.get("status", answer.status)
        answer.pieces.push(host.asBlob(to_js(message.get("body", b""))))

    try:
        await _app(_scope(request), receive, send)
    except Exception:  # Starlette has answered `our-fault`, and raises it again for the log
        traceback.print_exc()
    return answer


def _scope(request: Any) -> Scope:
    path, _, query = request.path.partition("?")
    return {
        "type": "http",
        "asgi": {"spec_version": "2.4"},  # so that nothing listens for a lost connection
        "method": request.method,
        "path": f"/api/{unquote(path)}",
        "query_string": query.encode(),
        "headers": [(b"content-type", request.type.encode())],
    }
