"""A link goes into each kind of front matter, and out again, and no other byte changes."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.content.front_matter import Dialect, FrontMatter
from webapp.content.generators.hugo import Hugo
from webapp.errors import PermanentError
from webapp.platforms import platform
from webapp.syndication.shapes import SHAPES, urls_in

STATUS = "https://clay.example/@potter/113456789012345678"
POSTS = [
    "\ufeff---\r\ntitle:   'Kiln' # keep\r\ntags: [a,  b]\r\n---\r\nText  \r\n",
    '+++\ntitle = "Kiln"\n\n[taxonomies]\ntags = ["a"]\n\n[extra]\ntoc = true # keep\n+++\nText',
    '{\n    "title": "Kiln",\n    "tags": ["a"]\n}\nText\n',
]


def added(shape, text, key="also"):
    return SHAPES[shape].add(FrontMatter.parse(f"---\n{text}---\n"), (key,), "mastodon", STATUS).source


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.sampled_from(POSTS),
    st.sampled_from(list(SHAPES)),
    st.sampled_from([("blueskyUri",), ("extra", "comments")]),
    st.from_regex(r"[a-z_][a-z0-9_]{0,5}", fullmatch=True),
    st.booleans(),
)
def test_what_is_written_is_read_as_a_copy_and_can_be_taken_out(text, name, key, user, fold_case):
    url, shape = STATUS.replace("potter", user), SHAPES[name]
    header = shape.add(FrontMatter.parse(text, replace(Hugo.dialect, fold_case=fold_case)), key, "mastodon", url)
    assert key[-1] in header.text
    assert urls_in(header.get(key)) == [url]
    assert [trace.url for trace in platform("mastodon").signs.traces(header.data)] == [url]
    assert shape.remove(header, key, "mastodon", url).text == text


@pytest.mark.parametrize(
    ("shape", "before", "after"),
    [
        ("list", "also:\n- https://a.example/1 # mine\n", f'also:\n- https://a.example/1 # mine\n- "{STATUS}"\n'),
        ("list", "also:\n  blog: https://a.example\n", f"also:\n  blog: https://a.example\n  mastodon: {STATUS}\n"),
        ("map", "also:\n  mastodon: https://a.example/1\n", "also:\n  mastodon: https://a.example/1\n"),
        ("mastodon-url", 'also: ""\n', f'also: "{STATUS}"\n'),
        ("mastodon-url", "also: https://a.example/1\n", "also: https://a.example/1\n"),
        ("mastodon", "also:\n  id: 7\n", "also:\n  id: 7\n"),
        (
            "mastodon-user",
            "also:\n  show: true\n",
            'also:\n  show: true\n  host: clay.example\n  user: potter\n  id: "113456789012345678"\n',
        ),
    ],
)
def test_what_the_owner_wrote_stays(shape, before, after):
    assert added(shape, before) == after


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("value", ["true", "false", "[{name: a}]"])
def test_a_key_that_holds_something_else_is_left_alone(shape, value):
    with pytest.raises(PermanentError, match="holds something else"):
        added(shape, f"also: {value}\n")


def test_pelicans_list_is_one_line():
    text, key, shape = "Title: Kiln\nAlso: https://a.example/1\n\nText\n", ("also",), SHAPES["list"]
    header = shape.add(FrontMatter.parse(text, Dialect(pelican=True)), key, "mastodon", STATUS)
    assert header.text == text.replace("/1", f"/1, {STATUS}")
    assert [trace.url for trace in platform("mastodon").signs.traces(header.data)] == [STATUS]
    assert shape.remove(header, key, "mastodon", STATUS).text == text
