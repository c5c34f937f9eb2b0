"""The routes that export a game night from the phone as a ZIP file, and import one."""

import tempfile
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from scorecam.core.results import RefusalError, Status
from scorecam.events.folder import archive
from scorecam.events.folder.listing import ROSTER
from scorecam.events.plan import settings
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


@router.get("/check")
async def check(call: Call) -> Response:
    """Refuses an imported night that nobody has set up, and in which nothing can be read."""
    night = call.state.night
    outcome, names = night.outcome(), {path.name.lower() for path in night.folder.rglob("*")}
    is_read = any(score.status is not Status.REFUSED for score in outcome.scores)
    is_set_up = names & {settings.FILE, ROSTER} or night.journal.next("undo")
    if not (is_read or is_set_up or outcome.event.pads):
        raise RefusalError("empty-file", archive.NO_NIGHT)
    return call.answer({})
