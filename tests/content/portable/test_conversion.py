from html import unescape

import pytest

from webapp.content.portable import Origin, for_devto, for_mail, for_medium
from webapp.errors import PermanentError

SITE = "https://pots.example"
URL = f"{SITE}/posts/kiln/"
POSTS = {"content/posts/glaze.md": f"{SITE}/posts/glaze/", "_posts/2031-05-04-slip.md": f"{SITE}/2031/slip/"}
ORIGINAL = f"*[See this part in the original post]({URL})*"


def find_post(name):
    return next((url for path, url in POSTS.items() if f"/{path}".endswith((f"/{name}", f"/{name}.md"))), None)


def origin(generator="hugo", path="content/posts/kiln/index.md"):
    return Origin(URL, SITE, path, generator, find_post)


def devto(body, *where):
    return for_devto(body, origin(*where)).body.removesuffix("\n")


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("/img/pot.png", f"{SITE}/img/pot.png"),
        ("pot.png", f"{URL}pot.png"),
        ("../glaze.md#ash", f"{SITE}/posts/glaze/#ash"),
        ("@/posts/glaze.md", f"{SITE}/posts/glaze/"),
        ("{filename}/posts/glaze.md", f"{SITE}/posts/glaze/"),
        ("{static}/img/pot.png", f"{SITE}/img/pot.png"),
        ("../../../static/pot.png", f"{SITE}/pot.png"),
        ("#firing", f"{URL}#firing"),
        ("//cdn.example/pot.png", "https://cdn.example/pot.png"),
        ("mailto:kiln@pots.example", "mailto:kiln@pots.example"),
    ],
)
def test_references_become_absolute_however_they_are_written(reference, expected):
    for body in (f"[a]({reference})", f"[a][r]\n\n[r]: {reference}", f'<a href="{reference}">a</a>'):
        assert devto(body) == f"[a]({expected})"


@pytest.mark.parametrize(
    "body",
    [
        "```md\n![p](/img/pot.png)\n{% include shelf.html %}\n{{< kiln >}}\n```",
        "Set `{{ .Values.pot }}` and `{% if %}`.",
        "- one\n- two\n    - three",
        "1. one\n\n    ```sh\n    ls\n    ```\n\n2. two",
        "| a | b |\n|---|---:|\n| 1 | 2 |",
        "one  \ntwo",
        "## Clay\n\n> It *dries* **slowly**, for $5 or $10.",
        "Clay[^1]\n\n[^1]: Mud.",
    ],
)
@pytest.mark.parametrize("generator", ["hugo", "jekyll", "zola", "docusaurus"])
def test_what_devto_reads_well_is_left_as_it_is(body, generator):
    assert for_devto(body, origin(generator)).body == body + "\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\ufeffClay dries\r\nslowly.\r\n", "Clay dries slowly."),
        ("泥土\n干燥", "泥土干燥"),
        ("---\n\nClay", "* * *\n\nClay"),
        ('~~~js title="a.js"\nfire()\n~~~', "```js\nfire()\n```"),
        ("    {% if hot %}", "```\n{% if hot %}\n```"),
        ("````\n```\n````", "{% raw %}\n\n<pre><code>&#96;&#96;&#96;</code></pre>\n\n{% endraw %}"),
        ("```\ntags: #a\n```", "{% raw %}\n\n<pre><code>tags&#58; #a</code></pre>\n\n{% endraw %}"),
        ("> Run:\n> ```\n> ls\n> ```", "> Run:\n\n```\nls\n```"),
        ("1. a\n\n   - b\n\n   c", "1. a\n    - b\n\n    c"),
        ("A lone ` tick", "A lone &#96; tick"),
        ("An open {% or {{", "An open {<span></span>% or {<span></span>{<span></span>"),
        ("{`a`", "{<span></span>`a`"),
        ("```\n[0]: a\n```", "{% raw %}\n\n<pre><code><span></span>&#91;0]: a</code></pre>\n\n{% endraw %}"),
        ("Ask @kiln", "Ask <span>@</span>kiln"),
        ("- [x] fire\n- [ ] glaze", "- ☑ fire\n- ☐ glaze"),
        ("a<!-- b --><script>c()</script><style>d{}</style>", "a"),
        ("un**fired**", "un<strong>fired</strong>"),
        ("Heat $t^2$.", "Heat {% katex inline %}t^2{% endkatex %}."),
        ("$$\na\n- b\n$$", "{% katex %}\na - b\n{% endkatex %}"),
        ("\\[draft\\]", "\\[draft\\]"),
        ("<details><summary>More</summary>\n\nClay\n\n</details>", "{% details More %}\n\nClay\n\n{% enddetails %}"),
        ('<iframe src="//www.youtube.com/embed/abc"/>\n\nOn', "{% embed https://www.youtube.com/watch?v=abc %}\n\nOn"),
        ("> [!WARNING]\n> Hot", "> **Warning**\n>\n> Hot"),
        ("[a](javascript:fire())", "a"),
    ],
)
def test_what_devto_would_misread_is_respelt(body, expected):
    assert devto(body) == expected


