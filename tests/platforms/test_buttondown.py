from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from lxml import html

from tests.platforms.samples import LOOKUP, URL, post, send
from tests.standins.buttondown import run_template
from tests.standins.server import Reply
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.platforms.base import MayBeThere
from webapp.platforms.values import DIGEST_KEY, RemoteState

CODE = """{{ subscriber.email }} {# note #} {% if x %}{{< pot >}} {% endverbatim %}
\tall: *glaze* -- "fire" &#123;

```
https://vimeo.com/1
```
[^1]: </div>"""
BRACES = post("On {{ pots }} & {% if %}", f"Use `{{{{ x }}}}`.\n\n````\n{CODE}\n````", description="{# why #}")


def drafted(client, original=None):
    article = client.compose(original or post())
    return article, client.draft(article, LOOKUP, None)


def test_templates_and_markdown_in_a_post_reach_readers_as_text(connect, service):
    send(connect(), BRACES)
    [mail] = service.delivered
    page = html.fromstring(mail["html"])
    assert [each.text_content() for each in page.iter("code")] == ["{{ x }}", CODE]
    assert mail["subject"].replace("\u200b", "") == BRACES.title
    # Buttondown does not say in which order it works. A parser decodes entities, and the template may come after it.
    assert html.fromstring(run_template(html.tostring(page, encoding=str))).text_content() == page.text_content()


def test_a_draft_reads_back_as_it_was_written_and_no_write_of_it_sends(connect, service):
    client = connect()
    article, draft = drafted(client, BRACES)
    assert client.find(LOOKUP).holds(article)
    later = client.compose(post(cover="https://kiln.example/a.png"))
    assert client.draft(later, LOOKUP, draft).holds(later)
    client.send_test(later, draft, "me@example.com")
    assert ([each["status"] for each in service.copies], service.delivered) == (["draft"], [])
    assert [(each["to"], "a.png" in each["html"]) for each in service.tests] == [(["me@example.com"], True)]


def test_a_draft_that_the_owner_has_just_sent_is_neither_taken_back_nor_sent_again(connect, service):
    client = connect()
    article, draft = drafted(client)
    service.emails[draft.id]["status"] = "sent"
    client.draft(article, LOOKUP, draft)
    assert (client.publish(article, LOOKUP, draft).state, service.delivered) == (RemoteState.LIVE, [])


def test_a_last_moment_edit_is_not_mailed(connect, service):
    client = connect()
    article, draft = drafted(client)
    service.emails[draft.id]["body"] += "Half a thou"
    with pytest.raises(PermanentError, match="edited in Buttondown"):
        client.publish(article, LOOKUP, draft)
    assert service.delivered == []


def test_a_repeated_call_is_carried_out_once(connect, service, time_machine):
    time_machine.move_to(datetime(2031, 3, 3, 10, tzinfo=UTC))
    client = connect()
    (article, draft), (_, again) = drafted(client), drafted(client)
    assert (again.id, len(service.copies)) == (draft.id, 1)
    client.withdraw(draft)
    article, draft = drafted(client)
    assert list(service.emails) == [draft.id]
    service.fail(Reply(200, dict(service.emails[draft.id])), on=f"GET .*{draft.id}$", times=2)  # It still seems unsent.
    client.publish(article, LOOKUP, draft)
    client.publish(article, LOOKUP, draft)
    assert len(service.delivered) == 1


def test_a_rendering_that_has_lost_braces_stops_the_send(connect, service):
    service.fail(Reply(200, {"content": "<p>Use .</p>"}), on="renders")
    with pytest.raises(PermanentError, match="took part of the post for a template"):
        send(connect(), BRACES)
    assert service.delivered == []


def test_nothing_is_sent_in_test_mode(connect, service):
    service.test_mode = True
    with pytest.raises(PermanentError, match="Test mode is on"):
        send(connect(), post())
    assert service.copies[0]["status"] == "draft"


@pytest.mark.parametrize("permission", ["email_access", "subscriber_access", "administrivia_access", "sending_access"])
def test_a_missing_permission_is_named(connect, service, permission):
    service.lacks = {permission}
    with pytest.raises(AuthError, match=f"It needs to write emails.*{permission}"):
        send(connect(), post())


def test_refusals_are_told_apart(connect, service):
    client = connect()
    service.fail(Reply(400, {"code": "email_duplicate", "detail": "Potentially duplicate."}))
    with pytest.raises(MayBeThere):
        drafted(client)
    with pytest.raises(PermanentError, match="canonical_url: String is too long"):
        drafted(client, post(url=URL + "a" * 2000))
    service.fail(Reply(409), on="publish")
    with pytest.raises(TransientError, match="still busy"):
        send(client, post())


def test_the_audience_is_the_keys_newsletter_less_those_who_get_no_mail(connect, service):
    service.other_newsletters = [{"username": "glazes", "api_key": "another"}]
    client = connect()
    assert (str(client.count_audience()), client.known_readers) == ("up to 3 subscribers of kiln-notes", 3)
    _, draft = drafted(client)
    service.emails[draft.id]["filters"]["filters"] = [
        {"field": "subscriber.tags", "operator": "contains", "value": "a"}
    ]
    filtered = client.find(LOOKUP)
    assert filtered.is_edited_since(draft.fingerprint)
    assert str(client.count_audience(filtered)).endswith("as filtered in Buttondown")


@pytest.mark.parametrize(
    ("status", "state"),
    [
        ("scheduled", "SENDING"),
        ("throttled", "SENDING"),
        ("sent", "LIVE"),
        ("errored", "STOPPED"),
        ("paused", "STOPPED"),
    ],
)
def test_only_a_draft_is_ever_removed(connect, service, status, state):
    client = connect()
    _, draft = drafted(client)
    service.emails[draft.id].update(status=status, analytics={"deliveries": 2, "opens": 1, "clicks": 0})
    [found] = client.read([draft.id])
    assert (found.state.name, found.results) == (state, {"sent": 2, "views": 1, "clicks": 0})
    assert (client.withdraw(found), len(service.copies)) == (False, 1)


def test_a_search_reads_every_page_and_leaves_the_owners_drafts_alone(connect, service):
    service.page_size = 2
    service.add("Firing day", status="draft", canonical_url=URL)
    service.add("Welcome", status="transactional")
    for number in range(3):
        service.add(f"Issue {number}", status="sent")
    from_feed = service.add("New on the blog", status="sent", canonical_url=URL)
    findings = connect().search(LOOKUP)
    assert (findings.match, [each.id for each in findings.others]) == (None, [from_feed["id"]])


def test_a_digest_has_no_original_and_is_found_by_its_key(connect, service):
    client, lookup = connect(), replace(LOOKUP, key=f"{DIGEST_KEY}1", urls=())
    send(client, post())
    article = client.compose(post("May", "Two pots.", url=""))
    sent = client.publish(article, lookup, client.draft(article, lookup, None))
    assert ("on the web" in service.delivered[1]["html"], client.find(lookup).id) == (False, sent.id)
    moment = datetime.now(UTC)
    assert [each.article.body for each in client.mailed_digests(moment - timedelta(days=1))] == [article.body]
    assert client.mailed_digests(moment + timedelta(days=1)) == []
