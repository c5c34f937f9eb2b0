"""Score a finished tabletop game from a photo. Only the names exported here are public."""

from scorecam.api import read, score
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
    "Piece",
    "Problem",
    "Result",
    "ScorecamError",
    "Standing",
    "Status",
    "UsageError",
    "read",
    "score",
]
