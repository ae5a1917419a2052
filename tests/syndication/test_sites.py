"""The address of each site's form. None is ever opened."""

from urllib.parse import parse_qs

import pytest

from webapp.syndication.sites import SITES

URL = "https://pots.example/kiln/?a=1&b=%C3%A9"
ESCAPED = "https%3A%2F%2Fpots.example%2Fkiln%2F%3Fa%3D1%26b%3D%25C3%25A9"
TITLE = "C%23%20%26%20clay"


def title_for(name, title, url=URL):
    site = SITES[name]
    return parse_qs(site.form_for(title, url).partition("?")[2])[site.title_field][0]


def test_each_form_is_filled_in():
    assert [site.form_for("C# &\nclay", URL) for site in SITES.values()] == [
        f"https://www.linkedin.com/sharing/share-offsite/?url={ESCAPED}",
        f"https://x.com/intent/tweet?url={ESCAPED}&text={TITLE}",
        f"https://www.threads.net/intent/post?url={ESCAPED}&text={TITLE}",
        f"https://www.reddit.com/submit?url={ESCAPED}&title={TITLE}",
        f"https://news.ycombinator.com/submitlink?u={ESCAPED}&t={TITLE}",
        f"https://lobste.rs/stories/new?url={ESCAPED}&title={TITLE}",
    ]


@pytest.mark.parametrize(
    ("name", "room"), [("x", 256), ("threads", 499 - len(URL)), ("reddit", 300), ("hackernews", 80), ("lobsters", 150)]
)
def test_a_title_is_cut_only_past_the_limit(name, room):
    assert title_for(name, "a" * room) == "a" * room
    cut = title_for(name, "a" * (room + 1))
    assert cut.endswith("a…")
    assert room - 3 <= len(cut) <= room


def test_x_counts_wide_letters_double_and_a_domain_as_a_link():
    assert title_for("x", "窯" * 200) == "窯" * 127 + "…"
    assert title_for("x", "ASP.NET " + "a" * 240).endswith("…")


def test_a_title_mentions_no_one():
    assert "@media" not in title_for("x", "Using @media")
    assert title_for("reddit", "Using @media") == "Using @media"


def test_a_url_that_is_too_long_gets_no_form():
    assert SITES["lobsters"].form_for("Kiln", "https://pots.example/" + "a" * 230) is None
