"""13, also sold as Poison: collected cards cost points, and the lowest total wins."""

from collections.abc import Iterator, Sequence

from scorecam.games.game import DEPENDS_ON_DOUBT, Game, Player, Sheet
from scorecam.games.options import Options, Rule
from scorecam.games.textform import Line, plain
from scorecam.games.thirteen import hands
from scorecam.games.thirteen.hands import COLOURS, DECKS, Deck, Hand
from scorecam.games.thirteen.majorities import Contest
from scorecam.games.words import listed
from scorecam.results import Alternative, Doubt, Piece, Problem

DECK = Rule("deck", tuple(DECKS))
FEWEST_PLAYERS, MOST_PLAYERS = 3, 6

_MISSING = Problem(
    "missing-player",
    f"majorities need every hand of the round, and it has {FEWEST_PLAYERS} to {MOST_PLAYERS}; "
    "for a player who took nothing, type a state of zeros",
)
_CROWDED = Problem("too-many-players", f"a table has {MOST_PLAYERS} players at most")


class Thirteen(Game[Hand]):
    name = "thirteen"
    aliases = ("13",)
    title = "13"
    rules = (DECK,)
    lowest_wins = True

    def familiarity(self, lines: Sequence[Line]) -> float:
        return hands.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> Hand:
        return hands.parse(lines)

    def write(self, state: Hand) -> str:
        return hands.write(state)

    def pieces(self, state: Hand) -> list[Piece]:
        counts = enumerate(state.counts.items())
        return [Piece(colour, count.written(str), (n, 0)) for n, (colour, count) in counts]

    def cell(self, state: Hand, typed: str) -> str:
        if typed.lower() not in COLOURS:
            raise ValueError(f"there is no colour {typed}; the colours are {listed(COLOURS)}")
        return typed.lower()

    def corrected(self, state: Hand, cell: str, piece: str) -> Hand:
        return Hand({**state.counts, cell: hands.parse_count(plain(piece))})

    def merged(self, first: Hand, second: Hand) -> Hand:
        colours = {**first.counts, **second.counts}
        return Hand({c: first.count(c).confirmed_by(second.count(c)) for c in colours})

    def score(self, players: Sequence[Player[Hand]], options: Options) -> list[Sheet]:
        deck = DECKS[options.value(DECK)]
        table = [*players, *[Player[Hand]("", None)] * (FEWEST_PLAYERS - len(players))]
        contests = [Contest.among(table, colour, deck) for colour in deck.colours]
        return [
            _sheet(player.state, seat, len(players), contests) if player.state else Sheet()
            for seat, player in enumerate(players)
        ]


def _sheet(hand: Hand, seat: int, players: int, contests: Sequence[Contest]) -> Sheet:
    held = [contest for contest in contests if contest.read(seat)]
    items = tuple(contest.item(seat) for contest in held)
    known = players > 1 and all(contest.counts[seat].named for contest in contests)
    total = sum(item.points for item in items) if known else None
    costs = [contest.costs(seat, contest.possible(seat)) for contest in contests]
    exposed = any(len(set(c.costs(seat, [c.read(seat)]))) > 1 for c in contests)
    obstacles = list(_shared_excess(seat, contests))
    if players == 1 or (exposed and players < FEWEST_PLAYERS):
        obstacles.append(_MISSING)
    elif exposed:
        obstacles.append(DEPENDS_ON_DOUBT)
    return Sheet(
        total=total,
        range=(sum(map(min, costs)), sum(map(max, costs))),
        items=items if known else (),
        doubts=tuple(
            _doubt(c, hand, seat, total) for c in contests if hand.count(c.colour).doubtful
        ),
        problems=tuple(_impossible(hand, contests[0].deck)),
        obstacles=(*obstacles, *[_CROWDED] * (players > MOST_PLAYERS)),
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
    for colour, count in hand.counts.items():
        if colour not in deck.colours and (count.piece or count.doubtful):
            name = next(name for name, other in DECKS.items() if colour in other.colours)
            message = f"this deck has no {colour} cards; for one that has, use --rule deck={name}"
            yield Problem("other-deck", message, (colour,))
        elif (count.piece or 0) > deck.size(colour):
            message = f"{count.piece} {colour} cards, but the deck has {deck.size(colour)}"
            yield Problem("too-many-cards", message, (colour,))


def _shared_excess(seat: int, contests: Sequence[Contest]) -> Iterator[Problem]:
    for contest in contests:
        size, total = (
            contest.deck.size(contest.colour),
            sum(map(contest.read, range(len(contest.counts)))),
        )
        if total > size and 0 < contest.read(seat) <= size:
            message = f"the hands hold {total} {contest.colour} cards, but the deck has {size}"
            yield Problem("too-many-cards", message, (contest.colour,))
