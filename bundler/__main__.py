"""Writes the site into a folder, in place of an earlier one."""

import argparse
import shutil
from pathlib import Path

from bundler.release import release, write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if any(folder.glob("*")) and not (folder / "service.js").exists():
        parser.error(f"{folder} holds something other than the site")
    files = release()
    shutil.rmtree(folder, ignore_errors=True)
    write(files, folder)
    print(f"{folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
