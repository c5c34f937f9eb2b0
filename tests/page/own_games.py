"""Two games as a third party might write them. Both are only typed."""

from scorecam.core.game import Game, Sheet
from scorecam.core.looks import Looks, Wording
from scorecam.core.reading import parse_reading
from scorecam.core.results import Item

DIAMOND = "M0-38L30 0L0 38L-30 0z"


class Words(Game):
    """`words: fig plum .`, with a point for each letter. It declares nothing about its looks."""

    name, title, blank = "words", "Words", "words: . . .\n"

    def familiarity(self, lines):
        return sum(line.text.startswith(f"{self.name}:") for line in lines)

    def parse(self, lines):
        return tuple(parse_reading(word, str) for word in lines[0].text.split()[1:])

    def write(self, state):
        return f"{self.name}: {' '.join(word.written(str) for word in state)}\n"

    def pieces(self, state):
        return [w.shown(f"W{n + 1}", (n, 0), "card", str, self.faces) for n, w in enumerate(state)]

    def corrected(self, state, cell, piece):
        index = int(cell[1:]) - 1
        return (*state[:index], parse_reading(piece, str), *state[index + 1 :])

    def merged(self, first, second):
        return first

    def score(self, players, options):
        def sheet(state):
            laid = [piece for piece in self.pieces(state) if piece.read != "."]
            items = tuple(Item("word", p.read, len(p.read), (p.cell,)) for p in laid)
            return Sheet(sum(item.points for item in items), items=items)

        return [sheet(player.state or ()) for player in players]


class Gems(Words):
    name, title, blank = "gems", "Gems", "gems: . .\n"
    faces = {  # noqa: RUF012
        f"{stone}{carats}": {"stone": stone, "carats": carats}
        for stone in ("ruby", "jade")
        for carats in (1, 2)
    }
    looks = Looks(
        colours={"ruby": "#e0115f", "jade": "#ffffff"}, shapes={"ruby": DIAMOND}, label="carats"
    )
    wording = Wording(items={"word": "<i>a gem</i>"}, blank="<b>No gems</b>")


WORDS, GEMS = Words(), Gems()
