"""Each body is read as its generator reads it, in cross-posts, previews and checks alike."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.checks.references import references
from webapp.content.portable import Origin, for_devto, for_mail
from webapp.content.portable.obsidian import Vault
from webapp.content.render import render
from webapp.errors import PermanentError

SITE = "https://pots.example/blog"
URL = f"{SITE}/posts/kiln/"
ORIGINAL = f"*[See this part in the original post]({URL})*"
JEKYLL = Origin(URL, SITE, "_posts/kiln.md", "jekyll", is_kramdown=True)
HUGO = Origin(URL, SITE, "content/kiln.md", "hugo")
HEXO = Origin(f"{SITE}/posts/kiln.html", SITE, "source/_posts/kiln.md", "hexo", images_get_base=True)
QUARTZ = Origin(
    URL,
    SITE,
    "content/kiln.md",
    "quartz",
    {"glaze.md": f"{SITE}/glaze"}.get,
    is_vault=True,
    attachment={"a pot.png": "files/a-pot.png"}.get,
)
QUARTO = Origin(URL, SITE, "posts/kiln/index.qmd", "quarto")
MARKDOC = Origin(URL, SITE, "posts/kiln.mdoc", "nextjs")
VITEPRESS = Origin(URL, SITE, "posts/kiln.md", "vitepress")
NUXT = Origin(URL, SITE, "content/kiln.md", "nuxt")
SVELTE = Origin(URL, SITE, "src/posts/kiln.svx", "sveltekit")
MDX = Origin(URL, SITE, "posts/kiln.mdx", "astro")
HTML = replace(JEKYLL, path="_posts/kiln.html")
ALL = [JEKYLL, HUGO, HEXO, QUARTZ, QUARTO, MARKDOC, VITEPRESS, NUXT, SVELTE, MDX, HTML]


def devto(body, origin):
    return for_devto(body, origin).body.strip()


def shown(body, origin):
    return " ".join(re.sub("<[^>]*>", " ", render(body, origin=origin)).split())


@pytest.mark.parametrize(
    ("origin", "body", "expected"),
    [
        (replace(JEKYLL, media_folder="/assets/img/kiln"), "![a](pot.png)", f"{SITE}/assets/img/kiln/pot.png"),
        (replace(JEKYLL, media_folder="/img"), "![a](https://cdn.example/pot.png)", "https://cdn.example/pot.png"),
        (JEKYLL, "![a](/img/pot.png)", "https://pots.example/img/pot.png"),
        (HEXO, "{% asset_img pot.png %}", f"{SITE}/posts/kiln/pot.png"),
        (HEXO, "![a]({% asset_path pot.png %})", f"{SITE}/posts/kiln/pot.png"),
        (HEXO, "![a](/img/pot.png)", f"{SITE}/img/pot.png"),
        (HUGO, "![a](/img/pot.png)", "https://pots.example/img/pot.png"),
        (replace(HUGO, images_get_base=True), "![a](/img/pot.png)", f"{SITE}/img/pot.png"),
        (replace(HUGO, images_get_base=True), "![a](/blog/img/pot.png)", f"{SITE}/img/pot.png"),
        (VITEPRESS, "![a](/pot.png)", f"{SITE}/pot.png"),
        (QUARTZ, "![[a pot.png|300]]", f"{SITE}/files/a-pot.png"),
    ],
)
def test_an_image_follows_its_generators_rule_for_paths(origin, body, expected):
    assert re.findall(r'src="([^"]+)"', for_mail(body, origin).body) == [expected]


@pytest.mark.parametrize(
    ("origin", "body", "code"),
    [
        (JEKYLL, "```\n{% raw %}\n{{ a }}\n{% endraw %}\n```", "{{ a }}"),
        (JEKYLL, "```\nx {% raw %}{% if a %}{% endraw %}\ny\n```", "x {% if a %}\ny"),
        (JEKYLL, "```\n{% raw %}{{ a }}\nb{% endraw %}\n```", "{{ a }}\nb"),
        (JEKYLL, "{% highlight c %}\n{% raw %}\n{{ a }}\n{% endraw %}\n{% endhighlight %}", "{{ a }}"),
        (JEKYLL, '`{{ "{{" }} a }}`', "{{ a }}"),
        (JEKYLL, '{% raw %}`{{ "{{" }}`{% endraw %}', '{{ "{{" }}'),
        (HUGO, "```\n{{</* note */>}} {{%/* /note */%}}\n```", "{{< note >}} {{% /note %}}"),
        (replace(HUGO, generator="zola"), "`{{/* pot() */}}`", "{{ pot() }}"),
        (HEXO, "```\n{% raw %}a{% endraw %}\n```", "{% raw %}a{% endraw %}"),
        (replace(JEKYLL, runs_templates=False), "`{% raw %}a{% endraw %}`", "{% raw %}a{% endraw %}"),
    ],
)
def test_code_is_as_the_blog_shows_it(origin, body, code):
    converted = for_mail(body, origin)
    escaped = code.replace("<", "&lt;").replace(">", "&gt;")
    assert re.findall(r"<code[^>]*>(.*?)</code>", converted.body, re.S) == [escaped]
    assert converted.warnings == []
    assert " ".join(escaped.split()) in shown(body, origin).replace("&quot;", '"')


def test_kramdown_needs_no_header_row():
    rows = "| cone 6 | 1222 |\n| cone 10 | 1285 |"
    assert devto(f"Heat:\n\n{rows}", JEKYLL) == f"Heat:\n\n|  |  |\n|---|---|\n{rows}"
    for html in (for_mail(rows, JEKYLL).body, render(rows, origin=JEKYLL)):
        assert (html.count("<td"), "<th" in html) == (4, False)
    assert "<table" not in for_mail(rows, HUGO).body + for_mail(f"```\n\n{rows}\n\n```", JEKYLL).body


def test_a_post_that_turns_templates_off_keeps_its_braces():
    body = "Write {{ name }}, {% if a %}b{% endif %} or {% comment %}c{% endcomment %}."
    converted = for_mail(body, replace(JEKYLL, runs_templates=False))
    assert (converted.text.strip(), converted.warnings) == (body, [])


@pytest.mark.parametrize(
    ("origin", "body", "expected"),
    [
        (QUARTZ, "[[glaze|my glaze]], [[glaze#Wood Ash]]", f"[my glaze]({SITE}/glaze), [glaze]({SITE}/glaze#wood-ash)"),
        (QUARTZ, "| a |\n|---|\n| [[glaze\\|b]] |", f"| a |\n|---|\n| [b]({SITE}/glaze) |"),
        (QUARTZ, "[[diary|notes]] `[[glaze]]`%% [[glaze]] %%", "notes `[[glaze]]`"),
        (QUARTZ, "![[glaze]]", f"[glaze]({SITE}/glaze)"),
        (QUARTO, '::: {.callout-tip title="Heat"}\nSlowly.\n:::', "> **Heat**\n>\n> Slowly."),
        (QUARTO, ":::: {.columns}\n::: column\n[Clay]{.smallcaps}\n:::\n::::\n\nAfter", "Clay\n\nAfter"),
        (QUARTO, '::: {.content-visible when-format="pdf"}\nPrint\n:::\n\nWeb', "Web"),
        (QUARTO, '::: {.content-hidden when-format="pdf"}\nWeb\n:::', "Web"),
        (QUARTO, "::: {.content-hidden}\nSecret\n:::\n\nWeb", "Web"),
        (QUARTO, "![a](pot.png){width=50%}", f"![a]({URL}pot.png)"),
        (QUARTO, "```{python}\n#| eval: false\nfire()\n```", "```python\n#| eval: false\nfire()\n```"),
        (MARKDOC, '{% callout type="note" %}\nSlowly.\n{% /callout %}', "> **Note**\n>\n> Slowly."),
        (MARKDOC, "{% if $paid %}\nSecret\n{% /if %}", ORIGINAL),
        (MARKDOC, '## Heat {% .big %}\n\n{% image src="pot.png" alt="a" /%}', f"## Heat\n\n![a]({URL}pot.png)"),
        (VITEPRESS, "[[toc]]\n\n::: warning Hot\nSlowly.\n:::", "> **Hot**\n>\n> Slowly."),
        (VITEPRESS, "<script setup>\nconst a = `\n\n`\n</script>\n\n{{ a }} <Kiln />", f"{ORIGINAL} {ORIGINAL}"),
        (VITEPRESS, "<<< @/kiln.js\n\n<!--@include: ./a.md-->", f"{ORIGINAL}\n\n{ORIGINAL}"),
        (VITEPRESS, "```js{1}\nfire() // [!code ++]\n```", "```js\nfire()\n```"),
        (NUXT, '::alert{type="warning"}\nSlowly.\n::\n\nAfter', "> **Warning**\n>\n> Slowly.\n\nAfter"),
        (NUXT, "::callout\n---\ntitle: Heat\n---\n#default\nA :badge[new] pot.\n::", "> **Heat**\n>\n> A new pot."),
        (NUXT, "::members-only\nSecret\n::\n\nAt 10:30, std::io.", f"{ORIGINAL}\n\nAt 10:30, std::io."),
        (
            SVELTE,
            '<script>\nimport p from "/pot.png"\n</script>\n\n<img src={p} alt="a">',
            "![a](https://pots.example/pot.png)",
        ),
        (SVELTE, "{#if paid}\nSecret\n{/if}\n\n{count} pots", f"{ORIGINAL}\n\n{ORIGINAL} pots"),
        (HTML, '<div>\n\n    <p>a *b* <a href="{{ site.baseurl }}/c">c</a></p></div>', f"a \\*b\\* [c]({SITE}/c)"),
    ],
)
def test_a_dialects_additions_are_converted(origin, body, expected):
    assert devto(body, origin) == expected


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("kiln.qmd", "```{python}\nplot()\n```", "runs Python code"),
        ("kiln.Rmd", "It took `r hours` hours.", "runs R code"),
        ("kiln.adoc", "== Heat", "written in AsciiDoc"),
        ("kiln.org", "* Heat", "written in Org"),
    ],
)
def test_a_body_that_cannot_be_converted_is_refused_and_still_shown(path, body, reason):
    origin = replace(HUGO, path=path)
    with pytest.raises(PermanentError, match=reason):
        for_devto(body, origin)
    assert body.strip("`").split()[-1] in shown(body, origin)


def test_a_chunk_that_is_only_quoted_or_drawn_is_no_reason_to_refuse():
    assert "plot()" in devto("````md\n```{r}\nplot()\n```\n````\n\n```{mermaid}\na --> b\n```", QUARTO)


@pytest.mark.parametrize(
    ("origin", "body", "image"),
    [
        (MDX, '<Image src="/gone.png" />', "/gone.png"),
        (MDX, "import p from './gone.png'\n\n<Image\n  src={p}\n/>", "./gone.png"),
        (MDX, "<div>![a](/gone.png)</div>", "/gone.png"),
        (MDX, '<div className="a">\n    ![a](/gone.png)\n</div>', "/gone.png"),
        (MDX, "<div>\n  <div>\n    ![a](/gone.png)\n  </div>\n</div>", "/gone.png"),
        (MDX, "<Tab>\n  ```\n  ![a](/code.png)\n  ```\n</Tab>\n\n<Image src='/gone.png' />", "/gone.png"),
        (QUARTZ, "![[gone.png]] %% ![[aside.png]] %% `![[code.png]]`", "gone.png"),
        (HEXO, "{% asset_img gone.png %}", "gone.png"),
        (QUARTO, "::: {.callout-note}\n![a](gone.png){width=5}\n:::", "gone.png"),
        (HTML, '<div>\n\n    <img src="gone.png"></div>', "gone.png"),
    ],
)
def test_previews_and_checks_see_the_same_images(origin, body, image):
    assert re.findall(r'<img[^>]* src="([^"]+)"', render(body, origin=origin)) == [image]
    assert [(each.kind, each.target) for each in references(body, origin)] == [("image", image)]


def test_a_preview_shows_no_colons_scripts_or_comments():
    assert shown("::: {.callout-note}\nSlowly.\n:::\n\n[Clay]{.big}", QUARTO) == "Note Slowly. Clay"
    assert shown("<script>\nlet a\n</script>\n\nClay", SVELTE) == "Clay"
    assert shown("[[glaze|Clay]] %% mud %%", QUARTZ) == "Clay"


def test_a_vault_finds_the_file_beside_a_note_before_its_namesakes():
    vault = Vault(["a/pot.png", "b/c/Pot.png"])
    found = [vault.find(*asked) for asked in [("b/c/n.md", "pot.png"), ("n.md", "pot.png"), ("n.md", "d/pot.png")]]
    assert found == ["b/c/Pot.png", "a/pot.png", None]


PIECES = (
    "[[|]]|![[|a.png|#|%%|:::|::|::a|:a|{|}|{.a}|[|]|{% raw %}|{% endraw %}|{{</*|*/>}}|`|```|<script>|<A|>|{#if a}"
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split("|"), "|", "\n", "\n\n", " ", "\\"])).map("".join), st.sampled_from(ALL))
def test_any_body_is_read_or_refused_and_no_stand_in_shows(body, origin):
    references(body, origin)
    assert "<script" not in render(body, origin=origin)
    with suppress(PermanentError):
        assert not re.search(r"x[0-9a-f]{12}", devto(body, origin))
