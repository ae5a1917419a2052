"""Pages read a repository without ever waiting on its host."""

import html
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.support.blogs import POSTS, A, sync
from tests.support.client import walk
from tests.support.images import picture
from tests.support.processes import eventually
from tests.support.repos import post
from webapp.messaging import transaction
from webapp.models import Blog, db

HERO = post("Anagama", extra="image: /kiln.png\n")
FILES = {**POSTS, A: HERO, "kiln.png": picture("PNG")}
THUMBNAIL = f"/blogs/pots/image/160?post={A}&ref=/kiln.png"


@pytest.fixture
def answering(git_server):
    """An event. While it is clear, the host accepts requests and answers none."""
    event = threading.Event()
    event.set()
    git_server.before = lambda request: not event.wait()
    yield event
    event.set()


@pytest.mark.slow
@pytest.mark.parametrize("has_mirror", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_every_page_answers_while_the_host_is_silent_and_images_follow(client, served, answering, has_mirror):
    served(FILES)
    if not has_mirror:
        shutil.rmtree(Blog.named("pots").mirror_folder)
    answering.clear()
    threads = set(threading.enumerate())
    assert len(walk(client)) > 15
    assert all("Fetching" in client.get(THUMBNAIL).text for _ in range(10))
    transaction.commit()
    assert db.engine.pool.checkedout() == 0
    assert [thread.name for thread in set(threading.enumerate()) - threads].count("fetch") == 1

    answering.set()
    eventually(lambda: client.get(THUMBNAIL).mimetype == "image/webp")


def test_a_fetch_that_failed_gives_its_reason_and_is_tried_again_later(client, served, git_server, monkeypatch):
    served({**FILES, "_config.yml": "title: Pots\n"})
    git_server.before = lambda request: request.answer(503, b"") or True
    eventually(lambda: "could not be reached" in client.get(THUMBNAIL).text)
    git_server.before = lambda request: False
    monkeypatch.setattr("webapp.git.background.FAILURE_SECONDS", 0)
    eventually(lambda: client.get(THUMBNAIL).mimetype == "image/webp")


def test_an_image_that_is_replaced_under_its_name_shows_at_once(client, make_blog):
    _, repo = make_blog(FILES)

    def shown():
        return html.unescape(re.search(r'src="(/blogs/pots/image[^"]*)"', client.get("/blogs/pots/posts").text)[1])

    url = shown()
    first = client.get(url)
    assert first.cache_control.no_cache
    assert client.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    repo.push({"kiln.png": picture("PNG", colour="red")})
    sync(client)
    assert shown() != url
    assert client.get(url, headers={"If-None-Match": first.headers["ETag"]}).data not in (b"", first.data)
    earlier = client.get(f"/blogs/pots/blobs/{first.get_etag()[0]}", query_string={"path": "kiln.png"})
    assert earlier.data == FILES["kiln.png"]


@pytest.mark.slow
def test_a_browser_shows_the_image_once_it_has_come(served, answering, request):
    served(FILES)
    page = request.getfixturevalue("page")
    answering.clear()
    page.goto("/blogs/pots/posts")
    expect(page.locator("img.thumb")).to_have_js_property("naturalWidth", 321)
    answering.set()
    expect(page.locator("img.thumb")).to_have_js_property("naturalWidth", 64)
