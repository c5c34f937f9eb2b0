"""`--save-symbols`: a file that remembers which of the tiles are suns, and which moons."""

from pathlib import Path

from scorecam.core import textform
from scorecam.core.options import Saving
from scorecam.core.results import Result, UsageError
from scorecam.core.words import counted, listed, say
from scorecam.games.take_it_easy import tiles
from scorecam.games.take_it_easy.tiles import TILES


def _check(text: str, path: Path) -> None:
    if text.strip() and not tiles.is_symbol_list(text):
        raise UsageError(
            say(
                "{option} {path} is not a list of symbols; choose another name",
                option="--save-symbols",
                path=path,
            )
        )
    tiles.parse_symbols(text)


def _added(text: str, path: Path, result: Result, given: str) -> tuple[str, list[str]]:
    """What the round's boards agree on, and what `--symbols` lists, unless the file has it."""
    from scorecam.games.take_it_easy import TAKE_IT_EASY

    if result.game != TAKE_IT_EASY.name:
        return "", [
            say(
                "{path} is not written: no board of {game} was read",
                path=path,
                game=TAKE_IT_EASY.name,
            )
        ]
    states = (block.lines for block in textform.blocks(result.state) if block.lines)
    shown = tiles.symbols_seen(map(TAKE_IT_EASY.parse, states)) | tiles.parse_symbols(given)
    kept = tiles.parse_symbols(text)
    new = {tile: symbol for tile, symbol in shown.items() if tile not in kept}
    remarks: list[str] = [
        say(
            "{path}: {added}; {known} of {total} are known",
            path=path,
            added=counted("{count} symbol added", "{count} symbols added", len(new)),
            known=len(kept) + len(new),
            total=len(TILES.all),
        )
    ]
    if disputed := [TILES.spell(t) for t in sorted(kept) if shown.get(t, kept[t]) != kept[t]]:
        remarks.append(
            say(
                "{path} disagrees with this round on {disputed}",
                path=path,
                disputed=listed(disputed),
            )
        )
    return tiles.write_symbols(new) if new else "", remarks


SAVING = Saving(say("Add this round's suns and moons to this file."), _check, _added)
