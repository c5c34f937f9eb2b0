"""From nothing to the shipped weights: `python -m models.training [STAGE]...`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from models.training import (
    provenance,
    router,
    router_calibration,
    self_play,
    surfaces,
    verdict,
)
from models.training.hex import calibrate, finder, reader
from models.training.iota import calibrate as iota_calibration
from models.training.iota import finder as iota_finder
from models.training.iota import reader as iota_reader
from models.training.pad import finder as pad_finder
from models.training.pad import reader as pad_reader
from models.training.pad import scout as pad_scout
from models.training.pad import surface as pad_surface
from models.training.qwirkle import calibrate as qwirkle_calibration
from models.training.qwirkle import finder as qwirkle_finder
from models.training.qwirkle import reader as qwirkle_reader
from models.training.qwirkle import router as qwirkle_router
from models.training.stacks import network as stacks
from models.training.thirteen import calibrate as thirteen_calibration
from models.training.thirteen import finder as thirteen_finder

STAGES = {
    "hex-finder": finder.train,
    "tile-reader": reader.train,
    "iota-finder": iota_finder.train,
    "iota-reader": iota_reader.train,
    "qwirkle-finder": qwirkle_finder.train,
    "qwirkle-reader": qwirkle_reader.train,
    "qwirkle-router": qwirkle_router.train,
    "thirteen-finder": thirteen_finder.train,
    "stacks": stacks.train,
    "surfaces": surfaces.train,
    "pad-scout": pad_scout.train,
    "pad-finder": pad_finder.train,
    "pad-reader": pad_reader.train,
    "pad-surface": pad_surface.train,
    "self-play": self_play.train,
    "router": router.train,
    "router-calibration": router_calibration.train,
    "hex-calibration": calibrate.train,
    "iota-calibration": iota_calibration.train,
    "qwirkle-calibration": qwirkle_calibration.train,
    "qwirkle-router-calibration": qwirkle_calibration.train_router,
    "thirteen-calibration": thirteen_calibration.train,
    "verdict": verdict.train,
}
"""The calibrations and the verdict come last, since they run the nets that are installed."""


def main(
    stages: Annotated[list[str] | None, typer.Argument(help=", ".join(STAGES))] = None,
    work: Annotated[Path, typer.Option(help="For renders and checkpoints.")] = Path("build/work"),
    seed: int = 0,
    effort: Annotated[float, typer.Option(help="Scales scenes and steps.")] = 1,
) -> None:
    """Renders, trains and writes into models/. An interrupted run resumes from WORK."""
    if unknown := set(stages or ()) - set(STAGES):
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}; choose from {', '.join(STAGES)}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    out = Path(__file__).parents[1]
    for stage in stages or STAGES:
        with provenance.recorded(out, stage, seed, effort) as folder:
            STAGES[stage](work, folder, seed, effort)


if __name__ == "__main__":
    typer.run(main)
