"""Promises that hold for any post: tried on generated ones, and on the real blogs."""

import re
from html import unescape

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support import real_blogs
from webapp.content.portable import (
    Origin,
    devto,
    escapes,
    for_devto,
    for_mail,
    for_medium,
    mail,
    medium,
    plain,
    reading,
)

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

FOREM_CODE = re.compile(r"~{3}.*?~{3}|`{3}.*?`{3}|`{2}.+?`{2}|`.+?`", re.S)
FOREM_TAGS = re.compile(r"\{% raw %\}.*?\{% endraw %\}|\{% (?:embed|(?:end)?katex|(?:end)?details)[^{}]* %\}", re.S)


def origin(generator, path="posts/kiln.md"):
    return Origin("https://pots.example/kiln/", "https://pots.example", path, generator)


def liquid_left_in(body):
    return re.findall(r"\{[{%].{0,30}", unescape(FOREM_TAGS.sub(" ", FOREM_CODE.sub(" ", body))))


def relative_urls_in(html):
    return re.findall(r'<(?:a href|img src)="(?![a-zA-Z][\w+.-]*:)[^"]*', html)


@seeded
@given(posts, generators)
def test_any_post_converts_with_no_live_liquid_script_or_relative_url(body, generator):
    assert not liquid_left_in(for_devto(body, origin(generator)).body)
    for html in (for_mail(body, origin(generator)).body, for_medium(body, origin(generator)).body):
        assert "<script" not in html and not relative_urls_in(html)


@seeded
@given(posts.filter(str.strip), generators)
def test_any_code_arrives_unchanged(code, generator):
    assume(escapes.remove(code, origin(generator)) == code)  # The blog itself shows those without their escapes.
    fence = "`" * 80
    body = f"Before {{{{< a >}}}}\n\n{fence}\n{code}\n{fence}\n\nAfter"
    for convert in (for_mail, for_medium):
        assert code in unescape(convert(body, origin(generator)).body)
    sent = for_devto(body, origin(generator)).body
    assert f"```\n{code}\n```" in sent or code in unescape(sent.replace("<span></span>", ""))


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
        fences = (token.content for token in parser.parse(body) if token.type == "fence")
        for code in (escapes.remove(fence, own).strip() for fence in fences):  # As the blog shows it.
            assert code in shown[1] and code in shown[2], path
            assert all(line in shown[0] for line in code.split("\n")), path
