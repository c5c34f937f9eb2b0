"""Where an entry was seen."""

from typing import NamedTuple

from scorecam.results import Entry
from scorecam.words import say


class Origin(NamedTuple):
    """A source, and its page if it has several."""

    source: str
    page: int | None = None

    @property
    def words(self) -> str:
        return (
            say("{source}, page {page}", source=self.source, page=self.page)
            if self.page
            else self.source
        )


def origins(entry: Entry) -> list[Origin]:
    """In the order that a piece's `source` counts."""
    return list(map(Origin, entry.sources, entry.pages))
