"""Notices when a photo has changed since a person corrected it or ruled on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorecam.events.folder.ledger import Ledger
from scorecam.events.folder.listing import Listing
from scorecam.events.model import Submission
from scorecam.events.parts import File

LEDGER = "corrections"

_SLOWEST_COPY = 600 * 10**9
"""Nanoseconds. Copying a folder gives its files new dates in any order."""


def with_outdated(
    submissions: Sequence[Submission], listing: Listing, ledger: Ledger
) -> tuple[list[Submission], dict[str, Any]]:
    """Marks those with a photo that their typed file was not made for, and gives the new notes.

    For each typed file, the ledger notes its `sha256`, the `photos` that it was made for, those
    that it says it is `about`, those that lay `beside` it in the latest run, and the photos of
    its `earlier` contents, which an undo brings back.
    """
    found, notes = [], dict[str, Any]()
    for submission in submissions:
        files = dict.fromkeys(file for part in submission.parts for file in part.files)
        photos, outdated = [file for file in files if not file.is_text], False
        for text in (file for file in files if file.is_text):
            noted = ledger.entries.get(text.path, {})
            made_for = (
                text.record.about if ledger.damaged else _made_for(text, photos, noted, listing)
            )
            notes[text.path] = _note(text, photos, made_for, noted)
            outdated |= any(photo.record.sha256 not in made_for for photo in photos)
        found.append(replace(submission, outdated=True) if outdated else submission)
    return found, notes


def _note(
    text: File, photos: Sequence[File], made_for: Sequence[str], noted: Mapping[str, Any]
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
    text: File, photos: Sequence[File], noted: Mapping[str, Any], listing: Listing
) -> list[str]:
    """An edit confirms the photos that were there before it."""
    sha256, about = text.record.sha256, text.record.about

    def is_older(photo: File, *, strictly: bool) -> bool:
        (_, modified, arrived), (_, typed, _) = (listing.files[f.path].stamp for f in (photo, text))
        return max(modified, arrived) <= typed if strictly else modified <= typed + _SLOWEST_COPY

    if noted.get("sha256") == sha256:
        # The first release, whose notes have no `earlier`, saw only photos of the very same name.
        unseen = (p for p in photos if "earlier" not in noted and p.stem != text.stem)
        older = (p.record.sha256 for p in unseen if is_older(p, strictly=False))
        return [*noted.get("photos", ()), *older]
    if sha256 in noted.get("earlier", {}):
        return [*noted["earlier"][sha256], *about]
    if about and about != noted.get("about"):
        return about
    known = {*noted.get("beside", ()), *about}
    confirmed = (p for p in photos if p.record.sha256 in known or is_older(p, strictly=bool(noted)))
    return [photo.record.sha256 for photo in confirmed]
