"""The standings as a page of their own, for a projector and for the players' phones."""

import io

import segno
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from scorecam import language
from scorecam.web.calls import Call
from scorecam.web.guards import STANDINGS, players_link

router = APIRouter()

_NO_SCRIPTS = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@router.get(STANDINGS)
async def standings(call: Call) -> Response:
    spoken = language.preferred(call.request.headers.get("accept-language", "").split(","))
    page = await call.in_turn(call.phone.standings, spoken)
    return HTMLResponse(page, headers={"Content-Security-Policy": _NO_SCRIPTS})


def _link(call: Call) -> str:
    return str(call.request.base_url).removesuffix("/") + players_link(call.request.app.state.token)


@router.get("/api/night/link")
async def link(call: Call) -> Response:
    return call.answer({"link": _link(call)})


@router.get("/api/night/link.png")
async def code(call: Call) -> Response:
    segno.make_qr(_link(call)).save(file := io.BytesIO(), "png", scale=8)
    return Response(file.getvalue(), media_type="image/png")
