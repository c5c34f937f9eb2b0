"""Score a finished tabletop game from a photo. Only the names exported here are public."""

from scorecam.api import hint, pad, read, score
from scorecam.core.claims import Slip
from scorecam.core.game import Game, Player, Sheet
from scorecam.core.looks import Looks, Wording
from scorecam.core.options import Options, Rule, Setting
from scorecam.core.results import (
    Alternative,
    Best,
    Claim,
    Doubt,
    Entry,
    Hint,
    Item,
    Mark,
    Miss,
    Move,
    Piece,
    Placement,
    Problem,
    Result,
    ScorecamError,
    Standing,
    Status,
    Swap,
    UsageError,
)
from scorecam.core.round_kinds import BOARDS, HANDS
from scorecam.core.textform import Line
from scorecam.core.words import say
from scorecam.games.square.game import SquareGame
from scorecam.games.square.rules import Run
from scorecam.games.square.table import SquareTable
from scorecam.pads.results import Pad, PadCell, PadColumn, PadItem

__all__ = [
    "BOARDS",
    "HANDS",
    "Alternative",
    "Best",
    "Claim",
    "Doubt",
    "Entry",
    "Game",
    "Hint",
    "Item",
    "Line",
    "Looks",
    "Mark",
    "Miss",
    "Move",
    "Options",
    "Pad",
    "PadCell",
    "PadColumn",
    "PadItem",
    "Piece",
    "Placement",
    "Player",
    "Problem",
    "Result",
    "Rule",
    "Run",
    "ScorecamError",
    "Setting",
    "Sheet",
    "Slip",
    "SquareGame",
    "SquareTable",
    "Standing",
    "Status",
    "Swap",
    "UsageError",
    "Wording",
    "hint",
    "pad",
    "read",
    "say",
    "score",
]
