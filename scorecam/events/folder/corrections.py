"""Notices when a photo has changed since a person corrected it or ruled on it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from scorecam.events import migrations
from scorecam.events.contents.parts import EventFile
from scorecam.events.folder.ledger import Ledgers
from scorecam.events.folder.listing import Listing

LEDGER = "corrections"

_SLOWEST_COPY = 600 * 10**9
"""Nanoseconds. Copying a folder gives its files new dates in any order."""


class CorrectionLedger:
    """Remembers which photos each typed file was made for.

    A typed file's note has its `sha256`, and lists of photos' SHA-256: `photos` that it was made
    for, `about` from its `# photo:` lines, and `beside` for those next to it in the latest run.
    `earlier` has the `photos` of each of its earlier versions, which an undo may bring back.
    """

    def __init__(self, ledgers: Ledgers, listing: Listing) -> None:
        self._ledgers, self._listing, self._notes = ledgers, listing, dict[str, Any]()
        self._known = ledgers.open(LEDGER)
        damaged = [ledger for ledger in self._known if ledger.damaged]
        has_others = any(ledger.entries for ledger in self._known)
        self._is_lost = any(one.home in ledgers.own or not has_others for one in damaged)

    def have_changed(self, files: Sequence[EventFile], *, of_a_pad: bool = False) -> bool:
        """Whether a typed file among `files` was made for other photos than those among them."""
        if of_a_pad:
            photos = [file for file in files if file.record.is_photo]
            typed = [file for file in files if not (file.is_text or file.record.is_photo)]
        else:
            photos, typed = ([f for f in files if f.is_text is kind] for kind in (False, True))
        found = False
        for text in typed:
            noted = {} if self._is_lost else self._noted(text)
            made_for = (
                text.record.about
                if self._is_lost
                else _made_for(text, photos, noted, self._listing)
            )
            self._notes[text.path] = _note(text, photos, made_for, noted)
            found |= any(photo.record.sha256 not in made_for for photo in photos)
        return found

    def _noted(self, text: EventFile) -> Mapping[str, Any]:
        """The latest note about this version of the file, or else about any version."""
        notes = [one.entries[text.path] for one in self._known if text.path in one.entries]
        fitting = (note for note in notes if note.get("sha256") == text.record.sha256)
        return next(fitting, notes[0] if notes else {})

    def save(self) -> list[str]:
        """Writes the notes. Returns a notice if their second copy could not be written."""
        return self._ledgers.write(LEDGER, lambda ledger: ledger.entries | self._notes)


def _note(
    text: EventFile, photos: Sequence[EventFile], made_for: Sequence[str], noted: Mapping[str, Any]
) -> dict[str, Any]:
    earlier = dict(noted.get("earlier", {}))
    if noted.get("sha256", text.record.sha256) != text.record.sha256:
        earlier[noted["sha256"]] = noted.get("photos", [])
    return {
        "sha256": text.record.sha256,
        "photos": list(made_for),
        "about": text.record.about,
        "beside": [photo.record.sha256 for photo in photos],
        "earlier": earlier,
    }


def _made_for(
    text: EventFile, photos: Sequence[EventFile], noted: Mapping[str, Any], listing: Listing
) -> list[str]:
    """The photos that `text` was made for. Editing it confirms those that were there by then."""
    sha256, about = text.record.sha256, text.record.about

    def is_older(photo: EventFile, *, strictly: bool) -> bool:
        (_, modified, arrived), (_, typed, _) = (listing.files[f.path].stamp for f in (photo, text))
        return max(modified, arrived) <= typed if strictly else modified <= typed + _SLOWEST_COPY

    if noted.get("sha256") == sha256:
        note = migrations.correction_note(noted, text, photos, partial(is_older, strictly=False))
        return list(note["photos"])
    if sha256 in noted.get("earlier", {}):
        return [*noted["earlier"][sha256], *about]
    if about and about != noted.get("about"):
        return about
    known = {*noted.get("beside", ()), *about}
    confirmed = (p for p in photos if p.record.sha256 in known or is_older(p, strictly=bool(noted)))
    return [photo.record.sha256 for photo in confirmed]
