"""The colours of 13's cards, and its own words."""

from scorecam.core.looks import Looks, Wording
from scorecam.core.words import say

LOOKS = Looks(
    colours={
        "blue": "#5aa9f0",
        "yellow": "#e8c520",
        "green": "#4fc26a",
        "red": "#f2595c",
        "purple": "#b07cf0",
    }
)

WORDING = Wording(
    items={
        "cards": say("collected cards"),
        "majority": say("the sole majority pays nothing"),
        "tie": say("on a tie, all pay"),
    },
    count=say("Cards"),
    nobodys=say("Cards that nobody took"),
    blank=say("Took nothing"),
    next_blank=say("Next player took nothing"),
)
