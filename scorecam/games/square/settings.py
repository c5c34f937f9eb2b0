"""The settings that all square-grid games share."""

from scorecam.core.options import Setting
from scorecam.core.words import say

PLAYED = Setting(
    "played",
    say("played this turn"),
    "Rc3,Yc1",
    of_cells=True,
    help=say("Score one turn, by its pieces or cells, as in Rc3,Yc1."),
    metavar="PIECES",
)
LAST = Setting(
    "last", say("the final turn ended the game"), help=say("The final turn ended the game.")
)
OVER = Setting(
    "over",
    say("the game is over, though no turn ended it"),
    help=say("A game of turns was broken off, and no turn ended it."),
)
