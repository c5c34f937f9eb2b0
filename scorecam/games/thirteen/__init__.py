"""13, also sold as Poison: collected cards cost points, and the lowest total wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorecam.core.game import DEPENDS_ON_DOUBT, Game, Player, Sheet
from scorecam.core.options import Options, Rule
from scorecam.core.reading import Reading
from scorecam.core.results import Alternative, Doubt, Piece, Problem
from scorecam.core.round_kinds import HANDS
from scorecam.core.textform import Line, plain
from scorecam.core.words import either, listed, say, term
from scorecam.games.thirteen import hands, untaken
from scorecam.games.thirteen.hands import COLOURS, DECKS, Deck, Hand
from scorecam.games.thirteen.looks import LOOKS, WORDING
from scorecam.games.thirteen.majorities import Contest

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

DECK = Rule("deck", say("deck"), {"thirteen": "13", "poison": "Poison"})
FEWEST_PLAYERS, MOST_PLAYERS = 3, 6
_MOST_POINTS = 3 * 14 + 2 * 8
"""What the whole deck would cost."""

_MISSING = Problem(
    "missing-player",
    say(
        "majorities need every hand of the round, and it has {fewest} to {most}; {advice}",
        fewest=FEWEST_PLAYERS,
        most=MOST_PLAYERS,
        advice=either(
            say("for a player who took nothing, type a state of zeros"),
            say("add the other players"),
        ),
    ),
)
_OTHER_DECK = Problem("other-deck", say("another hand has the colours of another deck"))
_CROWDED = Problem(
    "too-many-players", say("a table has {most_players} players at most", most_players=MOST_PLAYERS)
)


class Thirteen(Game[Hand]):
    name = "thirteen"
    aliases = ("13",)
    title = "13"
    position = 4
    round_kind = HANDS
    nobody = untaken.NAMES
    rules = (DECK,)
    looks, wording = LOOKS, WORDING
    lowest_wins = True
    fewest_players, most_players = FEWEST_PLAYERS, MOST_PLAYERS
    blank = "blue: 0\n"

    def recogniser(self) -> "Recogniser":
        from scorecam.games.thirteen.photos.recogniser import RECOGNISER

        return RECOGNISER

    def deals(self, players: int) -> int:
        return players

    def familiarity(self, lines: Sequence[Line]) -> float:
        return hands.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> Hand:
        return hands.parse(lines)

    def write(self, state: Hand) -> str:
        return hands.write(state)

    def questioned(self, state: Hand, *, is_open: bool) -> Hand:
        return replace(state, in_question=is_open)

    def pieces(self, state: Hand) -> list[Piece]:
        counts = enumerate(state.counts.items())
        return [count.shown(colour, (n, 0), "count", str, {}) for n, (colour, count) in counts]

    def vacancies(self, state: Hand, options: Options) -> list[Piece]:
        lacking = (c for c in DECKS[options.value(DECK)].colours if c not in state.counts)
        return self.pieces(Hand(dict.fromkeys(lacking, Reading(0))))

    def cell(self, state: Hand, typed: str) -> str:
        if typed.lower() not in COLOURS:
            raise ValueError(
                say(
                    "there is no colour {typed}; the colours are {colours}",
                    typed=typed,
                    colours=listed(COLOURS),
                )
            )
        return typed.lower()

    def corrected(self, state: Hand, cell: str, piece: str) -> Hand:
        return replace(state, counts={**state.counts, cell: hands.parse_count(plain(piece))})

    def merged(self, first: Hand, second: Hand) -> Hand:
        colours = {**first.counts, **second.counts}
        counts = {c: first.count(c).confirmed_by(second.count(c)) for c in colours}
        return Hand(counts, first.in_question and second.in_question)

    def can_score(self, points: int) -> bool:
        return 0 <= points <= _MOST_POINTS

    def contested(self, options: Options) -> bool:
        return True

    def unsettles_others(self, player: Player[Hand], sheet: Sheet, has_questions: bool) -> bool:
        """`score` finds the majorities that each doubt or question could change."""
        return False

    def score(self, players: Sequence[Player[Hand]], options: Options) -> list[Sheet]:
        deck, miscounts = DECKS[options.value(DECK)], list[Problem]()
        given = [player for player in players if not player.ruled("absent")]
        if any(self.is_nobody(p.name) for p in given) and all(p.state for p in given):
            whole = untaken.settled([p.state or Hand({}) for p in players], deck)
            miscounts += untaken.miscounts(whole, deck)
            players = [replace(p, state=p.state and h) for p, h in zip(players, whole, strict=True)]
        takers = iter(_of_the_takers([p for p in players if not self.is_nobody(p.name)], deck))
        sheets = [
            _of_nobody(p.state, deck) if self.is_nobody(p.name) else next(takers) for p in players
        ]
        return [
            replace(sheet, obstacles=(*sheet.obstacles, *miscounts)) if player.state else sheet
            for player, sheet in zip(players, sheets, strict=True)
        ]


def _of_nobody(hand: Hand | None, deck: Deck) -> Sheet:
    if hand is None:
        return Sheet()
    contests = [Contest.among([Player("", hand)], colour, deck) for colour in deck.colours]
    note = say("nobody took these cards, so they only serve to check that none is missing")
    doubts = (_doubt(one, hand, 0, None) for one in contests if hand.count(one.colour).doubtful)
    return Sheet(doubts=tuple(doubts), problems=tuple(_impossible(hand, deck)), notes=(note,))


def _of_the_takers(players: Sequence[Player[Hand]], deck: Deck) -> list[Sheet]:
    table = [*players, *[Player[Hand]("", None)] * (FEWEST_PLAYERS - len(players))]
    contests = [Contest.among(table, colour, deck) for colour in deck.colours]
    sheets = [
        _sheet(player.state, seat, len(players), contests) if player.state else Sheet()
        for seat, player in enumerate(players)
    ]
    if not any(player.state.foreign(deck) for player in players if player.state):
        return sheets
    return [
        _unsure_of_deck(sheet) if player.state and not player.state.foreign(deck) else sheet
        for player, sheet in zip(players, sheets, strict=True)
    ]


def _unsure_of_deck(sheet: Sheet) -> Sheet:
    return replace(sheet, obstacles=(*sheet.obstacles, _OTHER_DECK))


def _sheet(hand: Hand, seat: int, players: int, contests: Sequence[Contest]) -> Sheet:
    held = [contest for contest in contests if contest.read(seat)]
    items = tuple(contest.item(seat) for contest in held)
    points = sum(item.points for item in items)
    unreadable = {contest.colour for contest in contests if not contest.counts[seat].named}
    known = players > 1 and not unreadable
    costs = [contest.costs(seat, contest.possible(seat)) for contest in contests]
    doubts = [
        _doubt(contest, hand, seat, points if players > 1 and unreadable <= {colour} else None)
        for contest in contests
        if hand.count(colour := contest.colour).doubtful
    ]
    return Sheet(
        total=points if known else None,
        range=(sum(map(min, costs)), sum(map(max, costs))),
        items=items if known else (),
        doubts=tuple(doubts),
        problems=tuple(_impossible(hand, contests[0].deck)),
        obstacles=tuple(_obstacles(seat, players, contests)),
        slips=tuple(slip for contest in held for slip in contest.slips(seat)),
    )


def _doubt(contest: Contest, hand: Hand, seat: int, total: int | None) -> Doubt:
    count, to_beat = hand.count(contest.colour), contest.to_beat(seat)
    possible = contest.possible(seat)
    rivals = count.rivals or [(n, 1 / len(possible)) for n in possible if n != count.piece]
    alternatives = []
    for other, probability in rivals:
        change = contest.cost(other, to_beat) - contest.cost(contest.read(seat), to_beat)
        supposed = None if total is None else total + change
        alternatives.append(Alternative(str(other), round(probability, 4), supposed))
    read = "?" if count.piece is None else str(count.piece)
    return Doubt(contest.colour, read, tuple(alternatives))


def _impossible(hand: Hand, deck: Deck) -> Iterator[Problem]:
    for colour in hand.foreign(deck):
        name = next(name for name, other in DECKS.items() if colour in other.colours)
        rule = DECK.asked_for(name)
        message = say(
            "this deck has no {colour} cards; for one that has, use {rule}",
            colour=term(colour),
            rule=rule,
        )
        yield Problem("other-deck", message, (colour,))
    for colour in deck.colours:
        if (count := hand.count(colour).piece or 0) > deck.size(colour):
            message = say(
                "{count} {colour} cards, but the deck has {size}",
                count=count,
                colour=term(colour),
                size=deck.size(colour),
            )
            yield Problem("too-many-cards", message, (colour,))


def _obstacles(seat: int, players: int, contests: Sequence[Contest]) -> Iterator[Problem]:
    """What the other hands, or their absence, leave open about this one's total."""
    for contest in contests:
        size, held = contest.deck.size(contest.colour), contest.held
        if held > size and 0 < contest.read(seat) <= size:
            message = say(
                "the hands hold {held} {colour} cards, but the deck has {size}",
                held=held,
                colour=term(contest.colour),
                size=size,
            )
            yield Problem("too-many-cards", message, (contest.colour,))
    exposed = any(len(set(c.costs(seat, [c.read(seat)]))) > 1 for c in contests)
    if players == 1 or (exposed and players < FEWEST_PLAYERS):
        yield _MISSING
    elif exposed:
        yield DEPENDS_ON_DOUBT
    if players > MOST_PLAYERS:
        yield _CROWDED


THIRTEEN = Thirteen()
