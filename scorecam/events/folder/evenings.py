"""Tells whether a folder still holds the same evening, since a club may use it again next week."""

from collections.abc import Collection

from scorecam.core.words import name_key
from scorecam.events import names
from scorecam.events.folder.cache import digest
from scorecam.events.folder.listing import ROSTER, Listing
from scorecam.events.plan import settings

_LENGTH = 12


def fingerprints(listing: Listing) -> list[str]:
    """A short digest of each file. A typed file's path counts too, as equal totals are common."""
    return sorted(
        digest(path * path.lower().endswith((".txt", ".csv")), listed.checksum)[:_LENGTH]
        for path, listed in listing.files.items()
        if not path.lower().endswith((settings.FILE, ROSTER, ".toml"))
        and name_key(path.split("/")[0]) != names.ASIDE
    )


def is_the_same(earlier: Collection[str], now: Collection[str]) -> bool:
    """Whether at least half of the earlier files are still there."""
    return 2 * len({*earlier} & {*now}) >= len({*earlier})
