"""Which references keep a file in use."""

import pytest

from tests.support.repos import post
from webapp.blogs.file_use import users_of
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.write import Change
from webapp.jobs.outcomes import Outcomes

HERO = "content/posts/kiln/hero.webp"
USING = [
    "![](../kiln/hero.webp)",
    '{{< figure src="/posts/kiln/hero.webp" >}}',
    "https://pots.example/posts/kiln/hero.webp#top",
    'import hero from "@/posts/kiln/hero.webp";',
    "[shot]: ../kiln/hero%2Ewebp",
    "cover: kiln/hero",
]
NOT_USING = ["![](hero.webp)", "![](./hero.webp)", "![](/posts/jar/hero.webp)", "![](../kiln/my-hero.webp)", "A hero."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_found_in_any_syntax_and_told_from_its_namesakes(make_blog, encoding):
    user = "content/posts/jar/index.md"
    files = {"hugo.toml": "", HERO: b"1", "content/posts/jar/hero.webp": b"2", user: post("Jar")}
    blog, _ = make_blog(files)
    change = Change(blog, Snapshot(blog.mirror, blog.indexed_commit), Outcomes(), set())
    change.write(HERO, None)
    for body in USING + NOT_USING:
        change.write(user, post("Jar", body=body).encode(encoding))
        assert users_of([HERO], change, blog.indexed_commit) == ({HERO: user} if body in USING else {}), body


def test_so_is_a_file_that_is_no_image(make_blog):
    user, notes = "content/posts/jar.md", "static/firing notes.pdf"
    blog, _ = make_blog({"hugo.toml": "", notes: b"1", user: post("Jar", body="[Notes](/firing%20notes.pdf#page=2)")})
    change = Change(blog, Snapshot(blog.mirror, blog.indexed_commit), Outcomes(), set())
    assert users_of([notes, "static/other.pdf"], change, blog.indexed_commit) == {notes: user}
