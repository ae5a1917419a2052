"""What a cross-post's page says about the platform's own limits."""

import pytest

from tests.support.jobs import run_jobs
from webapp.crossposting import accounts, actions


@pytest.mark.parametrize(("name", "offered"), [("listmonk", ["title"]), ("medium", ["title", "tags"])])
def test_only_what_a_platform_has_a_place_for_can_be_overridden(desk, client, name, offered):
    desk.connect(name)
    page = client.get(desk.page()).text
    assert [
        part for part in ("title", "description", "tags") if f'name="{part}"' in page.partition("<main")[2]
    ] == offered


def test_an_update_says_that_the_article_stays_under_its_organisation(desk, client):
    service = desk.connect("devto", organization_id=7)
    crosspost = desk.send()
    accounts.connect("devto", service.settings)
    run_jobs()
    actions.update_later(crosspost)
    run_jobs()
    assert "still under kiln-club" in client.read(desk.page())
