"""Drafts a roster for photos without players, and finds it again once it is filled in."""

import hashlib
import itertools
from pathlib import Path

from scorecam import files
from scorecam.results import Status
from scorecam.tournament import roster
from scorecam.tournament.folder import ROSTER, natural
from scorecam.tournament.ledger import Ledger
from scorecam.tournament.run import Tournament
from scorecam.tournament.store import checksum

_LEDGER = "drafts"


def rosters(folder: Path, out: Path) -> list[Path]:
    """Those that somebody has typed in, the latest first."""
    drafts = Ledger.open(out, _LEDGER).entries
    candidates = [files.find(folder, ROSTER), files.find(out, ROSTER), *out.glob("roster-new*.csv")]
    typed = [path for path in candidates if path and checksum(path) not in drafts]
    return sorted(typed, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def write(tournament: Tournament, out: Path) -> Path | None:
    """If photos lack players. A file that somebody has typed in is never overwritten."""
    if not any(score.unnamed and score.status is not Status.OK for score in tournament.scores):
        return None
    photographed = {s.stem for s in tournament.submissions if not s.is_text}
    rows = [s for s in tournament.submissions if not s.is_text or s.stem not in photographed]
    rows.sort(key=lambda s: (s.round is None, natural(s.round or "")))
    data = roster.write([*rows, *tournament.unmatched])
    ledger = Ledger.open(out, _LEDGER)
    later = (f"roster-new-{n}.csv" for n in itertools.count(2))
    paths = (out / name for name in itertools.chain([ROSTER, "roster-new.csv"], later))
    target = next(path for path in paths if not path.exists() or checksum(path) in ledger.entries)
    ledger.update({hashlib.sha256(data).hexdigest(): {"file": target.name}})
    files.write(target, data)
    return target
