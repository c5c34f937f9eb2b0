"""Scores and reads as the command line does. Nothing is stored."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from scorecam import registry
from scorecam.app.state import HeldPhoto, State, Values
from scorecam.core.results import Hint, RefusalError, Result
from scorecam.core.textform import PASS
from scorecam.events.cache import digest
from scorecam.pipeline import aiming, hinting
from scorecam.pipeline.hinting import Holding
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, parse_input
from scorecam.pipeline.recognising import LOOKS_LIKE_A_PAD
from scorecam.pipeline.rounds import Request, gathered, score_round
from scorecam.report.drawing import outlines_in
from scorecam.report.origins import Origin
from scorecam.vision.photo import Photo, PhotoFile

HELD = "photo:"


class RawInput(NamedTuple):
    """An upload with its file's name, or else text: a typed state, or the key of a held photo.

    Text must never be taken for a path.
    """

    content: bytes | str
    file_name: str = ""
    player: str | None = None

    @property
    def data(self) -> bytes:
        content = self.content
        return content.encode(errors="replace") if isinstance(content, str) else content


def score(
    state: State, inputs: Sequence[RawInput], request: Request, edition: str | None
) -> Result:
    return score_round(_all_parsed(state, inputs, request, edition), request)


def hint(
    state: State,
    table: RawInput,
    hand: RawInput | None,
    tile: str | None,
    request: Request,
    edition: str | None,
) -> Hint:
    if hand is not None and isinstance(hand.content, str) and tile is None:
        held = Holding("hand", hand.content)
    else:
        held = hinting.holding(hand and hand.data, tile)
    found = _all_parsed(state, [table], request, edition)
    return hinting.hint(found, held, request, state.edition(edition))


def _all_parsed(
    state: State, inputs: Sequence[RawInput], request: Request, edition: str | None
) -> list[ParsedInput]:
    labels: list[Input] = []
    for given in inputs:
        labels.append(_labelled(given, labels))
    return gathered(
        [replace(parsed, input=label) for parsed in _parsed(state, given, request, edition)]
        for given, label in zip(inputs, labels, strict=True)
    )


def _parsed(
    state: State, given: RawInput, request: Request, edition: str | None
) -> Sequence[ParsedInput]:
    if isinstance(given.content, str) and given.content.startswith(HELD):
        return held(state, given.content).boards
    return parse_input(Input(given.data, ""), request.game, state.edition(edition))


def _labelled(given: RawInput, earlier: Sequence[Input]) -> Input:
    """An empty `Input` that names `given`, with a number if phones repeat `image.jpg`."""
    number = len(earlier) + 1
    if isinstance(given.content, str):
        is_pass = given.content.strip().lower() == PASS
        return Input(b"", PASS if is_pass else f"input {number}", given.player)
    path = Path(PureWindowsPath(given.file_name).name or "upload")
    if any(other.path == path for other in earlier):
        path = Path(f"{path.stem} ({number}){path.suffix}")
    return Input(b"", path.name, given.player, path)


def held(state: State, key: str) -> HeldPhoto:
    return state.photos[key.removeprefix(HELD)]


def hold(state: State, data: bytes, game: str | None, edition: str | None) -> Values:
    """Reads a photo once, so that it can be scored again without another upload.

    A page among several that cannot be decoded has no picture.
    """
    given = Input(data, "photo")
    file, named = PhotoFile(given.photo_bytes()), registry.named(game) if game else None
    found = parse_input(replace(given, opened=file), named, state.edition(edition))
    seen = score_round(found, Request(scoring=False)).entries
    key = digest(hashlib.sha256(data).digest(), game, edition, [entry.state for entry in seen])
    pages, pictures = dict.fromkeys(parsed.page for parsed in found), {}
    for page in pages:
        shapes = outlines_in(seen, Origin(given.label, page))
        try:
            pictures[page] = state.crop(digest(key, page), partial(file.photo, page), shapes)
        except RefusalError:
            if page is None:
                raise
    state.photos[key] = HeldPhoto(
        [replace(p, input=Input(b"", given.label)) for p in found], pictures
    )
    shown = [state.picture(pictures.get(page)) for page in pages]
    first = next(filter(None, shown), None)
    counts = {
        "boards": len(found),
        "is_pad": [parsed.refusal for parsed in found] == [LOOKS_LIKE_A_PAD],
    }
    return {"input": HELD + key, "picture": first, "pictures": shown, **counts}


def aim(state: State, frame: bytes) -> Values:
    """Advice for one frame of the viewfinder. The frame is not kept."""
    return aiming.aim(Photo(frame), state.edition(None))._asdict()
