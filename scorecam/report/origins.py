"""The file, and the page in it, that an entry was read from."""

from typing import NamedTuple

from scorecam.core.results import Entry
from scorecam.core.words import say, shown_path


class Origin(NamedTuple):
    """A source, and its page if it has several."""

    source: str
    page: int | None = None

    @property
    def words(self) -> str:
        source = shown_path(self.source)
        return say("{source}, page {page}", source=source, page=self.page) if self.page else source


def origins(entry: Entry) -> list[Origin]:
    """An entry's origins. `Piece.source` is an index into this list."""
    return list(map(Origin, entry.sources, entry.pages))
