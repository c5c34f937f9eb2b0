"""How IOTA's cards are drawn, and its own words."""

from scorecam.core.looks import Looks, Wording
from scorecam.core.words import say

LOOKS = Looks(
    colours={"red": "#f2595c", "yellow": "#e8c520", "green": "#4fc26a", "blue": "#5aa9f0"},
    shapes={
        "circle": "M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0",
        "square": "M-25-25h50v50h-50z",
        "triangle": "M0-36l35 60h-70z",
        "plus": "M-13-30h26v17h17v26h-17v17h-26v-17h-17v-26h17z",
    },
    label="number",
)

WORDING = Wording(
    items={"line": say("an unbroken line"), "doubling": say("a doubling")},
    start=say("Starter card"),
)
