"""The quick searches that pages use for links and aliases."""

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs.mentions import may_alias, mentions
from webapp.models import Post, search

FILES = {
    "hugo.toml": "",
    "content/posts/plain.md": post("A", body="[x](/2020/First-Firing/#heat)", extra="aliases: [/old/g/]\n"),
    "content/posts/spaced.md": post("B", body="[x](my%20firing.md)", extra="aliases: [/glaze/, /%E7%AA%91.html]\n"),
    "content/posts/chinese.md": post("C", body="[x](/2020/窑火/)"),
    "content/posts/broken.md": "---\ntitle: [\n---\n[x](/2020/first-firing/)",
}


def test_the_search_index_finds_what_reading_every_post_does_and_aliases_go_by_whole_names(make_blog):
    blog, _ = make_blog(FILES)
    run_jobs()

    def found(needle, **how):
        return {each.path for each in mentions(blog, [needle], **how)}

    for needle in ("first-firing", "firing", "窑火", "-"):
        assert found(needle, quickly=True) == found(needle) != set()
    assert "content/posts/spaced.md" in found("g") - found("g", quickly=True)

    behind = Post.named(blog, "chinese")
    search.forget([behind.id])
    blog.search_is_behind = True
    assert found("窑火", quickly=True) == {behind.path}

    assert may_alias(blog, ["g"]) == {"content/posts/plain.md"}
    assert may_alias(blog, ["窑"]) == {"content/posts/spaced.md"}
    assert may_alias(blog, []) == set()
