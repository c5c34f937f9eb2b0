"""Groups of places that touch, on any kind of grid."""

from collections.abc import Collection
from typing import TypeVar

from scorecam.core.hexgrid import Hex
from scorecam.core.squaregrid import Place

_At = TypeVar("_At", Hex, Place)


def islands(places: Collection[_At]) -> list[set[_At]]:
    """The largest is first."""
    left, found = set(places), []
    while left:
        island: set[_At] = set()
        edge = {min(left)}
        while edge:
            island |= edge
            left -= edge
            edge = {beside for place in edge for beside in place.neighbours()} & left
        found.append(island)
    return sorted(found, key=len, reverse=True)
