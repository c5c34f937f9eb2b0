"""Checks the scores that players claim for a board, a turn or a whole game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scorecam.core import claims
from scorecam.core.claims import Slip
from scorecam.core.game import Sheet
from scorecam.core.results import Claim, Entry, Problem, Standing, Status
from scorecam.core.words import either, joined, listed, name_key, say
from scorecam.pipeline.claim_flags import CLAIMED_TOTAL, about, whose_claim


def of_an_entry(entry: Entry, claimed: int, sheet: Sheet, mix_ups: Iterable[Slip] = ()) -> Entry:
    """Checks a claim. One that does not hold makes the entry `check`, unless it has a ruling."""
    sums = claims.in_arithmetic([(item.label, item.points) for item in entry.items])
    slips = [*mix_ups, *sheet.slips, *sums]
    claim = claims.audited(claimed, entry.total, entry.range, slips)
    if claim.holds or entry.ruling or entry.status is Status.REFUSED:
        return replace(entry, claim=claim)
    return _questioned(replace(entry, claim=claim), _problem(claim, entry.total))


def _questioned(entry: Entry, problem: Problem) -> Entry:
    status = Status.worst([entry.status, Status.CHECK])
    return replace(entry, status=status, problems=(*entry.problems, problem))


def _problem(claim: Claim, total: int | None) -> Problem:
    claimed = claim.claimed
    if total is None:
        message = say("{claimed} is claimed, but there is no total", claimed=claimed)
    elif claim.holds is None:
        message = say("{claimed} is claimed, which the open questions may allow", claimed=claimed)
        return Problem("open-claim", message)
    else:
        message = say(
            "{claimed} is claimed, but the total is {total}", claimed=claimed, total=total
        )
    return Problem("wrong-claim", message)


def neighbours(own: int | None, others: Sequence[tuple[str, int | None]]) -> Iterator[Slip]:
    for name, total in others:
        if own is not None and total is not None:
            yield Slip("neighbour", None, say("the total of {name}", name=name), total - own)


def running_totals(turns: Sequence[Entry]) -> Iterator[Slip]:
    """The mistake of claiming a player's running total in place of the last turn's score."""
    for name in {name_key(turn.name): turn.name for turn in turns}.values():
        own = [t.total for t in turns if name_key(t.name) == name_key(name) and t.total is not None]
        if len(own) > 1:
            label = say("the running total of {name}, and not one turn's score", name=name)
            advice = say("{label}; {flag} checks a sum", label=label, flag=CLAIMED_TOTAL)
            change = sum(own) - (turns[-1].total or 0)
            yield Slip(f"running total of {name}", None, either(advice, label), change)


def of_the_sums(
    claimed: int | Mapping[str, int],
    entries: Sequence[Entry],
    sheets: Sequence[Sheet],
    players: Sequence[Standing],
    first: int,
) -> tuple[list[Entry], list[Standing]]:
    """Checks the sums that are claimed in a game of turns. A wrong sum also becomes a problem of
    that player's last turn. `first` is the number of the first entry's turn.
    """
    checked, found = list(entries), {name_key(player.name): player for player in players}
    for name, points in claimed.items() if isinstance(claimed, Mapping) else [(None, claimed)]:
        player = _meant(name, points, found)
        key = name_key(player.name)
        own = [
            n for n, sheet in enumerate(sheets) if sheet.player and name_key(sheet.player) == key
        ]
        ranges = [span for n in own if (span := entries[n].range)]
        skips = any(s.skips and not e.ruling for s, e in zip(sheets, entries, strict=True))
        lacks = any(entries[n].total is None and not entries[n].ruling for n in own)
        total = None if skips or lacks else player.total
        slips = [
            *neighbours(total, [(other.name, other.total) for other in players if other != player]),
            *_in_the_turns(own, entries, sheets, first),
        ]
        bounds = (sum(low for low, _ in ranges), sum(high for _, high in ranges))
        found[key] = replace(player, claim=(claim := claims.audited(points, total, bounds, slips)))
        if not claim.holds:
            problem = _problem(claim, total)
            message = joined(": ", [say("the whole game"), problem.message])
            checked[own[-1]] = _questioned(checked[own[-1]], replace(problem, message=message))
            found[key] = replace(found[key], status=Status.worst([player.status, Status.CHECK]))
    return checked, list(found.values())


def _meant(name: str | None, points: int, players: Mapping[str, Standing]) -> Standing:
    meant = [player for key, player in players.items() if name is None or key == name_key(name)]
    advice: str
    if not isinstance(points, int):
        advice = say("a claim is a whole number, not {points}", points=repr(points))
    elif not players:
        advice = say("a sum needs the table after each turn")
    elif len(meant) != 1:
        whose = listed((player.name for player in players.values()), "or")
        advice = whose_claim(points, whose)
    else:
        return meant[0]
    raise about(CLAIMED_TOTAL, advice)


def _in_the_turns(
    own: Sequence[int], entries: Sequence[Entry], sheets: Sequence[Sheet], first: int
) -> Iterator[Slip]:
    turns = {
        n: (say("turn {number}", number=first + n), e.total)
        for n, e in enumerate(entries)
        if e.total
    }
    yield from claims.in_arithmetic([turns[n] for n in own if n in turns])
    for n, (turn, points) in turns.items():
        if n not in own:
            label = say("added, though it is {name}'s: {item}", name=entries[n].name, item=turn)
            yield Slip("other's turn", turn, label, points)
            continue
        yield Slip("turn forgotten", turn, say("forgotten: {item}", item=turn), -points)
        yield Slip("turn twice", turn, say("added twice: {item}", item=turn), points)
        for slip in (slip for slip in sheets[n].slips if slip.parts == 1 and not entries[n].ruling):
            yield slip._replace(subject=turn, label=joined(": ", [turn, slip.label]))
