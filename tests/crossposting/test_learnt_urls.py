"""Cross-posts follow a URL that is learnt or doubted, and nothing is sent twice."""

import pytest

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs import urls
from webapp.messaging import transaction


def learn(desk, url):
    urls.learn(desk.blog, {desk.post().id: url})
    transaction.commit(desk.blog)
    run_jobs()


@pytest.mark.slow
def test_a_crosspost_gets_a_learnt_url_in_place(desk):
    service = desk.connect("devto")
    desk.send()
    learn(desk, desk.url("blog/kiln"))
    assert [each["canonical_url"] for each in service.copies] == [desk.url("blog/kiln")]


@pytest.mark.slow
def test_a_copy_under_the_former_url_is_not_made_again(desk):
    service = desk.connect("devto")
    service.add(title="Another title", canonical_url=desk.url(), published=True)
    learn(desk, desk.url("blog/kiln"))
    desk.send()
    assert len(service.copies) == 1


def test_a_doubt_stops_a_send_with_its_reason_and_leaves_a_copy_alone(desk, client):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.push({"_config.yml": "permalink: /:year/\n", desk.path("urn"): post("Urn"), desk.path("ash"): post("Ash")})
    assert desk.post().url is None
    assert (crosspost.label, crosspost.post_gone, len(service.copies)) == ("Shared", False, 1)
    assert "to several posts" in client.read(desk.page("urn"))