@pytest.mark.parametrize(
    ("generator", "body", "expected"),
    [
        ("hugo", '[g]({{< relref "glaze.md#ash" >}})', f"[g]({SITE}/posts/glaze/#ash)"),
        ("hugo", '{{< figure src="pot.png"\n  alt="Pot" caption="Wet" >}}', f"![Pot]({URL}pot.png)\n\n*Wet*"),
        ("hugo", "{{< youtube abc >}}", "{% embed https://www.youtube.com/watch?v=abc %}"),
        ("hugo", '{{% alert title="Hot" %}}\n- a\n{{% /alert %}}\nb', "> **Hot**\n>\n> - a\n\nb"),
        (
            "hugo",
            "{{< highlight go >}}\na := `{{< b >}}`\n\n*c*\n{{< /highlight >}}",
            "```go\na := `{{< b >}}`\n\n*c*\n```",
        ),
        ("hugo", "## Clay {#mud}", "## Clay"),
        ("zola", '{{ admonition(type="tip", text="Go *slow*") }}', "> **Tip**\n>\n> Go *slow*"),
        ("zola", '{% admonition(type="tip") %}\nSlow\n{% end %}\n\nOn', "> **Tip**\n>\n> Slow\n\nOn"),
        ("zola", "{% mermaid() %}\na --> b\n{% end %}", "```mermaid\na --> b\n```"),
        ("jekyll", "[s]({{ site.baseurl }}{% post_url 2031-05-04-slip %})", f"[s]({SITE}/2031/slip/)"),
        ("jekyll", "[s]({{ site.url }}{% post_url 2031-05-04-slip %})", f"[s]({SITE}/2031/slip/)"),
        ("jekyll", "![p]({{ '/a.png' | relative_url }}){: .wide}", f"![p]({SITE}/a.png)"),
        ("jekyll", '{% assign d = "/img" %}![p]({{ d }}/a.png)', f"![p]({SITE}/img/a.png)"),
        ("jekyll", "{% raw %}\n```\n{{ a }}\n```\n{% endraw %}", "```\n{{ a }}\n```"),
        ("jekyll", "a{% comment %}b{% endcomment %}", "a"),
        ("jekyll", "* TOC\n{:toc}\n\nClay", "Clay"),
        ("jekyll", '<div markdown="1">\n*a*\n</div>', "*a*"),
        ("hexo", "{% asset_img pot.png A pot %}", f"![A pot]({URL}pot.png)"),
        ("hexo", "a\nb", "a  \nb"),
        ("mkdocs", '!!! note "Hot"\n    Very', "> **Hot**\n>\n> Very"),
        ("docusaurus", ":::tip[Slow]\n\nGo\n\n:::\n\n{/* cut */}", "> **Slow**\n>\n> Go"),
        ("docusaurus", "<img\n  src={require('/a.png').default}\n  style={{b: 1}}\n/>", f"![]({SITE}/a.png)"),
        (
            "docusaurus",
            '<Tabs>\n  <TabItem label="A">\n    ```\n    b\n    ```\n  </TabItem>\n</Tabs>',
            "**A**\n\n```\nb\n```",
        ),
    ],
)
def test_common_template_tags_are_resolved_without_a_warning(generator, body, expected):
    converted = for_devto(body, origin(generator))
    assert (converted.body, converted.warnings) == (expected + "\n", [])


@pytest.mark.parametrize(
    ("generator", "body"),
    [
        ("jekyll", "{% include shelf.html %}"),
        ("jekyll", "{{ site.data.shelf }}"),
        ("jekyll", "{% if site.shelf %}\nOne reading\n{% else %}\nAnother\n{% endif %}"),
        ("hugo", "{{< shelf >}}"),
        ("zola", "{{ shelf(n=1) }}"),
        ("docusaurus", "{props.shelf}"),
        ("plain", "<pot-shelf></pot-shelf>"),
        ("plain", "![shelf](data:image/png;base64,AAAA)"),
    ],
)
def test_what_cannot_be_carried_over_becomes_a_link_and_a_warning(generator, body):
    converted = for_devto(body, origin(generator))
    assert converted.body == ORIGINAL + "\n"
    assert "shelf" in converted.warnings[0]


def test_a_link_whose_address_is_a_template_leads_to_the_original():
    converted = for_devto('[a]({{< ref "gone" >}})', origin())
    assert converted.body == f"[a]({URL})\n"
    assert "not known" in converted.warnings[0]


