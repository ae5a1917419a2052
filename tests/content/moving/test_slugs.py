import pytest

from tests.content.moving import blogs
from tests.content.moving.blogs import Blog, text
from webapp.content.moving.slugs import set_slug, slug_of
from webapp.errors import PermanentError


def slugged(files, path, slug):
    blog = Blog(files)
    return set_slug(blog.site, blog.files, path, blog[path].encode(), slug)


@pytest.mark.parametrize(
    ("site", "path", "before", "new_path", "after", "url"),
    [
        (blogs.HUGO, "content/posts/kiln/index.md", "", None, "slug: oven", "/posts/oven/"),
        (blogs.HUGO, "content/posts/a.md", "url: /x/kiln.html", None, "url: /x/oven.html", "/x/oven.html"),
        (blogs.ZOLA, "content/posts/2021-05-04-kiln.md", "", None, "slug: oven", "/posts/oven/"),
        (blogs.JEKYLL, "_posts/2021-05-04-kiln.md", "", "_posts/2021-05-04-oven.md", "", "/oven/"),
        (blogs.JEKYLL, "_posts/2021-05-04-a.md", "slug: kiln", None, "slug: oven", "/oven/"),
        (blogs.JEKYLL_BELOW, "_posts/2021-05-04-a.md", "permalink: /kiln", None, "permalink: /oven", "/studio/oven"),
        (blogs.HEXO, "source/_posts/kiln.md", "slug: unread", "source/_posts/oven.md", "slug: unread", "/oven/"),
        (blogs.MKDOCS, "docs/blog/posts/a.md", "", None, "slug: oven", "/blog/2021/05/04/oven/"),
        (blogs.PELICAN, "content/a.md", "", None, "slug: oven", "/oven.html"),
        (blogs.DOCUSAURUS, "blog/a.md", "slug: /x/kiln", None, "slug: /x/oven", "/blog/x/oven"),
        (blogs.DOCUSAURUS, "blog/2021-05-04-kiln.md", "", "blog/2021-05-04-oven.md", "", "/blog/2021/05/04/oven"),
        (blogs.ELEVENTY, "posts/kiln/index.md", "", "posts/oven/index.md", "", "/posts/oven/"),
    ],
)
def test_a_slug_is_set_as_the_generator_takes_it(site, path, before, new_path, after, url):
    files = site | {path: text("", *filter(None, [before]))}
    assert slug_of(Blog(files).site, path, files[path].encode()) == "kiln"
    assert slugged(files, path, "kiln") == (path, files[path].encode(), {}, url.replace("oven", "kiln"))
    found = slugged(files, path, " oven ")
    assert (found.path, found.data.decode(), found.url) == (new_path or path, text("", *filter(None, [after])), url)


def test_a_posts_own_files_move_with_it():
    files = blogs.HEXO | {"source/_posts/kiln.md": text(), "source/_posts/kiln/a/pot.png": ""}
    assert slugged(files, "source/_posts/kiln.md", "oven").moved == {
        "source/_posts/kiln.md": "source/_posts/oven.md",
        "source/_posts/kiln/a/pot.png": "source/_posts/oven/a/pot.png",
    }


@pytest.mark.parametrize(
    ("slug", "reason"),
    [
        *((slug, "one part of a URL") for slug in ("", "a/b", "..", "a?b", "_a", "a\x00", "{{a}}", "a\u202e")),
        ("é" * 101, "limit of 200 bytes"),
        ("!!!", "would not publish"),
        ("glaze", "source/_posts/glaze.md already exists"),
    ],
)
def test_a_slug_that_cannot_work_is_refused(slug, reason):
    site, path = (blogs.HUGO, "content/posts/a.md") if slug == "!!!" else (blogs.HEXO, "source/_posts/a.md")
    with pytest.raises(PermanentError, match=reason):
        slugged(site | {path: text(), "source/_posts/glaze.md": text()}, path, slug)


def test_a_post_whose_url_is_unknown_is_refused():
    with pytest.raises(PermanentError, match="URL is not known"):
        slugged({"posts/kiln.md": text()}, "posts/kiln.md", "oven")
