"""Tells which game a photo shows, and has its pieces detected."""

import math
from collections.abc import Sequence
from typing import Any

from scorecam.games.game import Game
from scorecam.pipeline import editions
from scorecam.registry import REGISTRY
from scorecam.results import RefusalError
from scorecam.vision.geometry import Pixels
from scorecam.vision.observations import RETAKE, Detection
from scorecam.vision.photo import Photo

_DECISIVE = 5
"""With so many pieces made out, the other recognisers are not tried."""
_MADE_OUT = math.log(0.2)


def detect(
    source: Photo | bytes | Pixels, expected: Game[Any] | None, edition: str | None
) -> Sequence[Detection[Any]]:
    """By the recogniser that makes out the most pieces. Raises `RefusalError` if none does."""
    photo = source if isinstance(source, Photo) else Photo(source)
    adapter = None
    if edition:
        expected, adapter = editions.adapter(edition)
    photo.verify()  # a damaged file is no recogniser's to explain
    adapters = {REGISTRY[expected].recogniser: adapter} if expected else {}
    for row in REGISTRY.values():
        adapters.setdefault(row.recogniser, None)
    refusals: list[RefusalError] = []
    for thorough in (False, True):
        candidates = []
        for recogniser, adapter in adapters.items():
            try:
                candidates.append(recogniser.detect(photo, adapter, thorough=thorough))
            except RefusalError as refusal:
                refusals.append(refusal)
            else:
                if _settles_it(candidates[-1], expected):
                    return candidates[-1]
        if _pieces(best := max(candidates, key=_pieces, default=())):
            return best
    nothing = RefusalError("no-board", f"the photo shows no board and no cards; {RETAKE}")
    raise refusals[0] if refusals else nothing


def _settles_it(detections: Sequence[Detection[Any]], expected: Game[Any] | None) -> bool:
    least = 1 if detections and detections[0].game is expected else _DECISIVE
    return _pieces(detections) >= least


def _pieces(detections: Sequence[Detection[Any]]) -> int:
    """How many were made out."""
    cells = (
        seen for detection in detections for seen in detection.observations if len(seen.outline)
    )
    cards = (mark for detection in detections for mark in detection.marks if mark.cell)
    return sum(seen.evidence.max() > _MADE_OUT for seen in cells) + len(list(cards))
