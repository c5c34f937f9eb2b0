"""One run of `scorecam batch`: reads a folder's new files, scores them, and adds them up."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from scorecam.core import language
from scorecam.core.results import Result, ScorecamError, Status, UsageError
from scorecam.core.words import say
from scorecam.events.cache import Cache, digest
from scorecam.events.contents.library import Library
from scorecam.events.folder import listing, reading
from scorecam.events.folder.journal import Journal
from scorecam.events.folder.ledger import Ledgers
from scorecam.events.folder.reading import ReadingSetup
from scorecam.events.folder.seating_history import SeatingHistory
from scorecam.events.standings import lineups, outcome, scoring
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.outcome import EventOutcome
from scorecam.events.standings.scoring import Score
from scorecam.events.workers import Pool

_PARTS_AT_ONCE = 100
_LONGEST_EDIT = 20
"""How many tenths of a second to wait for a running server to finish storing an edit."""


@dataclass(frozen=True)
class BatchRun:
    """All that a run found. `fingerprints` tell this evening from others in the same folder."""

    outcome: EventOutcome
    library: Library
    files: int
    ignored: int
    newly_read: int
    ledgers: Ledgers
    history: SeatingHistory
    fingerprints: Sequence[str]

    def boards(self) -> Iterator[str]:
        """The report's HTML, board by board, since all pictures at once would fill the memory."""
        for lineup in self.outcome.lineups:
            yield from self._parts(lineup, [*range(len(lineup.submissions)), "best"])
        for number, one in enumerate(self.outcome.event.pads):
            from scorecam.report import pages

            for n, sheet in enumerate(one.pad.sheets or [one.pad]):
                is_seen = any(cell.outline for cell in sheet.cells)
                data = (self.library.folder / sheet.source).read_bytes() if is_seen else None
                yield pages.pad_part(
                    sheet, data, f"pad{number}-{n}", of_a_play=sheet is not one.pad
                )

    def boards_of(self, scores: Sequence[Score]) -> Iterator[str]:
        for score in (score for score in scores if score.anchor):
            lineup, _, number = score.anchor.partition("-")
            yield from self._parts(self._lineups[lineup], [int(number)])

    @cached_property
    def _lineups(self) -> dict[str, Lineup]:
        return {scoring.anchor(lineup): lineup for lineup in self.outcome.lineups}

    def _parts(self, lineup: Lineup, wanted: Sequence[int | str]) -> Iterator[str]:
        prefix, cache = _key(lineup), self.library.cache
        for start in range(0, len(wanted), _PARTS_AT_ONCE):
            keys = [f"{prefix}.{part}.html" for part in wanted[start : start + _PARTS_AT_ONCE]]
            if len(found := dict(cache.blobs(keys))) < len(keys):
                Pool().run(partial(_scored, self.library), _failed, [lineup], "")
                found = dict(cache.blobs(keys))
            yield from (found.get(key, b"").decode() for key in keys)


def run(
    folder: Path,
    out: Path,
    roster: Path | None,
    overrides: Mapping[str, Any],
    pool: Pool,
    skipped: Sequence[Path] = (),
    *,
    pages: bool = True,
    ledgers: Ledgers | None = None,
) -> BatchRun:
    """Never changes `folder`. With `pages=False`, it skips the report's pictures and HTML."""
    check_whole(folder)
    library = Library(folder, cache := Cache(out), pictures=pages)
    found = listing.listing(folder, listing.cached(cache), [out, *filter(None, [roster]), *skipped])
    ledgers = ledgers or Ledgers.of_a_batch(folder, out)
    event, newly_read, history = reading.read(
        ReadingSetup(library, ledgers, roster, overrides, pool), found
    )
    paths = {file.path: file for file in event.files}
    if not (paths or event.plan.players):
        raise ScorecamError(say("{folder} holds no photos and no typed states", folder=folder))
    listing.save(found, cache)

    every = lineups.lineups(event)
    keys = list(map(_key, every))
    scores = {key: list(map(_score, rows)) for key, rows in cache.load_all(keys).items()}
    stale = [lineup for key, lineup in zip(keys, every, strict=True) if key not in scores]
    fresh = pool.run(partial(_scored, library), _failed, stale, say("Scoring"))
    scores |= zip(map(_key, stale), fresh, strict=True)
    cache.keep_only({listing.KEY, *keys, *(file.record.key for file in paths.values())})
    summed = outcome.outcome(event, every, [scores[key] for key in keys])
    return BatchRun(
        summed, library, len(paths), found.ignored, newly_read, ledgers, history, found.fingerprints
    )


def check_whole(folder: Path) -> None:
    """Raises if an edit was left half done. Only a server may write to `folder` and repair it."""
    if not folder.is_dir():
        raise UsageError(say("{folder} is not a folder", folder=folder))
    for _ in range(_LONGEST_EDIT):
        if not Journal(folder).pending.exists():
            return
        time.sleep(0.1)
    raise ScorecamError(
        say(
            "an edit in {folder} was interrupted; run `scorecam serve` on that folder to repair it",
            folder=folder,
        )
    )


def _key(lineup: Lineup) -> str:
    return digest(lineup.key, language.system_language())


def _score(values: dict[str, Any]) -> Score:
    return replace(Score(**values), status=Status(values["status"]))


def _scored(library: Library, lineup: Lineup) -> list[Score]:
    result = scoring.result(lineup, library.parsed)
    scores, key = scoring.scores(lineup, result), _key(lineup)
    parts = _html(library, lineup, result, scores) if library.pictures else ()
    pages = {f"{key}.{name}.html": html.encode(errors="replace") for name, html in parts}
    library.cache.save({**pages, key: list(map(asdict, scores))})
    return scores


def _html(
    library: Library, lineup: Lineup, result: Result, scores: Sequence[Score]
) -> Iterator[tuple[int | str, str]]:
    from scorecam.report import pages

    boards = zip(lineup.submissions, result.entries, scores, strict=True)
    for number, (submission, entry, score) in enumerate(boards):
        photos = {
            at: seen for file in submission.files for at, seen in library.evidence(file).items()
        }
        yield (
            number,
            pages.board(entry, photos, score.anchor, score.title, corrected=score.corrected),
        )
    yield "best", pages.best_ones(result, f"{scoring.anchor(lineup)}-best")


def _failed(lineup: Lineup, cause: str) -> list[Score]:
    reason = say("a fault of ours: {cause}", cause=cause)
    return [
        replace(scoring.unscored(s, Status.REFUSED, reason), player=s.seat.player.text or None)
        for s in lineup.submissions
    ]