def test_mdx_loses_its_imports_but_not_those_in_code():
    body = 'import Pot from "./Pot.astro"\n\nHi <Pot />\n\nimport duties rose.\n\n```py\nimport os\n```'
    converted = for_devto(body, origin("astro", "src/kiln.mdx"))
    assert converted.body == f"Hi {ORIGINAL}\n\nimport duties rose.\n\n```py\nimport os\n```\n"
    assert "<Pot>" in converted.warnings[0]


def test_an_escape_inside_code_is_kept_and_pointed_out_where_the_generator_is_not_known():
    converted = for_devto("`{{</* kiln */>}}`", origin("plain"))
    assert converted.body == "`{{</* kiln */>}}`\n"
    assert "escape" in converted.warnings[0]


def test_a_table_reaches_medium_as_aligned_text():
    converted = for_medium("| clay | 窑 |\n|-|-|\n| a | b < c |", origin())
    assert unescape(converted.body) == "<pre>clay | 窑\n-----+------\na    | b < c</pre>"
    assert "tables" in converted.warnings[0]


def test_medium_gets_two_sizes_of_heading_and_flat_lists():
    body = for_medium("## [A](/a)\n\n#### B\n\n1. c\n   - d\n2. e", origin()).body
    assert body == "<h3>A</h3>\n<h4>B</h4>\n<p>1. c</p>\n<p>\u2003◦ d</p>\n<p>2. e</p>"


def test_mail_is_styled_inline_and_has_a_text_part():
    converted = for_mail(
        "## Kiln\n\nSet `{{ .Values.pot }}`, see [this](/a)[^n].\n\n![Pot](p.png)\n\n[^n]: Hot.", origin()
    )
    assert ">{{ .Values.pot }}</code>" in converted.body
    assert f'<img src="{URL}p.png" alt="Pot" style="max-width:100%;height:auto">' in converted.body
    assert converted.text == (
        f"Kiln\n====\n\nSet {{{{ .Values.pot }}}}, see this ({SITE}/a)[1].\n\n[Pot: {URL}p.png]\n\n[1] Hot.\n"
    )


@pytest.mark.parametrize("convert", [for_mail, for_medium])
def test_html_output_carries_nothing_that_runs(convert):
    body = '<p onclick="fire()" style="fire:1">a<script>fire()</script><a href="javascript:fire()">b</a><!--fire--><b'
    assert convert(body + ">c", origin()).body == "<p>ab<strong>c</strong></p>"


@pytest.mark.parametrize("body", ["a" * 2_000_001, ">" * 500 + "a", "<div>" * 500, "{{< a >}}" * 20_001], ids=len)
def test_a_post_past_the_limits_is_refused_with_the_limit_named(body):
    with pytest.raises(PermanentError, match="limit of"):
        for_devto(body, origin())


@pytest.mark.parametrize(
    ("generator", "body", "expected"),
    [
        ("jekyll", "![a](/img/Screen Shot 1.02.png)", f"![a]({SITE}/img/Screen%20Shot%201.02.png)"),
        ("jekyll", '[a]({{ site.url }}/my notes.pdf "T")', f'[a]({SITE}/my%20notes.pdf "T")'),
        ("jekyll", "![a][1]\n\n[1]: /my pot.png", f"![a]({SITE}/my%20pot.png)"),
        ("jekyll", "[a](/b 'See c.png') d.png)", f'[a]({SITE}/b "See c.png") d.png)'),
        ("astro", "![a](../../public/pot.png)", f"![a]({SITE}/pot.png)"),
        ("astro", '::youtube{id="abc"}', "{% embed https://www.youtube.com/watch?v=abc %}"),
        ("astro", "::youtube[A kiln]{#abc}", "{% embed https://www.youtube.com/watch?v=abc %}"),
        ("astro", "```css\n::before{top: 0}\n```", "```css\n::before{top: 0}\n```"),
    ],
)
def test_what_a_generator_reads_as_a_link_picture_or_embed_stays_one(generator, body, expected):
    converted = for_devto(body, origin(generator))
    assert (converted.body, converted.warnings) == (expected + "\n", [])


def test_an_unknown_directive_is_flagged():
    converted = for_devto('::github{repo="pots/kiln"}', origin("astro"))
    assert (converted.body, len(converted.warnings)) == (ORIGINAL + "\n", 1)


def test_a_caption_is_markdown():
    body = for_medium('{{< figure src="pot.png" caption="By [Me](/me/) & <b>" >}}', origin()).body
    assert 'alt="By Me &amp; &lt;b&gt;"' in body
    assert f'By <a href="{SITE}/me/">Me</a> &amp; &lt;b&gt;' in body
