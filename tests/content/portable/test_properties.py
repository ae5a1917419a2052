"""Promises that hold for any post: tried on generated ones, and on the real blogs."""

import re
from html import unescape

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from lxml import html as lxml_html
from markdown_it import MarkdownIt

from tests.standins.buttondown import run_markdown, run_template
from tests.support import real_blogs
from webapp.content.portable import (
    Origin,
    devto,
    escapes,
    for_devto,
    for_hashnode,
    for_mail,
    for_medium,
    hashnode,
    mail,
    medium,
    plain,
    reading,
)
from webapp.content.portable.tree import Node
from webapp.platforms.buttondown_emails import Email, as_article, text_fields
from webapp.platforms.values import Article

PIECES = [
    *["\n", "\n\n", " ", "    ", "clay", "窑", "- ", "1. ", "> ", "# ", "*", "**", "_", "~~", "`", "```", "~~~"],
    *["|", "\\", "%%", "{#", "#}", "{{< /a >}}"],
    *["[", "]", "(", ")", "![a](b.png)", "[a](/b)", "[^1]", "[^1]: ", "<", ">", "&", "&#123;", "$", "$$", "@a", "---"],
    *["{", "}", "%", "{{", "}}", "{%", "%}", "{% raw %}", "{% endraw %}", "{% if a %}", "{% endif %}", "{{< a >}}"],
    *[
        "{{% note %}}",
        "{{% /note %}}",
        ":::tip\n",
        ":::\n",
        "<A b={1}>",
        "</A>",
        "<b>",
        "</b>",
        "<pre>",
        "</pre>",
        "<br>",
    ],
    *["<code>", "<table><tr><td>", "<ul><li>", "<details>", "<!--", "-->", "<a href=c>", "<script>", "|a|\n|-|\n"],
]
posts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
generators = st.sampled_from(["hugo", "jekyll", "zola", "docusaurus", "plain"])
seeded = settings(derandomize=True, deadline=None, max_examples=300)

COMMONMARK = MarkdownIt().enable(["table", "strikethrough"])
FOREM_CODE = re.compile(r"~{3}.*?~{3}|`{3}.*?`{3}|`{2}.+?`{2}|`.+?`", re.S)
FOREM_TAGS = re.compile(r"\{% raw %\}.*?\{% endraw %\}|\{% (?:embed|(?:end)?katex|(?:end)?details)[^{}]* %\}", re.S)


def origin(generator, path="posts/kiln.md"):
    return Origin("https://pots.example/kiln/", "https://pots.example", path, generator)


def liquid_left_in(body):
    return re.findall(r"\{[{%].{0,30}", unescape(FOREM_TAGS.sub(" ", FOREM_CODE.sub(" ", body))))


def relative_urls_in(html):
    return re.findall(r'<(?:a href|img src)="(?![a-zA-Z][\w+.-]*:)[^"]*', html)


def parsed(html):
    return lxml_html.fromstring(f"<div>{html}</div>")


def code_in(html):
    return [each.text_content().strip("\n") for each in parsed(html).iter("pre")]


def as_buttondown_mails(html):
    return run_markdown(run_template(text_fields(Article("Kiln", html, ""))["body"]))


@seeded
@given(posts, generators)
def test_any_post_converts_with_no_live_liquid_script_or_relative_url(body, generator):
    assert not liquid_left_in(for_devto(body, origin(generator)).body)
    for html in (for_mail(body, origin(generator)).body, for_medium(body, origin(generator)).body):
        assert "<script" not in html and not relative_urls_in(html)


@pytest.mark.slow
@seeded
@given(posts.filter(str.strip), generators)
def test_any_code_arrives_unchanged(code, generator):
    assume(escapes.remove(code, origin(generator)) == code)  # The blog itself shows those without their escapes.
    fence = "`" * 80
    body = f"Before {{{{< a >}}}}\n\n{fence}\n{code}\n{fence}\n\nAfter"
    for convert in (for_mail, for_medium):
        assert code in unescape(convert(body, origin(generator)).body)
    assert code_in(COMMONMARK.render(for_hashnode(body, origin(generator)).body)) == [code.strip("\n")]
    sent = for_devto(body, origin(generator)).body
    assert f"```\n{code}\n```" in sent or code in unescape(sent.replace("<span></span>", ""))


@settings(seeded, max_examples=100)
@given(posts, generators)
def test_buttondown_shows_any_post_as_it_was_given_and_hands_it_back(body, generator):
    html = for_mail(body, origin(generator)).body
    assert parsed(as_buttondown_mails(html)).text_content().strip() == parsed(html).text_content().strip()
    stored = Email("1", "draft", absolute_url="", **text_fields(Article("Kiln", html, "")))
    assert as_article(stored).body == html


@settings(seeded, max_examples=100)
@given(posts)
def test_no_text_becomes_markup_on_hashnode(body):
    document = reading.read(body, origin("plain"))
    tree = Node("", document.blocks)
    assume(not tree.holds("math", "formula", "details", "noteref", "table"))  # These gain signs of their own.
    shown = parsed(COMMONMARK.render(hashnode.write(document))).text_content().replace("\u200b", "")
    assert "".join(shown.split()) == "".join(tree.words().split())


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_every_real_post_converts_with_its_code_intact(name):
    files, parser = real_blogs.files(name), MarkdownIt().disable("inline")
    for path in real_blogs.answers(name):
        body = re.sub(r"(?s)\A\s*(---|\+\+\+).*?\n\1", "", files[path].decode("utf-8-sig"), count=1)
        own = origin(name.split("-")[0], path)
        document = reading.read(body, own)
        markdown, pages = devto.write(document), [mail.write(document), medium.write(document)]
        assert plain.write(document) and not liquid_left_in(markdown), path
        assert not any(map(relative_urls_in, pages)), path
        prose = re.sub(r"(?s)<(pre|code)\b.*?</\1>", "", pages[0])
        assert document.warnings or not re.search(r"\{\{|\{%", prose), path
        shown = [markdown + unescape(markdown.replace("<span></span>", "")), *map(unescape, pages)]
        assert code_in(as_buttondown_mails(pages[0])) == code_in(pages[0]), path
        on_hashnode = parser.parse(hashnode.write(document))
        blocks = [token.content if token.type == "fence" else unescape(token.content) for token in on_hashnode]
        fences = (token.content for token in parser.parse(body) if token.type == "fence")
        for code in (escapes.remove(fence, own).strip() for fence in fences):  # As the blog shows it.
            assert code in shown[1] and code in shown[2], path
            assert any(code in block for block in blocks), path
            assert all(line in shown[0] for line in code.split("\n")), path
