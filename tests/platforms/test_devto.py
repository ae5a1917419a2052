from dataclasses import replace

import pytest

from tests.platforms.samples import LOOKUP, URL, post, send
from webapp.errors import PermanentError, TransientError
from webapp.platforms import devto
from webapp.platforms.values import RemoteState


def test_tags_are_fitted_and_what_was_dropped_is_named():
    article = devto.DevTo({}).compose(post(tags=["wood-fire", "Clay", "clay", "C++", "glaze", "mud"]))
    assert article.tags == ["woodfire", "clay", "cpp", "glaze"]
    assert "wood-fire as woodfire" in article.warnings[0]
    assert "Dropped: mud" in article.warnings[1]


def test_a_post_goes_out_with_its_options_under_its_final_address(service, connect):
    client = connect(organization_id=7, ai_disclosure_level="no_ai")
    client.settings["series"] = "Kilns"
    copy = send(client, post("Long " * 40, cover="https://kiln.example/pot.png"))
    [stored] = service.delivered
    assert (copy.state, copy.url) == (RemoteState.LIVE, f"{service.url}/potter/post-101")
    assert (stored["canonical_url"], stored["series"], stored["ai_disclosure_level"]) == (URL, "Kilns", "no_ai")
    assert stored["main_image"] == "https://kiln.example/pot.png"
    assert client.find(LOOKUP).fingerprint == copy.fingerprint


def test_an_ignored_organisation_stops_the_send(service, connect):
    with pytest.raises(PermanentError, match="not a member"):
        send(connect(organization_id=8), post())
    assert not service.delivered


def test_a_body_that_renders_as_a_liquid_error_is_not_left_in_public(service, connect):
    client = connect()
    good = client.compose(post())
    broken = replace(good, body="{% shelf %}")
    with pytest.raises(PermanentError, match="Unknown tag 'shelf'"):
        client.draft(broken, LOOKUP, None)
    live = client.publish(good, LOOKUP, client.draft(good, LOOKUP, client.find(LOOKUP)))
    with pytest.raises(PermanentError, match="put back"):
        client.update(broken, live, good)
    assert [each["body_markdown"] for each in service.copies] == [good.body]


def test_the_published_article_is_found_before_a_draft_on_any_page(service, connect, monkeypatch):
    monkeypatch.setattr(devto, "PAGE", 2)
    live = service.add(title="Old", canonical_url=URL.rstrip("/"), published=True)
    for number in range(3):
        service.add(title=f"Draft {number}", canonical_url=URL)
    assert connect().find(LOOKUP).id == str(live["id"])


def test_a_scheduled_article_is_not_yet_live(service, connect):
    service.add(title="Soon", canonical_url=URL, published=True, published_at="2099-01-01T00:00:00Z")
    assert connect().find(LOOKUP).state is RemoteState.SENDING


def test_an_address_held_by_another_account_is_explained(service, connect):
    service.taken_urls.add(URL)
    with pytest.raises(PermanentError, match=r"Another Dev\.to account"):
        send(connect(), post())


def test_two_posts_with_one_title_wait_out_the_five_minutes(connect):
    send(connect(), post(url=URL + "other"))
    with pytest.raises(TransientError) as raised:
        send(connect(), post())
    assert raised.value.retry_after == 300


def test_an_update_beats_stored_front_matter_and_keeps_a_series_set_there(service, connect):
    stored = service.add(body_markdown="---\ntitle: Old\npublished: true\n---\nHi", canonical_url=URL, series="Mine")
    client = connect()
    copy = client.find(LOOKUP)
    client.update(client.compose(post("New")), copy, copy.article)
    assert (service.articles[stored["id"]]["title"], service.articles[stored["id"]]["series"]) == ("New", "Mine")


def test_an_update_that_is_answered_with_the_old_text_fails(service, connect):
    client = connect()
    live = send(client, post("Notes on C#"))
    service.ignores_writes = True
    for changed in (post("Notes on C++"), post("Notes on C#", "New text.")):
        with pytest.raises(PermanentError, match="does not hold the new text"):
            client.update(client.compose(changed), live, live.article)


def test_a_title_that_is_tidied_there_still_counts_as_saved(connect):
    assert send(connect(), post("Clay → pot at 900°")).state is RemoteState.LIVE


@pytest.mark.parametrize(("tags", "is_edit"), [([], False), (["clay"], True)])
def test_tags_given_to_an_untagged_article_are_no_edit(service, connect, tags, is_edit):
    client = connect()
    live = send(client, post(tags=tags))
    service.copies[0]["tags"] = ["beginners"]
    assert client.find(LOOKUP).is_edited_since(live.fingerprint) == is_edit
    client.update(client.compose(post(body="New.", tags=tags)), client.find(LOOKUP), live.article)
    assert service.copies[0]["tags"] == (tags or ["beginners"])


def test_an_older_forem_keeps_the_tags_when_the_draft_is_published(service, connect):
    service.is_old = True
    send(connect(), post(tags=["mud", "clay"]))
    assert service.delivered[0]["tags"] == ["mud", "clay"]


def test_an_organisation_that_cannot_be_taken_off_is_named(service, connect):
    club = connect(organization_id=7)
    live = send(club, post())
    updated = connect().update(connect().compose(post()), live, club.compose(post()))
    assert "still under kiln-club" in updated.note


def test_an_article_that_forem_has_moved_is_found_by_its_url(service, connect, monkeypatch):
    client = connect()
    live = send(client, post())
    service.move(service.copies[0], monkeypatch)
    lookup = replace(LOOKUP, remote_id=live.id, remote_url=live.url)
    assert client.read([live.id]) == []
    assert client.find(lookup).fingerprint == live.fingerprint
    assert "api-key" not in service.calls[-1].headers
    service.articles.clear()
    assert client.find(lookup) is None
