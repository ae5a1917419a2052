"""With no known generator, front matter that has no opening fence is known by its title."""

import pytest

from tests.content.sites import scan

PATH = "posts/kiln.md"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    ["Title: Kilns: a start\nTags: clay, fire\n\nHot.\n", "title: 'Kilns: a start'\ntags: [clay, fire]\n---\nHot.\n"],
)
def test_it_is_read_and_edited_in_its_own_form(text, newline):
    data = text.replace("\n", newline).encode()
    site, posts = scan({PATH: data})
    reading = posts[PATH]
    assert (reading.title, reading.tags) == ("Kilns: a start", ["clay", "fire"])
    assert reading.text[reading.body_start :] == f"Hot.{newline}"
    assert site.retag(PATH, data, "tags", rename={"fire": "ash"}) == data.replace(b"fire", b"ash")


@pytest.mark.parametrize(
    "text", ["Note: hot\n\nTitle: Kiln\n", "Note: hot\n---\nText.\n", "Title: Kiln\nwas what the sign said.\n"]
)
def test_other_text_stays_text(text):
    assert scan({PATH: text})[1][PATH].body_start == 0
