"""Cleans IPTC data, in which photo software records the names of places."""

import re

from scorecam.location.editing import blank

DATASET = re.compile(rb"\x1c(..)(..)", re.DOTALL)
_IPTC_PLACES = {bytes([2, number]) for number in (26, 27, 90, 92, 95, 100, 101)}
"""The location's code and name, the city, its quarter, the state, the country's code and name."""


def clean(view: memoryview) -> None:
    end = 0
    while dataset := DATASET.search(view, end):
        end = dataset.end() + int.from_bytes(dataset[2])
        if dataset[1] in _IPTC_PLACES:
            blank(view[dataset.end() : end], b" ")
