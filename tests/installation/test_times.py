"""Times as the owner types them."""

import pytest

from tests.support.scheduling import BERLIN, last_sunday
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.models import now


def test_a_typed_time_that_happens_twice_is_the_first():
    assert times.future_time(f"{last_sunday(10):%Y-%m-%d} 02:30", BERLIN).hour == 0


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"{last_sunday(3):%Y-%m-%d}T02:30", "clocks go forward"),
        (f"{now().year - 1}-01-01T09:00", "has passed"),
        ("0001-01-01T00:00", "has passed"),
        ("9999-12-31T23:59", "within the next"),
        ("soon", "such as"),
    ],
)
def test_a_time_that_cannot_be_is_explained(typed, reason):
    with pytest.raises(PermanentError, match=reason):
        times.future_time(typed, BERLIN)
