"""Finding and merging tags that are probably one."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import TAGS
from webapp.tags.duplicates import find_duplicates

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "Rye, tea"), B: post("B", "rye"), C: post("C", "Rye, rye, jam")}


def test_duplicates_are_merged_with_the_form_that_the_page_offers(client, make_blog):
    _, repo = make_blog(POSTS)
    assert "Differs only in case" in client.read(TAGS)
    offer = re.search(r'class="row duplicates".*?</li>', client.get(TAGS).text, re.DOTALL)[0]
    fields = {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="(.*?)"', offer)}
    client.post(f"{TAGS}/rename", data=fields)
    run_jobs()
    assert repo.text(C) == post("C", "rye, jam")
    assert "Likely duplicates" not in client.read(TAGS)


@pytest.mark.parametrize(
    ("keep", "other", "reason"),
    [
        ("ansible", "Ansible", "case"),
        ("café", "cafe", "accents"),
        ("next-js", "next js", "separators"),
        ("Node.js", "nodejs", "separators"),
        ("ci/cd", "CI-CD", "separators"),
        ("backups", "backup", "plural"),
        ("library", "libraries", "plural"),
        ("kubernetes", "kuberentes", "spelling"),
        ("javascript", "javscript", "spelling"),
        ("optimisation", "optimization", "spelling"),
    ],
)
def test_a_likely_duplicate_is_offered_with_the_most_used_spelling(keep, other, reason):
    [group] = find_duplicates({other: 1, keep: 5, "tea": 9})
    assert (group.keep, group.others, group.reason) == (keep, [other], reason)


@pytest.mark.parametrize(
    "names",
    [
        "C C++ C#",
        "F F# F*",
        "net .NET",
        "http https",
        "new news",
        "python2 python3",
        "1.10 11.0 110",
        "rust rest",
        "testing texting",
        "window windows",
        "cs css",
        "搜索 搜素",
        "が か",
        "- _",
    ],
)
def test_different_tags_are_not_offered(names):
    assert find_duplicates(dict.fromkeys(names.split(), 1)) == []


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text("abAés -#", min_size=1, max_size=9), st.integers(1, 9), max_size=30))
def test_no_tag_is_in_two_groups_and_the_most_used_is_kept(counts):
    groups = find_duplicates(counts)
    names = [name for group in groups for name in (group.keep, *group.others)]
    assert len(names) == len(set(names))
    assert all(counts[group.keep] >= counts[other] for group in groups for other in group.others)
