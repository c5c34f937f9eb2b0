"""Where an entry was seen."""

from typing import NamedTuple

from scorecam.results import Entry


class Origin(NamedTuple):
    """A source, and its page if it has several."""

    source: str
    page: int | None = None

    def __str__(self) -> str:
        return f"{self.source}, page {self.page}" if self.page else self.source


def origins(entry: Entry) -> list[Origin]:
    """In the order that a piece's `source` counts."""
    return list(map(Origin, entry.sources, entry.pages))
