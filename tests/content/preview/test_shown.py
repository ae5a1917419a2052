"""A preview shows a post, not its source."""

import random
import re
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from webapp.content.portable import Origin
from webapp.content.portable.stash import PREFIX
from webapp.content.render import render

SITE = "https://pots.example"
HUGO = Origin(f"{SITE}/kiln/", SITE, "content/kiln.md", "hugo", {"glaze.md": f"{SITE}/glaze/"}.get)
JEKYLL = replace(HUGO, generator="jekyll", is_kramdown=True, post_url={"2020-01-02-glaze": f"{SITE}/glaze/"}.get)
MDX = replace(HUGO, generator="docusaurus")
MKDOCS = replace(HUGO, generator="mkdocs")
VAULT = replace(HUGO, generator="quartz", is_vault=True)
QUARTO = replace(HUGO, generator="quarto")


def page(body, origin=HUGO):
    return LexborHTMLParser(render(body, origin=origin, with_lines=True))


def words(body, selector="body", origin=HUGO):
    return [" ".join(node.text(separator=" ").split()) for node in page(body, origin).css(selector)]


@pytest.mark.parametrize(
    ("origin", "body"),
    [
        (HUGO, '[Glaze]({{< ref "glaze.md" >}})'),
        (JEKYLL, "[Glaze]({{ site.baseurl }}{% post_url 2020-01-02-glaze %})"),
        (VAULT, "[[glaze|Glaze]]"),
    ],
)
def test_a_link_tag_leads_to_its_post(origin, body):
    assert words(body, f"a[href='{SITE}/glaze/']", origin) == ["Glaze"]


def test_an_image_is_looked_for_without_the_values_that_only_the_site_has():
    image = page("![A {{ page.title }}]({{ site.cdn }}/a.png)", JEKYLL).css_first("img")
    assert (image.attrs["src"], image.attrs["alt"]) == ("/a.png", "A ")


def test_a_link_to_no_post_keeps_its_words():
    assert words('[Urn]({{< ref "urn.md" >}})', "a:not([href])") == ["Urn"]


@pytest.mark.parametrize(
    ("body", "card"),
    [
        ("{{< youtube abc >}}", "YouTube youtube.com/watch?v=abc"),
        ('<iframe src="https://player.vimeo.com/video/1"/>', "Vimeo vimeo.com/1"),
        ('<script src="https://gist.github.com/ash/1.js"></script>', "GitHub Gist gist.github.com/ash/1"),
        ('<video><source src="/a.mp4"></video>', "Video /a.mp4"),
    ],
)
def test_an_embed_is_a_card_that_loads_nothing(body, card):
    assert words(f"{body}\n\nAfter", ".post-embed, p:last-child") == [card, "After"]
    assert not page(body).css("[src]")


@pytest.mark.parametrize(
    ("origin", "body"),
    [
        (MDX, ":::warning[Hot]\nWear *gloves*\n:::"),
        (HUGO, '{{% alert color="warning" title="Hot" %}}\nWear *gloves*\n{{% /alert %}}'),
        (HUGO, "> [!WARNING] Hot\n> Wear *gloves*"),
        (MKDOCS, '!!! warning "Hot"\n\n    Wear *gloves*'),
        (QUARTO, '::: {.callout-warning title="Hot"}\nWear *gloves*\n:::'),
    ],
)
def test_an_admonition_is_a_box_in_its_tone(origin, body):
    assert words(f"{body}\n\nAfter", ".post-callout.post-warn, em", origin) == ["Hot Wear gloves", "gloves"]


@pytest.mark.parametrize(
    ("origin", "body", "shown"),
    [
        (MDX, "<Kiln heat={6}>\n\n    Wear *gloves*\n\n</Kiln>", "Kiln Wear gloves"),
        (HUGO, '{{< encrypt "secret" >}}\nWear *gloves*\n{{< /encrypt >}}', "encrypt Wear gloves"),
        (JEKYLL, "{% if page.hot %}\nWear *gloves*\n{% endif %}", "if Wear gloves"),
    ],
)
def test_an_unknown_tag_is_named_and_shows_its_prose(origin, body, shown):
    assert words(f"{body}\n\nAfter", ".post-part, em", origin) == [shown, "gloves"]


