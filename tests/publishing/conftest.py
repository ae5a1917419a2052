from contextlib import ExitStack

import pytest

from tests.support.publishing import Press
from webapp.platforms import NAMES, platform


@pytest.fixture
def press(make_blog, monkeypatch):
    for name in NAMES:
        monkeypatch.setattr(platform(name), "limits", ())
    with ExitStack() as services:
        yield Press(make_blog, services)
