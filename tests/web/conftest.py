import pytest
from fastapi.testclient import TestClient

from scorecam.events.night import Night
from scorecam.web.app import create
from tests.web.phones import Phone


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "night"


@pytest.fixture
def connect(folder):
    """Each call is a server that has just been started."""
    return lambda *options: TestClient(create(Night(folder), *options), "http://127.0.0.1:8000")


@pytest.fixture
def client(connect):
    with connect() as client:
        yield client


@pytest.fixture
def phone(client):
    return Phone(client)
