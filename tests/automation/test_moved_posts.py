"""A post that went out once does not go out again, whatever happens to its file."""

import json

import pytest

from tests.support.blogs import prose
from tests.support.repos import post
from tests.support.writer import TODAY, Writer

TYPO = f"_posts/{TODAY}-fireing.md"
MENDED = f"_posts/{TODAY}-firing-with-wood.md"
FIRST = post("Fireing", body=prose("firing"))
SECOND = post("Firing with wood", body=prose("firing") + " More.", extra="slug: wood\n")


@pytest.fixture
def writer(client, pots, connect):
    """Has sent the first version to Dev.to and to readers, by rules that are still on."""
    mailer = Writer(client, pots, *connect("listmonk"))
    mailer.turn_on(mails_unasked="on")
    writer = Writer(client, pots, *connect("devto"))
    writer.turn_on()
    writer.push({TYPO: FIRST})
    writer.delivered = lambda: (len(writer.service.delivered), len(mailer.service.delivered))
    assert writer.delivered() == (1, 1)
    return writer


def articles(cli):
    listed = json.loads(cli("crossposts", "pots", "--json").stdout)
    return {each["path"]: (each["outdated"], each["post_gone"]) for each in listed if each["platform"] == "devto"}


@pytest.mark.parametrize(
    "pushes",
    [
        pytest.param([{TYPO: None, MENDED: SECOND}], id="renamed and retitled"),
        pytest.param([{TYPO: None}, {MENDED: SECOND}], id="deleted, then restored", marks=pytest.mark.slow),
    ],
)
def test_its_cross_post_follows_and_is_outdated(writer, cli, pushes):
    for files in pushes:
        writer.push(files)
    assert writer.delivered() == (1, 1)
    assert articles(cli) == {MENDED: (True, False)}


@pytest.mark.slow
def test_its_cross_post_passes_to_a_copy_when_the_original_is_deleted(writer, cli):
    writer.push({MENDED: FIRST})
    writer.push({TYPO: None})
    assert writer.delivered() == (1, 1)
    assert articles(cli) == {MENDED: (False, False)}
    assert "firing-with-wood" in writer.service.delivered[0]["canonical_url"]


@pytest.mark.slow
def test_its_cross_posts_do_not_stay_with_a_path_that_a_new_post_takes(writer, cli):
    writer.push({MENDED: SECOND, TYPO: post("Glazing", body=prose("glazing"), extra="published: false\n")})
    assert writer.delivered() == (1, 1)
    assert articles(cli) == {MENDED: (True, False)}