def test_an_unknown_tag_within_a_sentence_leaves_it_whole():
    assert words("A <Term>kiln</Term> is <Heat /> hot.", "p", MDX) == ["A Term kiln is Heat hot."]


def test_indents_in_mdx_make_lists_but_no_code():
    body = "<div>\n    - a\n      - b\n\n    ```py\n    if a:\n        {b}\n    ```\n</div>"
    assert words(body, "li li", MDX) == ["b"]
    assert [node.text() for node in page(body, MDX).css("pre")] == ["if a:\n    {b}\n"]


def test_maths_is_typeset_and_prices_and_code_are_not():
    body = "$a_1 * b_1$ costs $5 or $10, `$x$`\n\n$$\n\\frac{{a}}{b}\n$$\n\n    $y$ < 1\n\n$\\frac{a$"
    assert len(page(body, JEKYLL).css("math")) == 2
    assert words(body, ".post-formula mfrac", JEKYLL) == ["a b"]
    assert words(body, "code", JEKYLL) == ["$x$", "$y$ < 1", "\\frac{a"]
    assert " style=" not in render("$$\\begin{aligned}a&=\\color{red}b\\end{aligned}$$")


def test_code_is_coloured_and_keeps_its_text():
    code = '\nif a < 1:  # "{{< b >}}"\n\tpass\n'
    shown = page(f'```python title="a.py"\n{code}```')
    assert shown.css_first("pre[title='a.py'] code").text() == code
    assert [node.text() for node in shown.css(".code-keyword")] == ["if", "pass"]


@pytest.mark.parametrize("body", ['{{< figure src="a', "{% if", "<Kiln a={", "$$\na", ":::note"])
@pytest.mark.parametrize("origin", [HUGO, JEKYLL, MDX])
def test_a_half_typed_tag_hides_nothing(origin, body):
    assert re.fullmatch("Before .*After", words(f"Before\n\n{body}\n\nAfter", origin=origin)[0])


BLOCKS = ["@", "## @", "- @\n- b", "```\n@\n\n```", "| @ |\n|-|\n| b |", "<div>\n@\n</div>", "> @", "$$\n\\text{@}\n$$"]
BLOCKS += [":::note[@]\na\n\nb\n:::", "<!-- a\n\nb -->", "a $b$\nc"]
OWN_BLOCKS = {
    HUGO: ['{{< figure\n src="a.png"\n caption="@" >}}', "{{< highlight go >}}\n@\n\n{{< /highlight >}}"],
    JEKYLL: ["{% comment %}\na\n\n{% endcomment %}", "| @ | b |\n| c | d |", "{% raw %}\n\n<!-- a -->\n{% endraw %}"],
    MDX: ["import a from 'a'\nimport b from 'b'", "{/* a\n\nb */}", "<Kiln\n  a={1}\n>\n  @\n</Kiln>"],
}


@pytest.mark.parametrize("origin", OWN_BLOCKS)
def test_each_block_has_the_line_that_it_starts_on(origin):
    rng = random.Random(0)
    for _ in range(40):
        body, expected = "", []
        for block in rng.choices(BLOCKS + OWN_BLOCKS[origin] * 2, k=6):
            line = str(body.count("\n") + 1)
            expected += [line] if "@" in block else []
            body += block.replace("@", f"line{line}") + "\n\n***\n\n"
        blocks = [node for node in page(body.replace("\n", "\r\n"), origin).css("body > *") if "line" in node.text()]
        assert [node.attrs.get("data-line") for node in blocks] == expected, body


def test_no_mix_of_marks_shows_a_stand_in():
    pieces = (
        '{{< a >}}|{{< /a >}}|{% a %}|<A>|</A>|$a$|$$|`|```|    |<div>|<pre>|[a](|)|![|]|> |- |:::|{#a}|<!--|<a b="'
    )
    rng = random.Random(0)
    for _ in range(400):
        body = "".join(rng.choices([*pieces.split("|"), "\n", "\n", "\n\n", " "], k=12))
        assert PREFIX not in render(body, origin=rng.choice([HUGO, JEKYLL, MDX]), with_lines=True), body
