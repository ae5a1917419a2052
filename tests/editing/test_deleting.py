"""Deleting a post: what links to it, and where its readers go."""

import pytest

from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.moving import BARE, GLAZE, HUGO, KILN, URN
from tests.support.tags import undo

DELETE = "/blogs/pots/delete-post"


def delete(client, path, to, **more):
    reply = client.submit(f"{DELETE}?path={path}", {"redirect_to": to, **more})
    run_jobs()
    return visible(reply.text)


@pytest.mark.slow
def test_its_readers_are_sent_to_another_post_until_the_deletion_is_undone(client, make_blog):
    _, repo = make_blog(HUGO)
    assert "linked from 1 other page. Those links stay as they are. Glaze" in client.read(DELETE, path=KILN)
    assert "will redirect to /2020/glaze/" in delete(client, KILN, "glaze", step="preview")
    delete(client, KILN, "https://pots.example/2020/glaze")
    assert repo.changed() == [GLAZE, KILN]
    assert "/2020/first-firing/" in repo.text(GLAZE).split("---")[1]
    undo(client, last_job())
    assert {path: repo.text(path) for path in repo.paths()} == HUGO


@pytest.mark.slow
def test_a_host_rule_sends_them_to_another_site(client, make_blog):
    _, repo = make_blog({**HUGO, "static/_redirects": "/a /b 301\n"})
    delete(client, KILN, "https://kilns.example/six")
    assert "/2020/first-firing/ https://kilns.example/six 301" in repo.text("static/_redirects")
    assert repo.text(GLAZE) == HUGO[GLAZE]


@pytest.mark.slow
def test_a_redirect_that_cannot_be_had_deletes_nothing(client, make_blog):
    _, repo = make_blog(BARE)
    assert "linked from 1 other page" in client.read(DELETE, path=URN)
    assert "will stop working, because" in delete(client, URN, "jug")
    assert "being deleted. Choose another" in delete(client, URN, "urn")
    assert "No post is called" in delete(client, URN, "javascript:alert(1)")
    assert repo.subjects() == ["Write"]
