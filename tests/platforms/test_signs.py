"""Copies are known by what this app, other tools and people write in front matter, and nothing else is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.content.front_matter import Dialect, FrontMatter
from webapp.platforms import all_platforms

ARTICLE = "https://dev.to/potter/kiln-3f2a"
STATUS = "https://clay.example/@potter/113456789012345678"
SKEET = "https://bsky.app/profile/potter.example/post/3kxyzabcdefgh"


def named_in(data):
    signs = {name: each.signs for name, each in all_platforms().items() if each.signs}
    return [(name, t.url or t.id) for name, each in signs.items() for t in each.traces(data) if t.is_sure]


@pytest.mark.parametrize("fold_case", [False, True])
@pytest.mark.parametrize(
    ("header", "platform", "value"),
    [
        (f"syndication:\n  - {ARTICLE}", "devto", ARTICLE),
        (f"syndication: {ARTICLE}/?utm_source=x", "devto", f"{ARTICLE}/?utm_source=x"),
        (f"Elsewhere: {{fedi: '{STATUS}'}}", "mastodon", STATUS),
        (f"crossposts:\n- name: DEV\n  url: {ARTICLE}", "devto", ARTICLE),
        (f"canonical_url: {ARTICLE}", "devto", ARTICLE),
        ("devto_url: https://forem.example/potter/kiln-3f2a", "devto", "https://forem.example/potter/kiln-3f2a"),
        ("devto_id: 215285", "devto", "215285"),
        ("dev-article-id: 42", "devto", "42"),
        ("devArticleId: 42", "devto", "42"),
        ("devto: {id: 42}", "devto", "42"),
        ("medium_id: c12cb5ded3b0", "medium", "c12cb5ded3b0"),
        ("also: https://medium.com/p/c12cb5ded3b0", "medium", "https://medium.com/p/c12cb5ded3b0"),
        ("also: https://pub.example/kiln-c12cb5ded3b0", "medium", "https://pub.example/kiln-c12cb5ded3b0"),
        ("comments: {host: clay.example, username: potter, id: 113456789012345678}", "mastodon", STATUS),
        ("extra: {comments: {host: clay.example, user: potter, id: '113456789012345678'}}", "mastodon", STATUS),
        (f"mastodon_toot_url: {STATUS}", "mastodon", STATUS),
        ("toot_id: 113456789012345678", "mastodon", "113456789012345678"),
        ("also: https://go.example/@p/statuses/01HX", "mastodon", "https://go.example/@p/statuses/01HX"),
        ("also: https://buttondown.com/p/archive/kiln/", "buttondown", "https://buttondown.com/p/archive/kiln/"),
        (f"blueskyUri: {SKEET}", "bluesky", SKEET),
        ("bsky_post: at://did:plc:abc/app.bsky.feed.post/3kxyzabcdefgh", "bluesky", "3kxyzabcdefgh"),
    ],
)
def test_a_copy_is_recognised(header, platform, value, fold_case):
    data = FrontMatter.parse(f"---\n{header}\n---\n", Dialect(fold_case=fold_case)).data
    assert named_in(data) == [(platform, value)]


@pytest.mark.parametrize(
    "header",
    [
        "id: 123",
        "devto: true\nmedium: watercolour\ncomments: true\ndevto_id:",
        "medium: https://medium.com/@potter\nmastodon: https://clay.example/@potter\ndevto: https://dev.to/potter",
        "hero: {medium: 'https://cdn.example/a/c12cb5ded3b0.jpg'}",
        f"link: {ARTICLE}\nin-reply-to: {STATUS}\nrelated: ['{SKEET}']",
        f"description: See {ARTICLE} for more",
        "commit: https://git.example/pots/commit/c12cb5ded3b0\nurl: https://pots.example/kiln-202405041200",
        "also: https://dev.to.example/potter/kiln\ntopic: https://dev.to/t/clay",
        "comments: {host: clay.example, username: potter, id: ''}",
    ],
)
def test_other_values_are_no_copies(header):
    assert named_in(FrontMatter.parse(f"---\n{header}\n---\n").data) == []


TEXTS = st.text(max_size=12) | st.sampled_from(["host", "id", "user", "devto_id", "42", "https://[", ARTICLE])
VALUES = st.recursive(st.none() | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=8)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(TEXTS, VALUES, max_size=4))
def test_a_link_is_found_among_any_other_keys(data):
    assert ("bluesky", SKEET) in named_in(data | {"syndication": [SKEET]})
