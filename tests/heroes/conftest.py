import pytest

from tests.standins.photos import Photos


@pytest.fixture
def photos(monkeypatch):
    with Photos() as server:
        server.stand_in(monkeypatch)
        yield server
