from dataclasses import replace

import pytest

from tests.platforms.samples import LOOKUP, URL, post, send
from webapp.errors import AuthError
from webapp.platforms.medium import Medium, _feed_url


def test_without_a_token_or_bridge_the_owner_takes_over():
    assert "no new API tokens" in Medium({}).hand_off.why
    assert Medium({"token": "old"}).hand_off is None


def test_a_story_carries_its_title_three_tags_and_the_canonical_link(service, connect):
    send(connect(), post("Pots & <pans>", tags=["a" * 26, "b", "c", "d", "e"]))
    [story] = service.delivered
    assert story["content"].startswith("<h1>Pots &amp; &lt;pans&gt;</h1>")
    assert (story["tags"], story["canonicalUrl"]) == (["b", "c", "d"], URL)


def test_a_writer_is_told_that_a_publication_needs_an_editor(service, connect):
    service.role = "writer"
    with pytest.raises(AuthError, match="editor"):
        connect(publication_id="p1")


def test_the_feed_confirms_by_credit_or_title_but_not_by_a_passing_link(service, connect):
    service.feed_lags = False
    service.add("Part two", f'<p>As in <a href="{URL}">part one</a></p>')
    service.add("Firing day", '<p><em>Originally published at </em><a href="https://kiln.example/2019/">x</a></p>')
    assert connect().find(LOOKUP) is None
    titled = service.add("Firing Day!")
    assert connect().find(LOOKUP).url == titled["url"]
    credited = service.add("Retitled", f'<p><em>Originally published at </em><a href="{URL}">x</a></p>')
    assert connect().find(LOOKUP).id == credited["id"]


@pytest.mark.parametrize(
    ("there", "here"),
    [("Getting started with C++", "Getting started with C#"), ("On C", "On C#"), ("Go 1.21", "Go 12.1"), ("कल", "काल")],
)
def test_titles_that_differ_in_a_sign_or_a_mark_do_not_match(service, connect, there, here):
    service.feed_lags = False
    service.add(there)
    assert connect().find(replace(LOOKUP, title=here)) is None


def test_the_feed_of_a_token_is_read_without_a_profile(service, connect):
    service.feed_lags = False
    sent = send(connect(profile=""), post())
    assert connect(profile="").find(LOOKUP).id == sent.id


@pytest.mark.parametrize(
    ("profile", "feed"),
    [
        ("@a.potter", "https://medium.com/feed/@a.potter"),
        ("potter", "https://medium.com/feed/@potter"),
        ("medium.com/@potter/", "https://medium.com/feed/@potter"),
        ("potter.medium.com", "https://potter.medium.com/feed"),
        ("https://medium.com/feed/kiln-club", "https://medium.com/feed/kiln-club"),
        ("https://medium.com/feedback-club", "https://medium.com/feed/feedback-club"),
    ],
)
def test_a_profile_is_understood_however_it_is_written(profile, feed):
    assert _feed_url(profile) == feed
