from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.platforms.samples import LOOKUP, URL, post, send
from tests.standins.listmonk import render
from webapp.errors import AuthError, PermanentError
from webapp.platforms.listmonk_campaigns import Campaign, as_article, judge, subject
from webapp.platforms.values import RemoteState


def test_template_syntax_in_a_post_reaches_readers_as_text(service, connect):
    send(connect(), post("On {{ .Subscriber.Email }}", "Use `{{ .Values.pot }}` or `https://a.example@TrackLink`."))
    subject, body, text = service.mail(*service.copies)
    assert subject == "On {{ .Subscriber.Email }}"
    for part in (unescape(body), text):
        assert "{{ .Values.pot }}" in part
        assert "https://a.example@TrackLink" in part
    assert f'href="{URL}?tracked"' in body


@given(st.lists(st.sampled_from(["{{", "}}", '"', "\\", "x7b", "\n", "😀", "http://a@TrackLink", " .A "])).map("".join))
@settings(derandomize=True, deadline=None)
def test_any_subject_survives_the_template_engine(text):
    assert render(subject(text)) == text
    assert as_article(Campaign(1, "draft", subject=subject(text))).title == text


@pytest.mark.parametrize(
    ("status", "sent", "to_send", "state"),
    [
        ("finished", 1, 1, RemoteState.LIVE),
        ("finished", 39, 40, RemoteState.LIVE),
        ("finished", 990, 1000, RemoteState.LIVE),
        ("finished", 900, 1000, RemoteState.STOPPED),
        ("finished", 1, 2, RemoteState.STOPPED),
        ("finished", 0, 40, RemoteState.UNSENT),
        ("finished", 0, 0, RemoteState.UNSENT),
        ("paused", 0, 40, RemoteState.STOPPED),
        ("cancelled", 3, 40, RemoteState.STOPPED),
        ("running", 0, 0, RemoteState.SENDING),
    ],
)
def test_a_campaign_is_judged_by_its_counts(status, sent, to_send, state):
    assert judge(status, sent, to_send)[0] is state


def test_the_audience_leaves_out_those_who_get_no_mail(connect):
    assert connect(list_ids=[1, 2]).count_audience().description == "up to 49 subscribers of Readers, Potters"


def test_a_campaign_shows_what_it_holds_and_who_would_get_it(service, connect):
    client = connect()
    article = client.compose(post("On {{ pots }}", "Use `{{ .Pot }}` or `\\x7b https://a.example@TrackLink`."))
    draft = client.draft(article, LOOKUP, None)
    assert client.find(LOOKUP).holds(article)
    assert draft.audience == client.count_audience()

    service.copies[0]["body"] = "<p>Dear readers,</p>" + service.copies[0]["body"]
    service.copies[0]["lists"] = [{"id": 2, "name": "Potters"}]
    [edited] = client.read([draft.id])
    assert edited.is_edited_since(draft.fingerprint)
    assert not edited.holds(article)
    assert edited.audience != client.count_audience()
    assert client.count_audience(edited).description == "up to 9 subscribers of Potters"


def test_the_check_offers_lists_and_templates_and_names_what_is_missing(service, connect):
    assert connect().check().choices == {"list_ids": {"1": "Readers", "2": "Potters"}, "template_id": {"1": "Plain"}}
    with pytest.raises(PermanentError, match="no list 9"):
        connect(list_ids=[1, 9])
    service.permissions.remove("campaigns:send")
    with pytest.raises(AuthError, match="lacks campaigns:send"):
        connect()


def test_a_list_or_template_that_listmonk_drops_in_silence_stops_the_send(service, connect):
    with pytest.raises(PermanentError, match="no template 5"):
        send(connect(template_id=5), post())
    client = connect(list_ids=[1, 2])
    del service.lists[2]
    with pytest.raises(PermanentError, match="no list 2"):
        send(client, post())
    assert not service.delivered


def test_a_second_start_is_harmless_and_a_started_campaign_is_never_withdrawn(service, connect):
    client = connect()
    started = send(client, post())
    assert client.publish(client.compose(post()), LOOKUP, started).state is RemoteState.SENDING
    assert not client.withdraw(started)
    assert len(service.delivered) == 1


def test_a_campaign_is_found_even_if_other_lists_are_chosen_now(connect):
    copy = send(connect(), post())
    assert connect(list_ids=[2]).find(LOOKUP).id == copy.id


def test_a_test_mail_goes_to_a_subscriber_only(service, connect):
    client = connect()
    article = client.compose(post())
    draft = client.draft(article, LOOKUP, None)
    client.send_test(article, draft, "reader@example.com")
    with pytest.raises(PermanentError, match="is a subscriber"):
        client.send_test(article, draft, "stranger@example.com")
    assert [mail[0] for mail in service.tests] == ["Firing day"]
    assert not service.delivered


@pytest.mark.parametrize("version", ["v4.1.0", "v6.0.0"])
def test_a_server_from_before_the_send_permission_does_not_need_it(service, connect, version):
    service.version = version
    service.permissions.remove("campaigns:send")
    send(connect(), post())
    assert service.delivered


def test_the_text_part_has_an_unsubscribe_link_and_is_not_escaped(service, connect):
    send(connect(), post(body="If `a < b && List<T`"))
    text = service.mail(*service.copies)[2]
    assert "a < b && List<T" in text
    assert text.endswith("Unsubscribe: https://news.example/subscription/1/2\n")


def test_a_test_mail_has_what_was_added_in_listmonk(service, connect):
    client = connect()
    article = client.compose(post())
    draft = client.draft(article, LOOKUP, None)
    service.copies[0]["body"] += "<p>See you soon.</p>"
    client.send_test(article, draft, "reader@example.com")
    assert "See you soon." in service.tests[0][1]
