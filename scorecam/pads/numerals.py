"""The ways in which people write a number: with a sign, decimals, a half or grouped thousands."""

import re

from scorecam.pads.cells import exact

HALF = "\u00bd"

_WHOLE = r"[0-9]{1,6}|[1-9][0-9]{0,2}(?P<group>[.,' \u2019])[0-9]{3}"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<whole>{_WHOLE})?"
    rf"(?:(?P<point>[.,])(?P<decimals>[0-9]{{1,2}})| ?(?P<half>{HALF}))?"
)


def spelled(text: str) -> str | None:
    """The plain spelling: `1200` for `1,200`, and `64.5` for `64,5`. None if it is no number.

    Scores have at most two decimals, so three digits after a comma or point are thousands.
    """
    parts = _NUMBER.fullmatch(text)
    if not parts or not (parts["whole"] or parts["half"]):
        return None
    if parts["point"] and parts["point"] == parts["group"]:
        return None
    whole = re.sub(r"\D", "", parts["whole"] or "0")
    decimals = "5" if parts["half"] else parts["decimals"] or "0"
    return str(exact(float(f"{parts['sign']}{whole}.{decimals}")))


def separators(text: str) -> tuple[str, str]:
    """The marks that a number has between its thousands and before its decimals, if any."""
    parts = _NUMBER.fullmatch(text)
    return (parts["group"] or "", parts["point"] or "") if parts else ("", "")
