"""The routes by which a game night leaves the phone, and comes back."""

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import StreamingResponse

from scorecam.events.folder import archive
from scorecam.web.calls import Call

router = APIRouter(prefix="/api/night/archive")


@router.get("")
async def export(call: Call) -> Response:
    return StreamingResponse(archive.packed(call.state.night.folder), media_type="application/zip")


@router.post("")
async def take_in(file: UploadFile, call: Call) -> Response:
    """Into a night that is still empty."""
    archive.unpack(file.file, call.state.night.folder)
    return call.answer({})
