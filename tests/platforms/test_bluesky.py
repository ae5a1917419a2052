from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.platforms.samples import LOOKUP, URL, post, send
from tests.standins.site import Site
from webapp.platforms.announcement import graphemes
from webapp.platforms.bluesky import Bluesky, rich_text


def marked(text, facets):
    return [text.encode()[each["index"]["byteStart"] : each["index"]["byteEnd"]].decode() for each in facets]


def test_facets_count_bytes_and_the_card_points_at_the_post(service, connect):
    send(connect(), post("Café 👩‍🎨 #1", tags=["陶芸", "clay"], description="A long day."))
    [record] = service.copies
    assert marked(record["text"], record["facets"]) == ["kiln.example/posts/firing/", "#陶芸", "#clay"]
    assert record["facets"][0]["features"][0]["uri"] == URL
    assert record["embed"]["external"] == {"uri": URL, "title": "Café 👩‍🎨 #1", "description": "A long day."}


@given(st.text("a 👩‍👩‍👧é\u0301#@{}", max_size=60), st.integers(1, 40), st.lists(st.text(max_size=70), max_size=10))
@settings(derandomize=True, deadline=None, max_examples=60)
def test_any_post_fits_and_keeps_its_link(title, times, tags):
    text, facets = rich_text(Bluesky({}).compose(post(title * times, tags=tags)).body)
    assert len(graphemes(text)) <= 300
    assert len(text.encode()) <= 3000
    assert URL in [each["features"][0].get("uri") for each in facets]


def test_a_repeat_replaces_the_post(service, connect):
    assert send(connect(), post()).id == send(connect(), post()).id
    assert len(service.copies) == 1


def test_the_login_is_kept_and_refreshed(service, connect):
    client = connect()
    client.find(LOOKUP)
    service.access, logins = "expired", service.logins
    client.find(LOOKUP)
    assert service.logins == logins
    service.access = service.refresh = "expired"
    client.find(LOOKUP)
    assert service.logins == logins + 1


def test_the_cover_becomes_a_small_thumbnail_and_a_missing_one_stops_nothing(service, connect):
    picture = BytesIO()
    Image.new("RGBA", (2400, 1260), "red").save(picture, "PNG")
    with Site(has_posts=False) as site:
        site.files["/pot.png"] = picture.getvalue()
        send(connect(), post(typed_site_url=site.url, cover=f"{site.url}/pot.png"))
        assert Image.open(BytesIO(*service.blobs)).size == (1200, 630)
        send(connect(), post(typed_site_url=site.url, cover=f"{site.url}/missing.png"))
        assert "thumb" not in service.copies[0]["embed"]["external"]


def test_a_cover_on_a_private_site_that_only_the_repository_names_is_not_fetched(service, connect):
    with Site(has_posts=False) as site:
        send(connect(), post(site=site.url, cover=f"{site.url}/pot.png"))
    assert (site.calls, len(service.copies)) == ([], 1)


@pytest.mark.parametrize(
    ("ending", "linked"), [("wow!", "wow!"), ("a b/", "a%20b/"), ("etc.", "etc."), ("smile:)", "smile:)")]
)
def test_a_link_leads_to_the_whole_url(service, connect, ending, linked):
    send(connect(), post(url=URL + ending))
    [record] = service.copies
    assert record["facets"][0]["features"][0]["uri"] == record["embed"]["external"]["uri"] == URL + linked


def test_a_post_that_the_feed_has_not_seen_yet_is_not_called_removed(service, connect):
    client = connect()
    copy = send(client, post())
    service.likes[copy.id] = 4
    assert next(client.read([copy.id])).results["reactions"] == 4
    service.feed_lags = True
    assert [each.id for each in client.read([copy.id, "3kgone2222222"])] == [copy.id]
