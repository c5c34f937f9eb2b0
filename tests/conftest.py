import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and other programs' scores, which the repository may not hold."""
    beside_the_checkout = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("SCORECAM_SHARED") or beside_the_checkout)
    if not (folder / "scores").is_dir():
        reason = f"the outside photos and scores are not in {folder}; set SCORECAM_SHARED"
        if os.environ.get("SCORECAM_REQUIRE_SHARED") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def easy():
    """A Take it Easy board worth 176. B2 carries 40 of them, and D2 another 46."""
    return (
        "game: take-it-easy\n"
        "A: 928 164 963\n"
        "B: 124 528 568 123\n"
        "C: 923 924 968 978 973\n"
        "D: 573 964 128 173\n"
        "E: 563 524 178\n"
    )


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).resolve().parents[1] / "samples"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes the editions of whoever runs it, or speaks their language."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SCORECAM_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder
