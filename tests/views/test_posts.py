"""The posts page, its search, and the post page."""

import json
import random
import re

import pytest
from sqlalchemy import event

from tests.support import real_blogs
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.models import db

POSTS = {
    **JEKYLL,
    "_posts/2020-01-01-a.md": post("Wood firing", "kilns", "Stoke every ten minutes, with a café break in Łódź."),
    "_posts/2020-01-02-b.md": post("Glazes", "chemistry", "Ash from a <b>wood</b> stove melts. 釉薬のテストをします。"),
    "_posts/2020-01-03-c.md": post("搜索引擎", "C++", "如何建立倒排索引。", "published: false\n"),
    "_posts/2999-01-01-d.md": post("After all that", ""),
}


def titles(client, **query):
    rows = re.findall(
        r'class="title" href="[^"]*/post\?[^>]*>(.*?)</a>', client.get("/blogs/pots/posts", query_string=query).text
    )
    return [re.sub("</?mark>", "", row) for row in rows]


def test_posts_are_filtered_and_sorted(client, make_blog):
    make_blog(POSTS)
    assert titles(client) == ["After all that", "搜索引擎", "Glazes", "Wood firing"]
    assert titles(client, sort="oldest")[0] == "Wood firing"
    assert titles(client, sort="title")[:2] == ["After all that", "Glazes"]
    assert titles(client, tag="C++") == titles(client, show="drafts") == ["搜索引擎"]
    assert titles(client, show="future") == titles(client, show="untagged") == ["After all that"]
    assert titles(client, show="published") == ["Glazes", "Wood firing"]
    assert "Nothing matches" in client.read("/blogs/pots/posts", tag="c++")


def test_the_filter_offers_every_tag_and_keeps_one_that_is_gone(client, make_blog):
    make_blog({**JEKYLL, "_posts/2020-01-01-a.md": post("A", ", ".join(f"t{number}" for number in range(2000)))})
    assert client.read("/blogs/pots/posts/tags").endswith("Type to find 1,900 more")
    assert client.read("/blogs/pots/posts/tags", q="T199").startswith("t199 1 t1990 1")
    assert client.read("/blogs/pots/posts/categories", q="t") == "Nothing matches"
    page = client.get("/blogs/pots/posts?tag=t1999").text
    assert page.count("<option") < 200
    assert '<option value="t1999" selected>' in page
    assert '<option value="&lt;gone" selected>' in client.get("/blogs/pots/posts?tag=<gone").text
    assert '<option value="t1"' not in client.get("/blogs/pots/posts?q=a", headers={"HX-Request": "true"}).text


def test_search_finds_words_in_titles_first_then_in_tags_and_bodies(client, make_blog):
    make_blog(POSTS)
    for query, found in {
        "wood": ["Wood firing", "Glazes"],
        "WOOD sto": ["Glazes", "Wood firing"],
        "chemis": ["Glazes"],
        "cafe lodz": ["Wood firing"],
        "łÓdź": ["Wood firing"],
        '"ten minutes"': ["Wood firing"],
        '"minutes ten"': [],
        "索引": ["搜索引擎"],
        "倒排": ["搜索引擎"],
        "排倒": [],
        "テスト": ["Glazes"],
        "wood OR nothing": [],
    }.items():
        assert titles(client, q=query) == found, query


def test_search_marks_the_words_in_a_snippet(client, make_blog):
    make_blog(POSTS)
    assert "with a <mark>café</mark> break" in client.get("/blogs/pots/posts?q=cafe").text
    assert "如何建立<mark>倒排</mark>索引" in client.get("/blogs/pots/posts?q=倒排").text


@pytest.mark.slow
def test_any_typed_text_is_a_valid_search(client, make_blog):
    make_blog(POSTS)
    pieces = [*"\"'*:^()-+&|!<>{}\\%_,. İß²", "AND", "NEAR", "wood", "heading:", "索", "\u0301", "😀", "x" * 3000]
    rng = random.Random(1)
    for _ in range(150):
        assert client.read("/blogs/pots/posts", q="".join(rng.choices(pieces, k=rng.randint(1, 6))))


@pytest.mark.slow
def test_search_follows_edits_and_deletions(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.push({"_posts/2020-01-01-a.md": post("Gas firing"), "_posts/2020-01-02-b.md": None})
    client.submit("/blogs/pots/scan")
    run_jobs()
    assert (titles(client, q="wood"), titles(client, q="gas")) == ([], ["Gas firing"])


def test_a_post_is_rendered_and_sanitised(client, make_blog):
    body = '## Cones\n\n<script>alert(1)</script><img src=x onerror="alert(2)">\n\n'
    body += '[go](javascript:alert(3)) <p hx-post="/x">hi</p>'
    make_blog({**JEKYLL, "_posts/2020-01-01-a.md": post("A", body=body)})
    page = client.get("/blogs/pots/post?path=_posts/2020-01-01-a.md").text
    assert re.search("<h2[^>]*>Cones</h2>", page)
    assert "alert(" not in page
    assert 'hx-post="/x"' not in page


@pytest.mark.slow
def test_no_page_asks_more_of_the_database_for_more_posts(client, make_blog):
    for name, size in (("few", 10), ("many", 500)):
        make_blog(
            {**JEKYLL, **{f"_posts/2020-01-01-{n}.md": post(f"Pot {n}", f"t{n}, all") for n in range(size)}}, name
        )
    asked = []
    event.listen(db.engine, "before_cursor_execute", lambda *call: asked.append(call[2]))

    def queries(address):
        client.read(address)
        asked.clear()
        client.read(address)
        return len(asked)

    for page in ("posts", "posts?q=pot", "posts?tag=all", "tags", "settings", "post?path=_posts/2020-01-01-1.md"):
        assert queries(f"/blogs/few/{page}") == queries(f"/blogs/many/{page}"), page


MISSING = {
    "hugo": ["--site-url", "https://fluxcd.io"],
    "nextjs": ["--site-url", "https://tailwind-nextjs-starter-blog.vercel.app", "--permalink", "/blog/:path"],
}


@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_a_real_blog_gives_the_expected_posts_tags_and_addresses(cli, make_repo, name):
    answers = real_blogs.answers(name)
    cli("add", make_repo(real_blogs.files(name), name).origin, *MISSING.get(name, []))
    posts = {each["path"]: each for each in json.loads(cli("posts", name, "--json").stdout)}
    assert posts.keys() == answers.keys()
    assert {path: {field: posts[path][field] for field in answer} for path, answer in answers.items()} == answers


@pytest.mark.slow
def test_renaming_a_tag_of_a_real_blog_changes_nothing_else_and_is_undone_exactly(cli, make_repo):
    before = real_blogs.files("jekyll-large")
    repo = make_repo(before)
    cli("add", repo.origin)
    cli("rename-tag", "pots", "--from", "code", "--to", "zzyzx")
    assert (len(repo.subjects()), len(repo.changed())) == (2, 296)
    assert all(repo.read(path).replace(b"zzyzx", b"code") == before[path] for path in repo.changed())
    cli("undo", "pots")
    assert git(repo.origin, "diff", "main~2", "main") == b""
