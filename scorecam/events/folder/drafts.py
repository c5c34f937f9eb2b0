"""Drafts a roster for photos without players, and finds it again once it is filled in."""

import hashlib
import itertools
from pathlib import Path

from scorecam.core import files
from scorecam.events.event import Event
from scorecam.events.folder import roster, storage
from scorecam.events.folder.ledger import Ledger
from scorecam.events.folder.listing import ROSTER
from scorecam.events.names import natural

_LEDGER = "drafts"


def rosters(folder: Path, out: Path) -> list[Path]:
    """The rosters that a person has edited, the latest first. Untouched drafts are left out."""
    drafts = Ledger.open(out, _LEDGER).entries
    candidates = [files.find(folder, ROSTER), files.find(out, ROSTER), *out.glob("roster-new*.csv")]
    typed = [path for path in candidates if path and files.checksum(path) not in drafts]
    return sorted(typed, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def write(event: Event, out: Path) -> Path:
    """Writes a draft, and returns its path. It never overwrites a roster that a person edited."""
    parts = ((s, part) for s in event.submissions for part in s.parts)
    rows = [row for s, part in parts for row in storage.rows_of(s, part, draft=True)]
    rows.sort(key=lambda row: (not row.round, natural(row.round), natural(row.file)))
    data = roster.write([*rows, *event.unmatched_roster_rows])
    ledger = Ledger.open(out, _LEDGER)
    later = (f"roster-new-{n}.csv" for n in itertools.count(2))
    paths = (out / name for name in itertools.chain([ROSTER, "roster-new.csv"], later))
    target = next(p for p in paths if not p.exists() or files.checksum(p) in ledger.entries)
    ledger.update({hashlib.sha256(data).hexdigest(): {"file": target.name}})
    files.write(target, data)
    return target
