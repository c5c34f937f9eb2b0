"""The standings as a page of their own, for a projector and for the players' phones."""

import contextlib
import io
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import segno
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from scorecam.core import files, language
from scorecam.core.words import say
from scorecam.events.cache import STORE
from scorecam.events.errors import NotFoundError
from scorecam.web.calls import Call
from scorecam.web.guards import STANDINGS

router = APIRouter()

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; "
    "script-src 'nonce-{nonce}'; connect-src 'self'"
)
_SECRET_FILE, _SECRET_BYTES = "players-link.txt", 10


class PlayersLink(NamedTuple):
    """`origins` are the server's addresses that phones can reach, with the likeliest first."""

    secret: str | None = None
    origins: Sequence[str] = ()

    @property
    def path(self) -> str:
        return f"{STANDINGS}?view={self.secret}" if self.secret else STANDINGS

    def address(self, opened_at: str = "") -> str | None:
        """The link for phones. It prefers the address that the organiser has `opened_at`."""
        if not self.origins:
            return None
        return (opened_at if opened_at in self.origins else self.origins[0]) + self.path


def kept_secret(folder: Path) -> str:
    """The link's secret. It survives a restart, so that a printed link keeps working."""
    path = folder / STORE / _SECRET_FILE
    with contextlib.suppress(OSError, UnicodeDecodeError):
        if re.fullmatch(f"[0-9a-f]{{{2 * _SECRET_BYTES}}}", kept := path.read_text("ascii")):
            return kept
    files.write(path, (secret := secrets.token_hex(_SECRET_BYTES)).encode(), durable=True)
    return secret


@router.get(STANDINGS)
async def standings(call: Call) -> Response:
    spoken = language.preferred(call.request.headers.get("accept-language", "").split(","))
    nonce = secrets.token_hex(16)
    page = await call.on_night_thread(lambda: call.phone.standings(spoken, nonce))
    return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY.format(nonce=nonce)})


def _link(call: Call) -> str | None:
    link: PlayersLink = call.request.app.state.players_link
    return link.address(str(call.request.base_url).removesuffix("/"))


@router.get("/api/night/link")
async def link(call: Call) -> Response:
    return call.answer({"link": _link(call)})


@router.get("/api/night/link.png")
async def code(call: Call) -> Response:
    if (address := _link(call)) is None:
        raise NotFoundError("no-link", say("no phone can reach this computer"))
    segno.make_qr(address).save(file := io.BytesIO(), "png", scale=8)
    return Response(file.getvalue(), media_type="image/png")
