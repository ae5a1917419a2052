from dataclasses import replace

import pytest

from tests.platforms.samples import LOOKUP, URL, post, send
from tests.standins.server import Reply
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.platforms.values import RemoteState


def error(code, message):
    return Reply(200, {"data": None, "errors": [{"message": message, "extensions": {"code": code}}]})


def test_a_post_arrives_with_its_parts_and_mails_no_one(connect, service):
    client = connect()
    original = post(
        tags=["Wood fire", "C++", "Émail", "Node.js"], description="Hot.", cover="https://kiln.example/a.png"
    )
    sent = send(client, original)
    [there] = service.copies
    assert [tag["slug"] for tag in there["tags"]] == ["wood-fire", "cpp", "email", "nodejs"]
    assert (there["canonicalUrl"], there["cover"], there["activateNewsletter"]) == (URL, original.cover, False)
    assert (sent.url, sent.holds(client.compose(original)), client.known_readers) == (there["url"], True, 12)


def test_dropped_tags_are_named(connect):
    article = connect().compose(post(tags=["窑", *(f"tag{number}" for number in range(16))]))
    assert (len(article.tags), article.warnings[0].partition("Dropped: ")[2]) == (15, "窑, tag15.")


def test_the_size_limit_is_in_bytes_and_is_told_before_the_send(connect, service):
    client = connect()
    assert client.compose(post(body="窑" * 33_500)).warnings == []
    send(client, post(body="窑" * 33_500))
    assert "100 KB" in client.compose(post(body="窑" * 34_200)).warnings[0]
    calls = len(service.calls)
    with pytest.raises(PermanentError, match="100 KB"):
        send(client, post(body="窑" * 34_200))
    assert len(service.calls) == calls


def test_a_missing_plan_is_told_plainly_when_connecting_and_when_it_lapses(connect, service):
    client, service.is_pro = connect(), False
    for attempt in (connect, lambda: client.find(LOOKUP), lambda: send(client, post())):
        with pytest.raises(AuthError, match=r"paid Pro plan.*Upgrade"):
            attempt()


def test_the_publication_is_named_if_there_is_a_choice(connect, service):
    service.hosts.append("glazes.example")
    with pytest.raises(PermanentError, match=r"which publication.*potter.hashnode.dev, glazes.example"):
        connect()
    assert connect(publication="https://Glazes.example/a-post").check().name == "glazes.example"
    with pytest.raises(PermanentError, match="no publication at nowhere"):
        connect(publication="nowhere.example")
    with pytest.raises(PermanentError, match="not a member"):
        connect(publication="stranger.hashnode.dev")
    service.hosts = []
    with pytest.raises(PermanentError, match="has no publication"):
        connect()


def test_errors_inside_a_200_are_errors(connect, service):
    client = connect()
    service.fail(error("BAD_USER_INPUT", f"What is {service.token}?"))
    with pytest.raises(PermanentError, match="refused: What is …"):
        send(client, post())
    for reply in (error("INTERNAL_SERVER_ERROR", "Oops"), Reply(200, {"data": {"publishDraft": None}}), Reply(200, {})):
        service.fail(reply, skip=1)
        with pytest.raises(TransientError):
            send(client, post())
    service.role = "CONTRIBUTOR"
    with pytest.raises(PermanentError, match="Contributors cannot publish"):
        send(client, post())
    assert service.delivered == []


def test_a_search_that_fails_is_never_taken_for_an_empty_account(connect, service):
    client = connect()
    for reply in (error("NOT_FOUND", "Publication not found"), Reply(200, {"data": {"publication": None}})):
        service.fail(reply)
        with pytest.raises(AuthError, match="no longer has this publication"):
            client.find(LOOKUP)


def test_a_draft_can_be_published_only_once(connect, service):
    client = connect()
    article = client.compose(post())
    draft = client.draft(article, LOOKUP, None)
    client.publish(article, LOOKUP, draft)
    with pytest.raises(TransientError, match="no longer has the draft"):
        client.publish(article, LOOKUP, draft)
    found = client.find(replace(LOOKUP, remote_id=draft.id, remote_url=draft.url))
    assert (found.draft_id, found.is_edited_since(draft.fingerprint), len(service.copies)) == (draft.id, False, 1)


def test_a_search_reads_every_page_of_posts_drafts_and_scheduled_drafts(connect, service):
    client, service.page_size = connect(), 2
    ours = service.add_draft(title="Old name", originalArticleURL=URL)
    ours["scheduledDate"] = "2090-01-01T10:00:00Z"
    assert client.find(LOOKUP).state is RemoteState.SENDING
    published = service.publish(ours["id"])
    for number in range(7):
        draft = service.add_draft(title=f"Aside {number}", contentMarkdown="")
        if number % 2:
            service.publish(draft["id"])
    published["content"] = {"markdown": ""}
    findings = client.search(LOOKUP)
    assert (findings.match.id, len(findings.others)) == (published["id"], 8)


def test_a_delisted_post_is_still_there_and_a_deleted_one_is_not(connect, service):
    client = connect()
    sent = send(client, post())
    lookup = replace(LOOKUP, remote_id=sent.id, remote_url=sent.url)
    service.posts[sent.id]["isDelisted"] = True
    assert client.find(lookup).id == sent.id
    service.posts.clear()
    assert client.find(lookup) is None


def test_an_update_keeps_the_url_and_a_cover_that_was_chosen_there(connect, service):
    client, first = connect(), post(description="Hot.", tags=["clay"])
    sent = send(client, first)
    there = service.posts[sent.id]
    there["cover"] = "theirs.png"
    second = client.compose(post("Cooling day"))
    updated = client.update(second, sent, client.compose(first))
    assert (updated.article, updated.url, there["cover"]) == (second, sent.url, "theirs.png")
    client.update(replace(second, cover="ours.png"), updated, second)
    assert client.relink(updated, URL + "2/").article == replace(second, canonical_url=URL + "2/")
    assert there["cover"] == "ours.png"
