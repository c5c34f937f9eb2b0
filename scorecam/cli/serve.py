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
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam.cli import flags, output
from scorecam.core.language import spoken
from scorecam.core.results import ScorecamError, UsageError
from scorecam.core.words import quoted, reason, say

if TYPE_CHECKING:
    from scorecam.web.standings import PlayersLink

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_NOT_FOR_PHONES = re.compile(
    r"vpn|tun|tap|ppp|ipsec|wg|wireguard|tailscale|zerotier|docker|br-|veth|vir|vbox|vmnet|vmware",
    re.IGNORECASE,
)
"""Matches network adapters that a phone is unlikely to reach. Their addresses are listed last."""
_INSIDE_THE_MACHINE = re.compile(r"^(docker|br-|virbr|vboxnet)|vmnet|host-only", re.IGNORECASE)
"""The adapters of containers and virtual machines, which stay when the network has gone."""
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

    if folder.exists() and not folder.is_dir():
        raise UsageError(say("{folder} is not a folder", folder=folder))
    if edition:
        storage.existing(edition)
    offered = _offered(host) if host or lan else [_LOOPBACK]
    token = secrets.token_urlsafe(16) if host or lan else None
    with (
        night.locked(folder) as announce,
        _listening(host or (_EVERYWHERE if lan else _LOOPBACK), port) as listener,
    ):
        origins = {ip: f"http://{ip}:{listener.getsockname()[1]}" for ip in offered}
        links = [f"{origin}/" for origin in origins.values()]
        announce(links[0])
        opened = night.Night(folder, edition, workers.Pool(workers.ALL_CORES, output.progress))
        try:
            opened.tidy()
            for notice in opened.outcome().event.notices:
                output.complain(notice)
        except UsageError as error:  # the page says so too, until it is mended
            output.complain(reason(error))
        for_phones = [origins[ip] for ip in _reachable(offered, host)]
        app = create(opened, token, for_phones)
        _announce(links, token, is_reachable=bool(for_phones))
        _announce_standings(app.state.players_link, origins[offered[0]])
        output.complain(
            say("the game night is kept in {folder}; Ctrl-C stops", folder=folder.resolve())
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run(
                [listener]
            )


def _adapters() -> dict[ipaddress.IPv4Address, str]:
    """The name of each address's adapter."""
    import ifaddr

    return {
        ipaddress.IPv4Address(ip.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }


def _reachable(offered: Sequence[str], host: str | None) -> list[str]:
    """The addresses that a phone could reach. One that was given as the `host` always counts."""
    inner = {str(ip) for ip, name in _adapters().items() if _INSIDE_THE_MACHINE.search(name)}
    outer = (ip for ip in offered if ip == host or ip not in inner)
    return [ip for ip in outer if not ipaddress.IPv4Address(ip).is_loopback]


def _offered(host: str | None) -> list[str]:
    """This machine's addresses, with the likeliest for a phone first."""
    own = {ip: bool(_NOT_FOR_PHONES.search(name)) for ip, name in _adapters().items()}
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


def _announce(addresses: Sequence[str], token: str | None, *, is_reachable: bool) -> None:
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
    if not is_reachable:
        output.complain(
            say("no phone can reach this address; join a network, and start again with --lan")
        )


def _announce_standings(link: "PlayersLink", here: str) -> None:
    if address := link.address():
        output.complain(say("players can follow the standings at {link}", link=address))
    else:
        output.complain(
            say(
                "a projector on this computer can show the standings at {link}",
                link=here + link.path,
            )
        )
