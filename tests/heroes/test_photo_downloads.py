import pytest

from tests.standins.photos import HOST, WIKIMEDIA, Photos
from webapp.errors import PermanentError, TransientError
from webapp.heroes.photos import download


@pytest.fixture
def host(monkeypatch):
    with Photos() as host:
        host.stand_in(monkeypatch)
        yield host


def test_wikimedia_is_told_which_site_is_asking(host):
    url = f"{host.public}/photo/1.jpg".replace(HOST, WIKIMEDIA)
    assert download(url, "https://töpfe.example")[0]
    with pytest.raises(PermanentError, match="Set the blog's site URL"):
        download(url)


@pytest.mark.parametrize("fault", ["429", "500"])
def test_a_busy_host_is_a_temporary_error(host, fault):
    host.fail(fault)
    with pytest.raises(TransientError):
        download(f"{host.public}/photo/1.jpg")
