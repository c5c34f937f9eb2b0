"""Fits an edition's heads with scikit-learn, and tests them on pieces that they have not seen."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from scorecam.vision.adapter import Features, Head
from scorecam.vision.geometry import Floats, Pixels
from scorecam.vision.probability import log_softmax
from scorecam.vision.teaching import augmentation
from scorecam.vision.teaching.subjects import CROP_FRAME, UNLABELLED, Examples, Subject

_VIEWS, _NEGATIVES = 1200, 700
"""Augmented and negative views of all pieces together, so more pieces take no more time."""
_FOLDS = 4
_BATCH = 50
_INVERSE_REGULARISATION = 0.03
_LOGIT_SCALES = (0.7, 1.0, 1.3, 1.6, 2.0)
_SURE = 0.9
"""A piece with a lower probability is likely to be a doubt, even after the board's constraints."""
_CONFUSED = 0.3
"""An untaught class is dropped if the net gives it this probability for any taught piece."""


class Tally(NamedTuple):
    """How many pieces are read right, and how many of those without a doubt."""

    right: int
    sure: int


class FittedHeads(NamedTuple):
    """The heads, and how well the `pieces` in the photos are read without and with them."""

    heads: list[Head]
    pieces: int
    before: Tally
    after: Tally

    @property
    def helps(self) -> bool:
        """Whether fewer pieces are misread, or just as many with fewer doubts."""
        return self.after > self.before


class _Views(NamedTuple):
    """`owners` says which example each view shows. The first view of each is the plain one."""

    features: list[Features]
    labels: Floats
    owners: Floats


def fit(subject: Subject, examples: Examples, asked: Sequence[int]) -> FittedHeads:
    """`asked` are the indices of the attributes that identify a piece."""
    views, count = _views(subject, examples), len(examples.labels)
    shuffled = np.random.default_rng(0).permutation(examples.pieces.max() + 1)
    folds = (shuffled[examples.pieces] % _FOLDS)[views.owners]
    before, after = np.ones((2, 2, count), bool)
    heads = []
    for attribute, (features, labels) in enumerate(
        zip(views.features, views.labels.T, strict=True)
    ):
        head = _head(features, labels, labels != UNLABELLED, count)
        if attribute in asked:
            wanted, trial = labels[:count], _held_out(features, labels, folds, count)
            scale = _best_scale(trial[wanted != UNLABELLED], wanted[wanted != UNLABELLED])
            before &= _verdicts(features.log_probabilities[:count], wanted)
            after &= _verdicts(scale * trial, wanted)
            head = replace(head, weights=scale * head.weights, bias=scale * head.bias)
        heads.append(head)
    tested = set(examples.pieces[examples.labels[:, asked[0]] != UNLABELLED].tolist())

    def tally(verdicts: Floats) -> Tally:
        return Tally(*(len(tested - set(examples.pieces[~read].tolist())) for read in verdicts))

    return FittedHeads(heads, len(tested), tally(before), tally(after))


def _verdicts(logits: Floats, wanted: Floats) -> Floats:
    """`(2, views)`: whether each is right, and whether it is sure too."""
    sure = log_softmax(logits)[np.arange(len(logits)), wanted] > np.log(_SURE)
    return np.where(wanted == UNLABELLED, True, [logits.argmax(1) == wanted, sure])


def _held_out(features: Features, labels: Floats, folds: Floats, plain: int) -> Floats:
    """Log probabilities for the first `plain` views, each from a head fitted without its piece."""
    logits = np.empty(features.log_probabilities[:plain].shape)
    for fold in np.unique(folds):
        held = np.flatnonzero(folds[:plain] == fold)
        head = _head(features, labels, (folds != fold) & (labels != UNLABELLED), plain)
        logits[held] = head.revised(
            Features(features.vectors[held], features.log_probabilities[held])
        )
    return logits


def _best_scale(logits: Floats, wanted: Floats) -> float:
    """A strongly regularised fit is underconfident. This factor suits held-out pieces best."""
    return max(
        _LOGIT_SCALES, key=lambda f: log_softmax(f * logits)[np.arange(len(logits)), wanted].sum()
    )


def _views(subject: Subject, examples: Examples) -> _Views:
    rng, count = np.random.default_rng(0), len(examples.labels)
    owners = np.arange(max(_VIEWS, 2 * count) + _NEGATIVES * bool(subject.negative)) % count
    labels = examples.labels[owners]
    first_negative = len(owners) - _NEGATIVES * bool(subject.negative)

    def view(number: int) -> tuple[Pixels, Floats]:
        crop = examples.crops[owners[number]]
        if number < count:
            return crop, CROP_FRAME
        turn = subject.turn(rng)
        if subject.negative and number >= first_negative:
            labels[number] = UNLABELLED
            turn, crop, labels[number, 0] = subject.negative(rng, crop)
        return augmentation.relit(rng, crop), CROP_FRAME @ augmentation.nudge(rng) @ turn

    starts = range(0, len(owners), _BATCH)
    batches = (list(map(view, range(len(owners))[at : at + _BATCH])) for at in starts)
    parts = [subject.features([p for p, _ in batch], [f for _, f in batch]) for batch in batches]
    joined = (
        map(np.concatenate, zip(*attribute, strict=True)) for attribute in zip(*parts, strict=True)
    )
    return _Views([Features(*arrays) for arrays in joined], labels, owners)


def _head(features: Features, labels: Floats, used: Floats, plain: int) -> Head:
    """The first `plain` views are the pieces as they were photographed."""
    vectors, classes = features.vectors[used].astype(np.float32), np.unique(labels[used])
    suspected = (
        np.exp(features.log_probabilities[:plain][used[:plain]]).max(0, initial=0) > _CONFUSED
    )
    kept = np.setdiff1d(np.flatnonzero(~suspected), classes)
    if len(classes) < 2:
        return Head(
            classes, kept, np.zeros((vectors.shape[1], len(classes))), np.zeros(len(classes))
        )
    mean, spread = vectors.mean(0), vectors.std(0) + 0.05
    model = LogisticRegression(C=_INVERSE_REGULARISATION, max_iter=80)
    # Threads that wait for each other take five times as long as one, once a core is busy.
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        model.fit((vectors - mean) / spread, labels[used])
    weights, bias = model.coef_.T / spread[:, None], model.intercept_
    if len(classes) == 2:
        weights, bias = weights * (0, 1), bias * (0, 1)
    return Head(classes, kept, weights, bias - mean @ weights)
