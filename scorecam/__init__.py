"""Score a finished tabletop game from a photo. Only the names exported here are public."""

from scorecam.api import read, score
from scorecam.results import (
    Alternative,
    Doubt,
    Entry,
    Item,
    Miss,
    Piece,
    Problem,
    Result,
    ScorecamError,
    Status,
    UsageError,
)

__all__ = [
    "Alternative",
    "Doubt",
    "Entry",
    "Item",
    "Miss",
    "Piece",
    "Problem",
    "Result",
    "ScorecamError",
    "Status",
    "UsageError",
    "read",
    "score",
]
