"""A net's answer to a known input, which the site must reproduce before it scores anything."""

from typing import Any

import numpy as np

from scorecam.vision import inference, stacks

MODEL = stacks.MODEL
"""It is small, and most first photos need it anyway."""


def known_answer() -> dict[str, Any]:
    """The input is `pattern`, repeated to fill `shape`."""
    pattern = np.random.default_rng(0).normal(size=101).round(2)
    shape = (1, 3, stacks.ACROSS, stacks.ALONG)
    (answer,) = inference.run(MODEL, np.resize(pattern, shape), [output := "rims"])
    # Rounded, so that the release's hash hardly ever depends on the processor that builds it.
    expected = answer.astype(float).ravel().round(2).tolist()
    return {"pattern": pattern.tolist(), "shape": shape, "output": output, "expected": expected}
