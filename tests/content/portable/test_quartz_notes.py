"""Cross-posts of Quartz's notes. The paths of files are those that Quartz 5's own path functions gave."""

import pytest

from tests.content.sites import post
from webapp.blogs.origins import origin_of
from webapp.content.comments import without_comments
from webapp.content.portable import Origin, for_devto
from webapp.content.site_settings import SiteSettings
from webapp.models import Post

SITE = "https://pots.dev/garden"
CONFIG = """
configuration: {baseUrl: pots.dev/garden, ignorePatterns: [private]}
plugins: [{source: "@quartz-community/explicit-publish", enabled: true}]
"""
PUBLIC = ["posts/main", "posts/Glaze", "posts/Bundle/index", "posts/Kiln/Kiln", "posts/Cafe\u0301", "posts/deep/twin"]
PUBLIC += ["a/twin", "notes/Wood Firing", "notes/shadow"]
ATTACHMENTS = ["files/Red Pot.PNG", "files/a:b.png", "files/data.csv", "files/Paper One.pdf", "files/deep/both.png"]
ATTACHMENTS += ["private/both.png", "private/hush.png", "private/hush.pdf", ".trash/old.png", "files/icon.png"]
FILES = {
    "quartz.config.yaml": CONFIG,
    "docs/icon.png": "",
    **{f"content/{name}.md": post("publish: true") for name in PUBLIC},
    **{f"content/{name}": "" for name in ATTACHMENTS},
    "content/private/diary.md": post("publish: true") + "Secret",
    "content/posts/shadow.md": post("publish: true", "draft: true") + "Secret",
    "content/posts/unmarked.md": post() + "Secret",
}
LINKS = {
    "[[Wood-Firing|x]]": "notes/wood-firing",
    "[[Bundle|x]]": "posts/bundle/",
    "[[Kiln|x]]": "posts/kiln/",
    "[[Café|x]]": "posts/caf%C3%A9",
    "[[twin|x]]": "posts/deep/twin",
    "[[a/twin|x]]": "a/twin",
    "[[data.csv|x]]": "files/data.csv",
    "[x](Glaze)": "posts/glaze",
    "[x](notes/Wood%20Firing)": "notes/wood-firing",
    "[x](/notes/Wood%20Firing)": "notes/wood-firing",
    "[x](../notes/Wood%20Firing.md#Wood%20Ash)": "notes/wood-firing#wood-ash",
    "[x](Paper%20One.pdf)": "files/paper-one.pdf",
    "![x](Glaze.md)": "posts/glaze",
}
IMAGES = {
    "![[Red Pot.PNG|x]]": "files/red-pot.PNG",
    "![x|300](../files/Red%20Pot.PNG)": "files/red-pot.PNG",
    "![[a:b.png|x]]": "files/ab.png",
    "![[both.png|x]]": "files/deep/both.png",
    "![[icon.png|x]]": "files/icon.png",
}


@pytest.fixture
def origin(make_blog):
    blog, _ = make_blog(FILES)
    note = Post.at(blog, "content/posts/main.md")
    return origin_of(note, note.url, blog.site.read(note.path, note.source.content))


def sent(body, origin=None):
    origin = origin or Origin(f"{SITE}/a", SITE, "content/a.md", "quartz", is_vault=True)
    return for_devto(body, origin).body.strip()


def test_links_and_images_lead_where_quartz_publishes_what_they_name(origin):
    assert {body: sent(body, origin) for body in LINKS} == {body: f"[x]({SITE}/{to})" for body, to in LINKS.items()}
    assert {body: sent(body, origin) for body in IMAGES} == {body: f"![x]({SITE}/{to})" for body, to in IMAGES.items()}


def test_what_the_site_leaves_out_is_neither_linked_nor_embedded(origin):
    forms = ("[[{}|x]]", "![[{}|x]]", "[x]({}.md)", "![x]({}.md)")
    for body in ["[[hush.pdf|x]]", *(form.format(name) for form in forms for name in ("diary", "shadow", "unmarked"))]:
        converted = for_devto(body, origin)
        assert converted.body.strip() == "x", body
        assert "Nothing public was found" in converted.warnings[0]
    assert not origin.image("hush.png").has_rule and not origin.image("old.png").has_rule


def test_a_link_that_names_no_file_is_not_guessed(origin):
    assert sent("[x](tags/clay)", origin) == f"[x]({origin.url})"


@pytest.mark.parametrize(
    "body",
    [
        "100%% dry\n\nb %%Secret%%",
        "100%% dry\n\n%%\nSecret\n%%",
        "a %% Secret\nSecret %% b %% Secret\nSecret %%",
        "- %% Secret\n- b %%Secret%%",
        "\\%% a %%Secret%%",
        "a \\\\%%Secret%%",
        "%%\n```\nSecret\n%%\n\n```\nc\n```\n\nd %%Secret%%",
        "%%\n```python\n%%time\n```\nSecret\n%%",
        "[[glaze|a %%Secret%%]] ![[pot.png|a %%Secret%%]]",
        "::: tip a %%Secret%%\nb\n:::",
    ],
)
def test_a_comment_is_left_out_however_the_marks_before_it_pair(body):
    text = sent(f"{body}\n\nAfter")
    assert "Secret" not in text and "After" in text


def test_a_comment_that_is_never_closed_stays_hidden_in_a_list_and_gives_no_title():
    assert sent("- a\n- %%\n  Secret") == "- a"
    assert without_comments("a\n\n%%\n# Secret", SiteSettings("quartz", is_vault=True)) == "a"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("> [!tip] Fire *slowly* now\n> b", "> <strong>Fire *slowly* now</strong>\n>\n> b"),
        ("> [!my-kind]\n> b", "> **My kind**\n>\n> b"),
        ("> [!note|wide]- Heat\n> b", "> **Heat**\n>\n> b"),
        ("a ^block-1\n\n- b ^id\n- 2^3", "a\n\n- b\n- 2^3"),
        ("> q\n\n^id\n\nb", "> q\n\nb"),
        ("[[https://clay.example/a|x]]", "[x](https://clay.example/a)"),
    ],
)
def test_obsidians_markup_is_not_sent_as_text(body, expected):
    assert sent(body) == expected
