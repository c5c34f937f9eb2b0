"""The routes that export a game night from the phone as a ZIP file, and import one."""

import tempfile
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from scorecam.events.folder import archive
from scorecam.web.calls import Call

router = APIRouter(prefix="/api/night/archive")


@router.get("")
async def export(call: Call) -> Response:
    async def pieces() -> AsyncIterator[bytes]:  # Starlette would run a plain iterator in a thread
        for piece in archive.packed(call.state.night.folder):
            yield piece

    return StreamingResponse(pieces(), media_type="application/zip")


@router.post("")
async def import_night(call: Call) -> Response:
    """The request's body is the ZIP file. The current night must still be empty."""
    # A file keeps a large archive out of WebAssembly's memory, which never shrinks.
    with tempfile.TemporaryFile() as file:
        async for piece in call.request.stream():
            file.write(piece)
        file.seek(0)
        archive.unpack(file, call.state.night.folder)
    return call.answer({})
