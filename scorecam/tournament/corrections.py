"""Notices when a photo has changed since a person corrected it or ruled on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from scorecam.tournament.folder import Submission
from scorecam.tournament.ledger import Ledger
from scorecam.tournament.records import Record

LEDGER = "corrections"

_SLOWEST_COPY = 600
"""Seconds. Copying a folder gives its files new dates in any order."""


def outdated(
    submissions: Sequence[Submission], records: Mapping[str, Record], ledger: Ledger
) -> list[Submission]:
    """The typed files that lie beside a photo which they were not made for.

    For each typed file, the ledger notes its `sha256`, the `photos` that it was made for, those
    that it says it is `about`, and those that lay `beside` it in the latest run.
    """
    photos: dict[str, list[Record]] = defaultdict(list)
    for photo in (s for s in submissions if not s.is_text):
        photos[photo.stem].append(records[photo.file])
    found, notes = [], {}
    for text in (s for s in submissions if s.is_text):
        record, beside = records[text.file], photos[text.stem]
        earlier = ledger.entries.get(text.file, {})
        made_for = list(record.about) if ledger.damaged else _made_for(record, beside, earlier)
        notes[text.file] = {
            "sha256": record.sha256,
            "photos": made_for,
            "about": list(record.about),
            "beside": [photo.sha256 for photo in beside],
        }
        if any(photo.sha256 not in made_for for photo in beside):
            found.append(text)
    ledger.update(notes)
    return found


def _made_for(text: Record, beside: Sequence[Record], earlier: Mapping[str, Any]) -> list[str]:
    """An edit confirms the photos that were there before it."""
    if earlier.get("sha256") == text.sha256:
        return list(earlier.get("photos", ()))
    if text.about and list(text.about) != earlier.get("about"):
        return list(text.about)
    known = {*earlier.get("beside", ()), *text.about}
    return [photo.sha256 for photo in beside if photo.sha256 in known or _is_older(photo, text)]


def _is_older(photo: Record, text: Record) -> bool:
    return photo.modified <= text.modified + (0 if photo.replaced else _SLOWEST_COPY)
