"""Bluesky's client, on the stand-in and on the official server alike."""

from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.platforms.samples import LOOKUP, URL, post, send
from tests.standins.bluesky import STANDIN
from tests.standins.site import Site
from webapp.errors import AuthError
from webapp.platforms.announcement import graphemes
from webapp.platforms.bluesky import Bluesky, rich_text


@pytest.fixture(params=["stand-in", pytest.param("real", marks=pytest.mark.slow)])
def service(request):
    if request.param == "real":
        yield request.getfixturevalue("real_bluesky")
    else:
        with STANDIN() as running:
            yield running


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
    service.calls.clear()
    service.expire()
    send(client, post())
    client.memory.keep(client.memory.session | {"accessJwt": "forgotten", "refreshJwt": "forgotten"})
    assert client.find(LOOKUP)
    logins = [
        call.path.rpartition(".")[2] for call in service.calls if call.method == "POST" and "Session" in call.path
    ]
    assert logins == ["refreshSession", "refreshSession", "createSession"]


def test_a_handle_is_taken_as_it_was_copied(service, connect):
    handle = service.settings["handle"]
    assert connect(handle=f"\u202a@{handle}\u202c").check().name == f"@{handle}"


def test_a_deactivated_account_is_called_so_and_its_posts_are_not_called_removed(service, connect):
    client = connect()
    copy = send(client, post())
    service.deactivate()
    for step in (connect, lambda: client.find(LOOKUP), lambda: list(client.read([copy.id]))):
        with pytest.raises(AuthError, match="is deactivated"):
            step()


def test_the_authors_announcement_is_found_in_a_quote_and_behind_what_other_apps_stored(service, connect):
    quoted = {"uri": "at://did:example:other/app.bsky.feed.post/3kgone2222222", "cid": "bafyrei" + "a" * 52}
    card = {"$type": "app.bsky.embed.external", "external": {"uri": URL, "title": "", "description": ""}}
    service.add(
        "As I said", embed={"$type": "app.bsky.embed.recordWithMedia", "record": {"record": quoted}, "media": card}
    )
    service.add("Undated", createdAt="0000-01-01T00:00:00Z")
    service.add("Undated in Berlin", createdAt="0001-01-01T00:00:00+01:00")
    service.add("A poll", embed={"$type": "org.example.poll", "external": True})
    client = connect()
    assert client.find(LOOKUP)
    assert not client.find(replace(LOOKUP, urls=(URL + "other/",)))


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


@pytest.mark.parametrize("service", ["stand-in"], indirect=True)
def test_a_post_that_the_feed_has_not_seen_yet_is_not_called_removed(service, connect):
    client = connect()
    copy = send(client, post())
    service.likes[copy.id] = 4
    assert next(client.read([copy.id])).results["reactions"] == 4
    service.feed_lags = True
    assert [each.id for each in client.read([copy.id, "3kgone2222222"])] == [copy.id]


def test_a_post_is_read_and_one_that_is_gone_is_left_out(service, connect):
    client = connect()
    copy = send(client, post())
    assert [each.id for each in client.read([copy.id, "3kgone2222222"])] == [copy.id]


@pytest.mark.parametrize("letter", ["a", "👩‍👩‍👧‍👦", "🇩🇪", "क्षि", "က္ခ"])
def test_the_server_takes_a_text_that_is_cut_to_the_limit(service, connect, letter):
    send(connect(), post(letter * 400, locale="pt_BR"))
    [record] = service.copies
    assert (f"{letter}…" in record["text"], record["langs"]) == (True, ["pt"])
