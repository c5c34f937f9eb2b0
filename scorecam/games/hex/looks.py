"""How striped tiles are drawn, and the words that the hex games share."""

from scorecam.core.looks import Looks, Wording
from scorecam.core.words import say

_RAY, _BONUS = "#8fe3ff", "#ffe97a"

LOOKS = Looks(
    # 1 to 9 are Take it Easy's own colours, tuned to show on light and dark backgrounds.
    colours={
        1: "#a9b0ad",
        2: "#f2a9b8",
        3: "#f25fa5",
        4: "#27b2ea",
        5: "#14b3a5",
        6: "#f2393c",
        7: "#a9c23a",
        8: "#f79120",
        9: "#e8c520",
        10: "#b07cf0",
        11: "#3fcf6e",
        12: "#6f8dff",
    },
    stripes=("vertical", "rising", "falling"),
    symbols={"sun": "☀", "moon": "☾"},
    rings={"ray": _RAY, "best-ray": _RAY, "bonus": _BONUS},
)

WORDING = Wording(
    items={
        "line": say("an unbroken line"),
        "ray": say("a ray of one symbol"),
        "best-ray": say("the round's best ray"),
        "bonus": say("a bonus tile on scoring lines"),
    },
    misses=say("Missed by one tile"),
)
