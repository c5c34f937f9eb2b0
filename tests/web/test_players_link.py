"""The players' link lasts, and is offered only where phones can follow it."""

import contextlib
import io
import zipfile
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient

from scorecam.events.folder import archive

WIFI, CABLE = "http://192.168.0.5:8000", "http://10.0.0.7:8000"


def link_of(connect, token, at=""):
    with connect(token, [WIFI, CABLE]) as organiser:
        return organiser.get(f"{at}/api/night/link?token={token}").json()["link"]


def test_the_link_outlasts_a_restart_but_not_its_file(connect, folder):
    link = link_of(connect, "first")
    with connect("second", [WIFI]) as player:
        assert player.get(link).status_code == 200
        assert player.get("/api/night?token=first").status_code == 403
    (folder / ".scorecam/players-link.txt").write_text("")
    with connect("third", [WIFI]) as player:
        assert [player.get(p).status_code for p in (link, "/standings?view=")] == [403, 403]


def test_the_link_names_an_address_that_phones_reach(connect):
    for opened, named in (("http://localhost:8000", WIFI), (WIFI, WIFI), (CABLE, CABLE)):
        assert link_of(connect, "secret", opened).startswith(f"{named}/standings?view=")


def test_the_secret_is_neither_exported_nor_imported(connect, folder, tmp_path):
    secret = urlsplit(link_of(connect, "secret")).query.removeprefix("view=")
    (folder / "scorecam.toml").write_text('players = ["Anna"]')
    file = io.BytesIO(b"".join(archive.packed(folder)))
    with zipfile.ZipFile(file, "a") as packed:
        assert not any(secret.encode() in packed.read(name) for name in packed.namelist())
        packed.writestr("game-night/.scorecam/players-link.txt", secret)
    archive.unpack(file, tmp_path / "copy")
    assert [p.name for p in (tmp_path / "copy").rglob("*.t*")] == ["scorecam.toml"]


@pytest.mark.parametrize(
    ("flags", "adapters", "address"),
    [
        ("--lan", {"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ("--host 172.17.0.1", {"br-lan": "172.17.0.1"}, "172.17.0.1"),
        ("", {"wlan0": "10.0.0.7"}, None),
        ("--lan", {}, None),
        ("--lan", {"docker0": "172.17.0.1"}, None),
        ("--host 127.0.0.1", {"wlan0": "10.0.0.7"}, None),
    ],
)
def test_it_is_printed_and_offered_only_where_phones_reach_it(
    command, monkeypatch, flags, adapters, address
):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in ({"lo": "127.0.0.1"} | adapters).items()
    ]
    apps, listener = [], SimpleNamespace(getsockname=lambda: ("", 8000))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr("socket.create_server", lambda _: contextlib.nullcontext(listener))
    monkeypatch.setattr("uvicorn.Server.run", lambda server, _: apps.append(server.config.app))
    _, out, err = command("serve", *flags.split())
    token = out.rpartition("?token=")[2].strip() if flags else ""
    with TestClient(apps[0], "http://localhost:8000") as organiser:
        link = organiser.get("/api/night/link", params={"token": token}).json()["link"]
        standings = organiser.get("/api/games").json()["standings"]
        assert organiser.get("/api/night/link.png").status_code == (200 if address else 404)
        organiser.cookies.clear()
        assert organiser.get(standings["path"]).status_code == 200
    assert link == (address and f"http://{address}:8000{standings['path']}")
    assert (standings["for_phones"], "players can follow" in err) == (bool(address),) * 2
    assert f"at {link}" in err if address else "a projector on this computer" in err
