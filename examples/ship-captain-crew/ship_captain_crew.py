"""Ship, Captain and Crew: with a 6, a 5 and a 4 among five dice, the other two are the score."""

from collections.abc import Sequence

from scorecam import Game, Item, Line, Options, Piece, Player, Problem, Rule, Setting, Sheet

Dice = tuple[str, ...]
"""What each of the five dice shows: "1" to "6", or `EMPTY` while nobody has said."""

CELLS = ("D1", "D2", "D3", "D4", "D5")
SIDES = ("1", "2", "3", "4", "5", "6")
EMPTY = "."
NEEDED = ("6", "5", "4")

HIGH_ACES = Rule("high-aces", "a one in the cargo counts seven")
DOUBLED = Setting("doubled", "this round counts double")


class ShipCaptainCrew(Game[Dice]):
    name = "ship-captain-crew"
    title = "Ship, Captain and Crew"
    blank = "dice: . . . . .\n"
    faces = {side: {"pips": int(side)} for side in SIDES}  # noqa: RUF012
    rules = (HIGH_ACES,)
    settings = (DOUBLED,)

    def familiarity(self, lines: Sequence[Line]) -> float:
        return sum(line.text.lower().startswith("dice:") for line in lines)

    def parse(self, lines: Sequence[Line]) -> Dice:
        if len(lines) > 1:
            raise lines[1].mistake("a roll has only one line")
        dice = tuple(lines[0].text.lower().removeprefix("dice:").split())
        if len(dice) != len(CELLS) or not {*dice} <= {*SIDES, EMPTY}:
            raise lines[0].mistake("write five dice, as in `dice: 6 5 4 3 1`")
        return dice

    def write(self, state: Dice) -> str:
        return f"dice: {' '.join(state)}\n"

    def pieces(self, state: Dice) -> list[Piece]:
        return [self.piece(CELLS[n], die, (n, 0)) for n, die in enumerate(state)]

    def corrected(self, state: Dice, cell: str, piece: str) -> Dice:
        if cell not in CELLS or piece not in (*SIDES, EMPTY):
            raise ValueError("the dice are D1 to D5, and each shows 1 to 6")
        return tuple(piece if own == cell else die for own, die in zip(CELLS, state, strict=True))

    def score(self, players: Sequence[Player[Dice]], options: Options) -> list[Sheet]:
        return [scored(player.state, options) if player.state else Sheet() for player in players]


def scored(dice: Dice, options: Options) -> Sheet:
    cargo = dict(zip(CELLS, dice, strict=True))
    if unknown := tuple(cell for cell, die in cargo.items() if die == EMPTY):
        return Sheet(problems=(Problem("unknown-die", "say what each die shows", unknown),))
    for needed in NEEDED:
        if needed not in dice:
            return Sheet.of([Item("no-cargo", f"no cargo without a {needed}", 0)])
        del cargo[CELLS[dice.index(needed)]]
    items = []
    for cell, die in cargo.items():
        points = 7 if die == "1" and options.on(HIGH_ACES) else int(die)
        items.append(Item("cargo", f"cargo in {cell}", points, (cell,)))
    if options.on(DOUBLED):
        items.append(Item("doubled", "doubled", sum(item.points for item in items)))
    return Sheet.of(items)


GAME = ShipCaptainCrew()
