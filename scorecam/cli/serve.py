"""`scorecam serve`."""

import contextlib
import ipaddress
import os
import re
import secrets
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from scorecam.cli import flags, output
from scorecam.language import spoken
from scorecam.results import ScorecamError, UsageError
from scorecam.words import quoted, reason, say

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_NOT_FOR_PHONES = re.compile(
    r"vpn|tun|tap|ppp|ipsec|wg|wireguard|tailscale|zerotier|docker|br-|veth|vir|vbox|vmnet|vmware",
    re.IGNORECASE,
)
"""In an adapter's name. Its address is offered too, but after the others."""
_BLOCKS = "\u2580\u2584\u2588"

_Folder = Annotated[Path, flags.argument("[FOLDER]", say("The game night. Default: game-night."))]
_Port = Annotated[
    int, typer.Option(metavar="N", min=0, max=65535, help=spoken(say("0 takes a free one.")))
]
_Lan = Annotated[bool, flags.switch("--lan", say("Let in the phones that scan the QR code."))]
_Host = Annotated[
    str | None, flags.option("--host", "ADDRESS", say("Like --lan, but only at this address."))
]


def serve(
    folder: _Folder = Path("game-night"),
    port: _Port = 8000,
    lan: _Lan = False,
    host: _Host = None,
    edition: flags.Edition = None,
) -> None:
    import uvicorn

    from scorecam.events import night, workers
    from scorecam.vision.teaching import storage
    from scorecam.web.app import create
    from scorecam.web.guards import players_link

    if folder.exists() and not folder.is_dir():
        raise UsageError(say("{folder} is not a folder", folder=folder))
    if edition:
        storage.existing(edition)
    offered = _offered(host) if host or lan else [_LOOPBACK]
    token = secrets.token_urlsafe(16) if host or lan else None
    with (
        night.held(folder) as announce,
        _listening(host or (_EVERYWHERE if lan else _LOOPBACK), port) as listener,
    ):
        links = [f"http://{address}:{listener.getsockname()[1]}/" for address in offered]
        announce(links[0])
        opened = night.Night(folder, edition, workers.Pool(workers.ALL_CORES, output.progress))
        try:
            opened.tidy()
            for notice in opened.outcome().event.notices:
                output.complain(notice)
        except UsageError as error:  # the page says so too, until it is mended
            output.complain(reason(error))
        app = create(opened, token)
        _announce(links, token)
        link = links[0].removesuffix("/") + players_link(token)
        output.complain(say("players can follow the standings at {link}", link=link))
        output.complain(
            say("the game night is kept in {folder}; Ctrl-C stops", folder=folder.resolve())
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run(
                [listener]
            )


def _offered(host: str | None) -> list[str]:
    """This machine's addresses, with the likeliest for a phone first."""
    import ifaddr

    own = {
        ipaddress.IPv4Address(ip.ip): bool(_NOT_FOR_PHONES.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    ranked = sorted(own, key=lambda ip: (own[ip], ip.is_link_local, ip.packed[0] != 192))
    found = [str(ip) for ip in ranked if not ip.is_loopback]
    if host and host not in (*map(str, own), _EVERYWHERE):
        known = ", ".join(found or [_LOOPBACK])
        raise UsageError(
            say(
                "--host {host} is no address of this machine, which has {known}",
                host=quoted(host),
                known=known,
            )
        )
    return [host] if host and host != _EVERYWHERE else found or [_LOOPBACK]


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise ScorecamError(
            say("port {port} cannot be used: {cause}; try another --port", port=port, cause=cause)
        ) from None


def _announce(addresses: Sequence[str], token: str | None) -> None:
    if token is None:
        print(addresses[0], flush=True)
        output.complain(say("open this address; for phones, start again with --lan"))
        return
    import segno

    links = [f"{address}?token={token}" for address in addresses]
    has_blocks = (
        _BLOCKS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == _BLOCKS
    )
    segno.make(links[0], error="l").terminal(compact=has_blocks, border=2)
    print(*links, sep="\n", flush=True)
    if len(links) > 1:
        output.complain(
            say(
                "the code is for the first address; "
                "if phones cannot reach it, choose another with --host"
            )
        )
    if _LOOPBACK in links[0]:
        output.complain(
            say("no phone can reach this address; join a network, and start again with --lan")
        )
