"""Turns away requests from foreign hosts or pages, without the token, or over the size limit."""

import ipaddress
import secrets
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorecam.core import language
from scorecam.core.language import Translator
from scorecam.core.results import Problem
from scorecam.core.words import either, say
from scorecam.events.cache import digest
from scorecam.pipeline.inputs import MOST_PHOTO_BYTES
from scorecam.report import templates
from scorecam.web.calls import answer

MOST_REQUEST_BYTES = MOST_PHOTO_BYTES + 100_000
"""One photo at the limit, and the form around it."""

STANDINGS = "/standings"

_TOO_LARGE = say("the upload is over the limit of {most} MB", most=MOST_PHOTO_BYTES // 10**6)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(request: Request, status: int, problem: Problem) -> Response:
    """A browser that has come for the page gets words, and no JSON."""
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return answer(
            request, {"error": {"code": problem.code, "message": problem.message}}, status
        )
    spoken = language.preferred(request.headers.get("accept-language", "").split(","))
    message = Translator(spoken, on_page=True)(problem.message)
    page = templates.render(
        "refusal.html", message=message[:1].upper() + message[1:], language=spoken
    )
    return HTMLResponse("".join(page), status)


@dataclass(frozen=True)
class Guards:
    """Without a `token`, only this machine's own names are answered.

    `view` is the secret in the players' link, which opens the standings and nothing else.
    """

    app: ASGIApp
    token: str | None
    view: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        if problem := self._reason_to_refuse(request):
            return await refusal(request, HTTPStatus.FORBIDDEN, problem)(scope, receive, send)
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > MOST_REQUEST_BYTES:
            too_large = refusal(request, 413, Problem("too-large", _TOO_LARGE))
            return await too_large(scope, receive, send)
        return await self.app(scope, _limited(receive), self._with_headers(request, send))

    @property
    def _cookie(self) -> str:
        """Browsers share cookies between ports, so each server has a name of its own."""
        return f"scorecam-{digest(self.token)[:8]}"

    def _reason_to_refuse(self, request: Request) -> Problem | None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            return Problem("foreign-host", say("open the address that `scorecam serve` printed"))
        if _is_from_a_foreign_page(request, host):
            return Problem("foreign-page", say("requests from other pages are refused"))
        if self.token and not (self._has_token(request) or _is_players_link(request, self.view)):
            return Problem(
                "no-token",
                either(
                    say("scan the QR code that `scorecam serve --lan` printed"),
                    say("scan the QR code on the computer; it changes each time scorecam starts"),
                ),
            )
        return None

    def _has_token(self, request: Request) -> bool:
        offered = (
            request.query_params.get("token", ""),
            request.cookies.get(self._cookie, ""),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        )
        return any(_same(self.token, token) for token in offered) if self.token else False

    def _is_ours(self, host: str) -> bool:
        """Any other name could be a foreign site's, pointed at this machine (DNS rebinding)."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name == "localhost" or (self.token and name.endswith(".local")):
                return True
            return ipaddress.ip_address(name).is_loopback or bool(self.token)
        except ValueError:
            return False

    def _with_headers(self, request: Request, send: Send) -> Send:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if self._has_token(request):
                    cookie = f"{self._cookie}={self.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return sending


def _is_players_link(request: Request, view: str | None) -> bool:
    is_the_page = (request.method, request.scope["path"]) == ("GET", STANDINGS)
    return is_the_page and bool(view and _same(view, request.query_params.get("view", "")))


def _same(token: str, offered: str) -> bool:
    return secrets.compare_digest(token.encode(), offered.encode(errors="replace"))


def _is_from_a_foreign_page(request: Request, host: str) -> bool:
    """A link may lead to the page, but nothing foreign may reach the routes."""
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        return True
    foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return foreign and not (request.method == "GET" and request.scope["path"] in ("/", STANDINGS))


def _limited(receive: Receive) -> Receive:
    """Counts the bytes as they arrive, since an upload need not announce its length."""
    received = 0

    async def receiving() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MOST_REQUEST_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return receiving
