import pytest

from tests import standins
from webapp.platforms import platform


@pytest.fixture
def service(request):
    """The stand-in that the test module is named after."""
    with standins.for_platform(request.path.stem.removeprefix("test_")) as running:
        yield running


@pytest.fixture
def connect(request, service):
    def connected(**changes):
        declared = platform(request.path.stem.removeprefix("test_"))
        settings = declared.account_settings(service.settings | changes)
        return declared(declared(settings).check().facts | settings)

    return connected
