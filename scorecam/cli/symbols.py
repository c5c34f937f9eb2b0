"""`--save-symbols`: a file that remembers which of Take it Easy's tiles are suns and moons."""

from dataclasses import dataclass
from pathlib import Path

from scorecam.cli import output
from scorecam.core import files, textform
from scorecam.core.results import Result, UsageError
from scorecam.core.text import Text
from scorecam.core.words import counted, listed, say
from scorecam.games.take_it_easy import TAKE_IT_EASY, tiles
from scorecam.games.take_it_easy.tiles import TILES
from scorecam.pipeline.inputs import text_file

OPTION = "--save-symbols"


@dataclass(frozen=True)
class SymbolFile:
    """It only ever grows: `text`, which it held before, stays as its owner wrote it."""

    path: Path
    text: Text

    @classmethod
    def open(cls, path: Path) -> "SymbolFile":
        text = text_file(path, OPTION) if path.exists() and path.stat().st_size else Text("")
        if text.string.strip() and not tiles.is_symbol_list(text.string):
            raise UsageError(
                say(
                    "{option} {path} is not a list of symbols; choose another name",
                    option=OPTION,
                    path=path,
                )
            )
        tiles.parse_symbols(text.string)  # a mistake is reported before any result is printed
        return cls(path, text)

    def add(self, result: Result, typed: Path | None) -> None:
        """Adds what the round's boards agree on, and what the file `typed` lists."""
        if result.game != TAKE_IT_EASY.name:
            output.complain(
                say(
                    "{path} is not written: no board of {game} was read",
                    path=self.path,
                    game=TAKE_IT_EASY.name,
                )
            )
            return
        states = (block.lines for block in textform.blocks(result.state) if block.lines)
        shown = tiles.symbols_seen(map(TAKE_IT_EASY.parse, states))
        if typed:
            shown |= tiles.parse_symbols(text_file(typed, "--symbols").string)
        kept = tiles.parse_symbols(self.text.string)
        new = {tile: symbol for tile, symbol in shown.items() if tile not in kept}
        if new:
            lines = [*self.text.string.splitlines(), tiles.write_symbols(new)]
            # Saving a wrong guess as UTF-8 would garble its owner's comments for good.
            encoding = self.text.encoding if self.text.is_guessed else "utf_8"
            files.write(self.path, "\n".join(lines).encode(encoding))
        added = counted("{count} symbol added", "{count} symbols added", len(new))
        known, total = len(kept) + len(new), len(TILES.all)
        output.complain(
            say(
                "{path}: {added}; {known} of {total} are known",
                path=self.path,
                added=added,
                known=known,
                total=total,
            )
        )
        if disputed := [TILES.spell(t) for t in sorted(kept) if shown.get(t, kept[t]) != kept[t]]:
            output.complain(
                say(
                    "{path} disagrees with this round on {disputed}",
                    path=self.path,
                    disputed=listed(disputed),
                )
            )
