"""Telling which post a URL means."""

from datetime import date

import pytest

from webapp.content.urls.matching import Named, Names

POSTS = [
    Named("posts/2031-05-04-kiln.md", "Firing day", date(2031, 5, 4), None),
    Named("posts/2031-05-04-kiln.fr.md", "Le four", date(2031, 5, 4), None),
    Named("posts/glaze/2031-05-04-index.md", "Grüße", None, None),
    Named("posts/2030/notes.md", "Notes", date(2030, 1, 1), None),
    Named("posts/2031/notes.md", "Notes", date(2031, 1, 1), None),
    Named("posts/x.md", "X", None, "/p/7/"),
]


@pytest.mark.parametrize(
    ("url", "index"),
    [
        ("/2031/05/04/kiln/", 0),
        ("/blog/2031-05-04-kiln.html", 0),
        ("/firing-day/index.html", 0),
        ("/fr/kiln", 1),
        ("/blog/Glaze/", 2),
        ("/gr%C3%BC%C3%9Fe/", 2),
        ("/2030/notes/", 3),
        ("/p/7", 5),
        ("/notes/", None),
        ("/tags/kiln/", None),
        ("/", None),
    ],
)
def test_a_url_means_one_post_or_none(url, index):
    assert Names(POSTS).find(url) == (None if index is None else POSTS[index].path)
