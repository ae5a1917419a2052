from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.platforms.samples import LOOKUP, URL, post, send
from webapp.errors import AuthError, TransientError
from webapp.platforms.mastodon import Mastodon


def test_the_announcement_has_title_link_and_hashtags_and_mentions_no_one(service, connect):
    send(connect(), post("Using @media {url}", tags=["wood-fire", "2031", "C#", "陶芸"], locale="pt-BR"))
    [status] = service.copies
    assert status["text"] == f"Using @\u2060media {{url}}\n\n{URL}\n\n#WoodFire #csharp #陶芸"
    assert status["language"] == "pt"


def test_it_is_fitted_to_the_server_with_links_counted_as_23(service, connect):
    service.max_characters = 60
    send(connect(), post("word " * 30, url=URL + "x" * 100, tags=["clay"]))
    assert service.copies[0]["text"] == f"{('word ' * 7).strip()}…\n\n{URL}{'x' * 100}"


def test_an_edited_text_always_keeps_the_link():
    assert Mastodon({"text": "New: {title}"}).compose(post()).body == f"New: Firing day\n\n{URL}"
    article = Mastodon({"text": "{url} " + "long " * 200}).compose(post())
    assert article.body.endswith(f"…\n\n{URL}")
    assert article.warnings == ["The announcement is cut short to fit."]


def test_a_status_is_found_behind_many_newer_ones(service, connect):
    copy = send(connect(), post())
    for number in range(90):
        service.add(f"Other thought {number} {URL}other")
    assert connect().find(LOOKUP).id == copy.id


@pytest.mark.parametrize(("dated", "pages"), [(None, 50), (datetime(2025, 5, 1, tzinfo=UTC), 1)])
def test_a_long_timeline_is_read_back_only_to_the_posts_date_or_a_limit(service, connect, dated, pages):
    for number in range(2100):
        service.add(f"Old thought {number}", created_at="2020-01-01T00:00:00Z")
    client = connect()
    service.calls.clear()
    assert (client.find(replace(LOOKUP, dated=dated)), len(service.calls)) == (None, pages)


def test_a_repeat_within_the_hour_is_one_status(service, connect):
    service.remembers_keys = True
    assert send(connect(), post()).id == send(connect(), post()).id


def test_a_token_that_cannot_look_back_is_refused(service, connect):
    service.scopes.remove("read:statuses")
    with pytest.raises(AuthError, match="authorized scopes"):
        connect()


def test_the_wait_comes_from_the_reset_header(service, connect):
    client = connect()
    service.second = 10**6
    for _ in range(300):
        service.over_limit("all", 300, 300 * service.second)
    with pytest.raises(TransientError) as raised:
        send(client, post())
    assert raised.value.retry_after > 0


def test_a_token_that_cannot_post_is_refused_without_posting(service, connect):
    connect()
    service.scopes.remove("write:statuses")
    with pytest.raises(AuthError, match="lacks write:statuses"):
        connect()
    assert not [call for call in service.calls if call.method == "POST"]


@pytest.mark.parametrize("software", ["akkoma", "gotosocial"])
def test_other_servers_connect_and_count_a_link_in_full(service, connect, software):
    service.software, service.max_characters = software, 160
    send(connect(), post("word " * 20, url=URL + "x" * 100))
    assert 150 < len(service.copies[0]["text"]) <= 160


def test_a_server_that_ignores_the_key_is_given_time_before_the_next_look(service, connect):
    service.software = "gotosocial"
    client = connect()
    service.fail("lost reply", on="POST")
    with pytest.raises(TransientError) as raised:
        send(client, post())
    assert raised.value.retry_after >= 120
    assert client.find(LOOKUP)


def test_a_url_that_ends_in_punctuation_is_linked_whole_and_found_again(service, connect):
    sent = send(connect(), post(url=URL + "wow!"))
    assert f'href="{URL}wow%21"' in service.copies[0]["content"]
    assert connect().find(replace(LOOKUP, urls=(URL + "wow!",))).id == sent.id


def test_a_description_that_the_announcement_has_no_place_for_is_named():
    assert "no {description}" in Mastodon({"description": "Hot"}).compose(post()).warnings[0]
