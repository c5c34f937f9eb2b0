import pytest

from tests.vision.scenes import sample


@pytest.fixture
def board():
    return sample("take-it-easy")


@pytest.fixture
def nexus():
    return sample("nexus")
