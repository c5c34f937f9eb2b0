"""The time from an upload to the total and its picture, beside OpenCV's plain decoding.

Usage: python -m benchmarks.serving PHOTO [--runs 15]
"""

import itertools
import tempfile
from pathlib import Path

import cv2
import typer
from fastapi.testclient import TestClient

from benchmarks.speed import side_by_side
from scorecam.events.night import Night
from scorecam.web.app import create


def main(photo: Path, runs: int = 15) -> None:
    # Bytes after a photo's end make it a new one to the server.
    uploads = (photo.read_bytes() + str(n).encode() for n in itertools.count())

    with (
        tempfile.TemporaryDirectory() as folder,
        TestClient(create(Night(Path(folder))), "http://127.0.0.1") as phone,
    ):

        def first_page() -> str:
            held = phone.post("/api/photos", files={"photo": next(uploads)}).json()
            phone.get(held["picture"]["url"]).raise_for_status()
            return str(phone.post("/api/score", data={"input": held["input"]}).json()["game"])

        def game_night() -> None:
            started = phone.post("/api/night/rounds", json={"game": game}).json()["started"]
            fields, files = {"round": started, "player": "anna"}, {"input": next(uploads)}
            board = phone.post("/api/night/boards", data=fields, files=files).json()
            phone.get(board["pictures"][0]["url"]).raise_for_status()

        game = first_page()
        for name, job in (("first page", first_page), ("game night", game_night)):
            print(f"{name}  {side_by_side(job, lambda: cv2.imread(str(photo)), runs)}")


if __name__ == "__main__":
    typer.run(main)
