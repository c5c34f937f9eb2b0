"""Runs axe-core on the page as it is, in the light theme and in the dark one."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
    const finite = (animation) => animation.effect.getTiming().iterations < Infinity;
    document.getAnimations().filter(finite).forEach((animation) => animation.finish());
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}"""


def serious_findings(page):
    if not SCRIPT.exists():
        reason = "axe-core is not installed; run `make node_modules`"
        (pytest.fail if os.environ.get("SCORECAM_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)
    if not page.evaluate("'axe' in window"):
        page.evaluate(SCRIPT.read_text("utf-8") + ";0")
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}, {finding}" for finding in page.evaluate(RUN)]
    return found
