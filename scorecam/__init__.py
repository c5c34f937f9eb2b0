"""Score a finished tabletop game from a photo. Only the names exported here are public."""

from scorecam.api import pad, read, score
from scorecam.pads.results import Pad, PadCell, PadColumn
from scorecam.results import (
    Alternative,
    Claim,
    Doubt,
    Entry,
    Item,
    Mark,
    Miss,
    Piece,
    Problem,
    Result,
    ScorecamError,
    Standing,
    Status,
    UsageError,
)

__all__ = [
    "Alternative",
    "Claim",
    "Doubt",
    "Entry",
    "Item",
    "Mark",
    "Miss",
    "Pad",
    "PadCell",
    "PadColumn",
    "Piece",
    "Problem",
    "Result",
    "ScorecamError",
    "Standing",
    "Status",
    "UsageError",
    "pad",
    "read",
    "score",
]
