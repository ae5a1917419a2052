"""A new post follows the blog's recent ones."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.content.sites import Memory, post, scan
from tests.support import real_blogs
from webapp.content.site import detect
from webapp.editing.post_file import PostFile
from webapp.editing.starter import new_path, new_text, translation_text

NOW = datetime(2032, 3, 9, 14, 5, 6, tzinfo=UTC)


@pytest.mark.parametrize(
    ("config", "recent", "path"),
    [
        ("_config.yml", "_posts/2031/2031-05-04-kiln.markdown", "_posts/2032/2032-03-09-cafes-day.markdown"),
        ("hugo.toml", "content/posts/kiln/index.md", "content/posts/cafes-day/index.md"),
        ("hugo.toml", "content/posts/2031/05/v1.2.md", "content/posts/2032/03/cafes-day.md"),
        ("eleventy.config.js", "blog/kiln/kiln.md", "blog/cafes-day/cafes-day.md"),
        ("docusaurus.config.js", "blog/2031-05-04-kiln/index.mdx", "blog/2032-03-09-cafes-day/index.mdx"),
    ],
)
def test_the_path_follows_recent_posts(config, recent, path):
    site = detect(Memory({config: "", recent: post("title: Kiln")}))
    assert new_path(site, [recent], "Café's day!", NOW) == path


def test_the_front_matter_keeps_what_is_usual_and_nothing_that_belongs_to_another_post():
    texts = [
        post(
            "layout: post", f"title: '{n}'", f"date: 2031-05-0{n} 10:00:00 +0200", "toc: true", f"image: {n}.png", tags
        )
        for n, tags in enumerate(["tags: [a] # mine", "tags: [a]", "pinned: true"], 1)
    ]
    site = detect(Memory({"_config.yml": "", "_posts/2031-05-01-a.md": texts[0]}))
    assert new_text(site, texts, "New", NOW) == (
        "---\nlayout: post\ntitle: 'New'\ndate: 2032-03-09 16:05:06 +0200\ntoc: true\ntags: [a] # mine\n"
        "published: false\n---\n"
    )


@pytest.mark.parametrize("config", ["_config.yml", "hugo.toml", "zola.toml", "pelicanconf.py"])
def test_a_blogs_first_post_is_a_draft_that_its_generator_finds(config):
    files = {config: "", **({"_posts/.keep": ""} if config == "_config.yml" else {})}
    site = detect(Memory(files))
    path = new_path(site, [], "First", NOW)
    reading = scan(files | {path: new_text(site, [], "First", NOW)})[1][path]
    assert (reading.title, reading.draft, reading.problem) == ("First", True, None)


@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_a_new_post_in_a_real_blog_is_a_draft_dated_today(name):
    files = real_blogs.files(name)
    site, recent = detect(Memory(files)), sorted(real_blogs.answers(name), reverse=True)[:10]
    path = new_path(site, recent, "Kiln: day one", NOW)
    file = PostFile(site, path, new_text(site, [files[each].decode() for each in recent], "Kiln: day one", NOW))
    reading = site.read(path, file.edited(replace(file.fields, tags=[])).encode())
    assert site.is_post(path)
    assert (reading.title, reading.draft, reading.tags, reading.problem) == ("Kiln: day one", True, [], None)
    assert reading.date.date() == NOW.date()


def test_a_translation_starts_as_a_draft_without_the_originals_url():
    text = post("title: Kiln", "url: /kiln/")
    site = detect(Memory({"hugo.toml": "", "content/posts/kiln.md": text}))
    assert translation_text(site, text, "fr") == post("title: Kiln", "draft: true")
