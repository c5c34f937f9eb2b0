"""Fits the risk of each accident to its signs, on the exam's kinds of photo with other seeds."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from joblib import Parallel, delayed
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import scorecam
from benchmarks.exam import contents, photos, running
from benchmarks.exam.contents import Exam, Render
from models.training import provenance
from scorecam.core.results import RefusalError
from scorecam.pipeline import recognising
from scorecam.vision import verdict
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection
from scorecam.vision.verdict import Accident

SOUND_SHARE, ACCIDENT_SHARE = 0.6, 1.5
"""Of the exam's number of photos. It has few of each accident."""

_USUAL_PRIOR = 0.01
_PRIORS = {
    Accident.TILE_ON_A_TILE: 0.003,
    Accident.BLOCK_ON_A_BLOCK: 0.005,
    Accident.HIDDEN_CARD: 0.02,
    Accident.BURIED_IN_A_HAND: 0.008,
}
"""How often each accident is supposed to happen. A higher prior means more questions."""
_ROUNDS = 4
_BESIDE_A_GRID = (Accident.HIDDEN_CARD, Accident.HIDDEN_BLOCK)
_SPARES, _COVERS = ("spare", "square-spare"), ("cover", "paper", "blot")
_CAUSES = {
    Accident.TILE_ON_A_TILE: _SPARES,
    Accident.CARD_ON_A_CARD: _SPARES,
    Accident.BLOCK_ON_A_BLOCK: _SPARES,
    Accident.HIDDEN_CARD: _COVERS,
    Accident.HIDDEN_BLOCK: _COVERS,
    Accident.BURIED_IN_A_HAND: ("stack", "neat-stack", "under-card"),
    Accident.COVERED_IN_A_HAND: _COVERS,
    Accident.FACE_DOWN_IN_A_HAND: ("face-down",),
}
"""The exam's accidents that each one stands for."""


class Example(NamedTuple):
    """The signs at each site of one photo, and whether the accident has happened at any.

    If it `is_plain`, it was seen without the verdict, at a place that is none of the sites.
    """

    accident: Accident
    signs: Floats
    happened: bool
    is_plain: bool = False


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    exam = contents.load()
    wanted = renders(exam, seed, effort)
    paths = running.paths(exam, wanted, work / "exam")
    found = Parallel(n_jobs=-1)(map(delayed(examples), wanted, paths))
    provenance.data_used.append(provenance.digest(path.read_bytes() for path in paths))
    every = [example for some in found for example in some]
    fitted = {kind: regression([e for e in every if e.accident is kind]) for kind in Accident}
    lines = (f" {json.dumps(kind)}: {json.dumps(numbers)}" for kind, numbers in fitted.items())
    (out / verdict.FILE).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def renders(exam: Exam, seed: int, effort: float) -> list[Render]:
    word, shares = f"verdict{seed or ''}", (SOUND_SHARE, ACCIDENT_SHARE)
    few, many = (exam.renders(word, share * effort) for share in shares)
    sound = [render for render in few if render.entry.startswith(("clean", "readable"))]
    return sound + list(filter(_is_a_cause, many))


def _is_a_cause(render: Render) -> bool:
    """A cover on a hex board has no risk to fit, since its cell shows no tile."""
    if render.entry.startswith("unreadable/hex/"):
        return render.accident in _SPARES
    return any(render.accident in causes for causes in _CAUSES.values())


def examples(render: Render, path: Path) -> list[Example]:
    """A photo with an accident is an example of that one alone, and only if a piece is lost."""
    cv2.setNumThreads(1)
    if not path.exists():
        photos.save(render, photos.shoot(render), path)
    try:
        seen, *_ = recognising.detect(path.read_bytes(), None, None)
    except RefusalError:
        return []
    signs = {accident: rows for accident, rows in seen.signs.items() if len(rows)}
    if not render.entry.startswith("unreadable"):
        return [Example(accident, rows, happened=False) for accident, rows in signs.items()]
    own = [accident for accident in signs if render.accident in _CAUSES[accident]]
    truth = scorecam.read(path.with_suffix(".txt")).entries[0].pieces
    if seen.game.name == "thirteen":  # its cells are colours, and hold counts
        count = sum(int(one.evidence.argmax()) for one in seen.observations)
        is_lost = count < sum(int(piece.read) for piece in truth)
    else:
        shown = sum(not one.empty for one in seen.observations)
        is_lost = render.accident in _SPARES or shown < sum(piece.read != "." for piece in truth)
    return [Example(one, signs[one], True, _is_plain(seen, one)) for one in own if is_lost]


def _is_plain(seen: Detection[Any], accident: Accident) -> bool:
    """Whether more places beside a grid are hidden than the verdict has asked about."""
    hidden = sum(one.empty and one.flaw == "covered" for one in seen.observations)
    return accident in _BESIDE_A_GRID and hidden > sum(verdict.weigh(seen.signs).asked[accident])


def regression(every: Sequence[Example]) -> dict[str, object]:
    """Fitted on each photo's likeliest site. Which that is, the previous round's fit says.

    Plain accidents leave no trace in the signs. They only make the others rarer.
    """
    given = [example for example in every if not example.is_plain]
    happened = np.array([example.happened for example in given])
    means = np.array([example.signs.max(0) + example.signs.min(0) for example in given])
    spread = np.vstack([example.signs for example in given]).std(0) + 1e-9
    weights = (means[happened].mean(0) - means[~happened].mean(0)) / spread**2
    for _ in range(_ROUNDS):
        rows = [example.signs[(example.signs @ weights).argmax()] for example in given]
        scaler, model = StandardScaler(), LogisticRegression()
        make_pipeline(scaler, model).fit(rows, happened)
        weights = model.coef_[0] / scaler.scale_
    prior = _PRIORS.get(given[0].accident, _USUAL_PRIOR)
    rarer = np.log(prior / (1 - prior) * (~happened).sum() / sum(e.happened for e in every))
    intercept = model.intercept_[0] - weights @ scaler.mean_ + rarer
    return {"weights": weights.round(3).tolist(), "intercept": round(float(intercept), 3)}
