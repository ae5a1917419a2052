from pathlib import Path

import pytest

from tests import standins
from tests.standins.server import Reply
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.platforms import NAMES, platform
from webapp.platforms.base import Platform
from webapp.platforms.values import url_key

STEPS = {
    "draft": ["draft"],
    "read": ["read"],
    "update": ["update", "read"],
    "mail": ["draft", "count_audience", "send_test", "mailed_digests"],
}


@pytest.mark.parametrize("name", NAMES)
def test_a_platform_has_a_page_and_the_steps_that_it_claims(name):
    declared = platform(name)
    page = (Path(__file__).parents[2] / "docs/reference/platforms" / f"{name}.md").read_text()
    assert [each.name for each in declared.fields if f"`{each.name}`" not in page] == []
    for ability in declared.abilities:
        for step in STEPS.get(ability, []):
            assert getattr(declared, step) is not getattr(Platform, step)


@pytest.mark.parametrize("name", NAMES)
def test_checking_an_account_names_what_is_wrong_and_never_the_secret(name):
    with standins.for_platform(name) as service:
        declared, settings = platform(name), service.settings
        secret = next(settings[each.name] for each in declared.fields if each.kind == "secret")
        assert declared(settings).check().name

        service.fail(Reply(400, f"What is {secret}?"))
        with pytest.raises(PermanentError, match="refused: What is …"):
            declared(settings).check()

        service.fail(Reply(200, "<html>Welcome to our shop"))
        with pytest.raises(TransientError, match=r"Is that its URL|not a feed"):
            declared(settings).check()

        service.revoke()
        with pytest.raises(AuthError, match="Check them in Settings"):
            declared(settings).check()


def test_settings_are_accepted_as_people_type_them():
    given = {"url": " news.example.com/ ", "user": "robot", "token": "abc\n", "list_ids": "3, 1 3", "from_email": ""}
    assert platform("listmonk").account_settings(given) == {
        "url": "https://news.example.com",
        "user": "robot",
        "token": "abc",
        "list_ids": [1, 3],
    }


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, r"needs: API key \(api_key\)"),
        ({"api_key": "k", "apikey": "k"}, "no setting apikey"),
        ({"api_key": ["k"]}, "must be text"),
        ({"api_key": "k", "url": "ftp://dev.to"}, "must look like https://"),
        ({"api_key": "k", "url": "https://me:pw@dev.to"}, "no name or password"),
        ({"api_key": "k", "organization_id": "club"}, "not an id"),
        ({"api_key": "k", "ai_disclosure_level": "maybe"}, "must be one of"),
    ],
)
def test_bad_settings_are_named(given, message):
    with pytest.raises(PermanentError, match=message):
        platform("devto").account_settings(given)


def test_spellings_of_one_address_match_and_other_pages_do_not():
    same = ["https://kiln.example/é/", "http://WWW.kiln.example/%C3%A9", "https://kiln.example/é/index.html#top"]
    assert len(set(map(url_key, same))) == 1
    assert url_key("https://kiln.example/?p=1") != url_key("https://kiln.example/?p=2")
