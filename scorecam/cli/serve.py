"""`scorecam serve`."""

import contextlib
import os
import secrets
import socket
from pathlib import Path
from typing import Annotated

import typer

from scorecam.cli import flags, output
from scorecam.results import ScorecamError, UsageError

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_NOWHERE = ("192.0.2.1", 9)
"""Reserved for documentation. Asking for the route to it sends nothing."""

_Folder = Annotated[Path, flags.argument("[FOLDER]", "The game night. Default: game-night.")]
_Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")]
_Lan = Annotated[bool, typer.Option("--lan", help="Let in the phones that scan the QR code.")]


def serve(
    folder: _Folder = Path("game-night"),
    port: _Port = 8000,
    lan: _Lan = False,
    edition: flags.Edition = None,
) -> None:
    """Score from a phone's browser, and keep a game night's score sheet."""
    import uvicorn

    from scorecam.night.folder import Night
    from scorecam.vision.teaching import storage
    from scorecam.web.app import create

    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    if edition:
        storage.existing(edition)
    listener = _listening(_EVERYWHERE if lan else _LOOPBACK, port)
    night = Night(folder, edition)
    night.tournament(output.progress)
    token = secrets.token_urlsafe(16) if lan else None
    app = create(night, token)
    _announce(listener.getsockname()[1], token)
    output.complain(f"the game night is kept in {folder.resolve()}; Ctrl-C stops")
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run(
            [listener]
        )


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise ScorecamError(f"port {port} cannot be used: {reason}; try another --port") from None


def _announce(port: int, token: str | None) -> None:
    if token is None:
        print(f"http://{_LOOPBACK}:{port}/", flush=True)
        output.complain("open this address; for phones, start again with --lan")
        return
    import segno

    link = f"http://{_own_address()}:{port}/?token={token}"
    with contextlib.suppress(UnicodeEncodeError):
        segno.make(link, error="l").terminal(compact=True, border=2)
    print(link, flush=True)


def _own_address() -> str:
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    with contextlib.suppress(OSError):  # a network without a router, such as a laptop's hotspot
        return socket.gethostbyname(socket.gethostname())
    return _LOOPBACK
