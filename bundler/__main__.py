"""Writes the site into a folder, and replaces an earlier site there."""

import argparse
import shutil
from pathlib import Path

from bundler.release import release, write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=Path, nargs="*", help="wheels of plug-in games to include")
    arguments = parser.parse_args()
    folder = arguments.folder
    for wheel in arguments.games:
        if not (wheel.is_file() and wheel.name.endswith("-none-any.whl")):
            parser.error(f"{wheel} is not a wheel of pure Python")
    if any(folder.glob("*")) and not (folder / "service.js").exists():
        parser.error(f"{folder} holds something other than the site")
    files = release(games=arguments.games)
    shutil.rmtree(folder, ignore_errors=True)
    write(files, folder)
    print(f"{folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
