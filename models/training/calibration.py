"""The scikit-learn fits that turn a reader's scores into a `Calibration`."""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from scorecam.vision.calibration import Calibration
from scorecam.vision.geometry import Floats
from scorecam.vision.probability import logit


def weights(leads: Floats) -> Calibration:
    """What a nat of each kind of evidence is worth, from how far it favoured the truth."""
    model = LogisticRegression(fit_intercept=False)
    model.fit(np.concatenate([leads, -leads]), np.repeat([True, False], len(leads)))
    return Calibration(model.coef_[0].tolist())


def with_line(
    base: Calibration, posteriors: Sequence[Floats], truths: Sequence[Floats]
) -> Calibration:
    """Platt scaling of the best piece's posterior. `truths` are indices of pieces."""
    odds = np.concatenate([logit(posterior.max(1)) for posterior in posteriors])
    right = np.concatenate(
        [p.argmax(1) == true for p, true in zip(posteriors, truths, strict=True)]
    )
    model = LogisticRegression().fit(odds[:, None], right)
    return dataclasses.replace(base, slope=model.coef_.item(), intercept=model.intercept_.item())


def save(calibration: Calibration, path: Path) -> None:
    numbers = {
        name: np.round(value, 3).tolist() for name, value in dataclasses.asdict(calibration).items()
    }
    path.write_text(json.dumps(numbers) + "\n")


def save_regression(rows: Floats, path: Path, freedom: float = 10) -> None:
    """The logistic regression of each row's first number on its others."""
    model = LogisticRegression(C=freedom, max_iter=1000).fit(rows[:, 1:], rows[:, 0])
    weights, intercept = model.coef_[0].round(3).tolist(), model.intercept_.round(3).item()
    path.write_text(json.dumps({"weights": weights, "intercept": intercept}) + "\n")
