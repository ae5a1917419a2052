"""What a site does not show to everyone reaches no platform."""

import random

import pytest

from webapp.content.portable import Origin, for_devto, for_mail, for_medium

LONG = "Secret. " * 3000
HIDDEN = [
    ("quartz", "%% Secret %%"),
    ("quartz", "x%%Secret%%y"),
    ("quartz", "%%\nSecret\n\n# Secret\n%%"),
    ("quartz", "%%\n```mermaid\n%% Secret\n```\nSecret\n%%"),
    ("quartz", "%% it`s Secret %% x %% it`s Secret %%"),
    ("quartz", "%% {{< youtube Secret >}} ![a](Secret.png) [^n] %%\n\n[^n]: Secret"),
    ("plain", "x %% Secret %%."),
    ("plain", "%%\nSecret\n\nSecret\n%%"),
    ("hugo", "x <!-- Secret\n\nSecret -->"),
    ("hugo", "<div>\n<!-- Secret\n\nSecret -->\n</div>"),
    ("hugo", "x\n[//]: # (Secret (Secret))"),
    ("hugo", "{{< comment >}}Secret{{< /comment >}}"),
    ("hugo", '{{% hugo-encryptor "Secret" %}}\n\n# Secret\n\n{{% /hugo-encryptor %}}'),
    ("hugo", "{{< secret Secret >}}{{< secret >}}Secret{{< /secret >}}Secret{{< /secret >}}"),
    ("hugo", "{{< Private >}}Secret `{{< private >}}` Secret{{< /Private >}}"),
    ("hugo", '<span hidden>Secret</span><p style="color: red; DISPLAY:none">Secret</p>'),
    ("hugo", '<div class="d-none">\n\nSecret\n\n</div>'),
    ("hugo", "<table><tr hidden><td>Secret<tr><td>x</table><pre>x<b hidden>Secret</b></pre>"),
    ("jekyll", "{% comment %}{% comment %}Secret{% endcomment %}Secret{% endcomment %}"),
    ("jekyll", "```\nx{% comment %}Secret{% endcomment %}\n```"),
    ("jekyll", "{::comment}\nSecret\n\nSecret\n{:/comment}"),
    ("jekyll", "{% if a %}{% if b %}Secret{% endif %}Secret{% endif %}"),
    ("jekyll", "{% capture a %}Secret{% endcapture %}{% # Secret %}"),
    ("hexo", "{% encrypt Secret %}\nSecret\n{% endencrypt %}"),
    ("hexo", "{#Secret#}{#- Secret -#}"),
    ("eleventy", "{% set a = 1 %}{% set b %}Secret{% endset %}"),
    ("zola", '{% encrypted(key="Secret") %}\nSecret\n{% end %}'),
    ("zola", f"{{# {LONG} #}}"),
    ("docusaurus", f"{{/* {LONG} */}}"),
    ("docusaurus", "{/* Secret } /* Secret */}<!-- Secret <!-- Secret -->"),
    ("docusaurus", '<Encrypted password="Secret">\n\nSecret\n\n</Encrypted>'),
    ("docusaurus", "<div style={{display: 'none'}}>Secret</div><span className=\"hidden\">Secret</span>"),
    ("astro", "::::private\n:::tip\nSecret\n:::\nSecret\n::::"),
]


def origin(generator):
    return Origin("https://pots.example/a/", "https://pots.example", "a.md", generator, is_vault=generator == "quartz")


def all_that_is_sent(body, generator):
    sent = [convert(body, origin(generator)) for convert in (for_devto, for_mail, for_medium)]
    return [each.body for each in sent] + [sent[1].text]


@pytest.mark.parametrize(("generator", "hidden"), HIDDEN, ids=lambda value: value[:30])
def test_a_hidden_part_is_left_out_and_the_rest_is_sent(generator, hidden):
    for sent in all_that_is_sent(f"Before\n\n{hidden}\n\nAfter", generator):
        assert "Secret" not in sent and "Before" in sent and "After" in sent


def test_no_markdown_around_a_hidden_part_lets_it_out():
    around = ["", "- a\n- b\n\n", "> a\n\n", "```\n%% a\n```\n", "`%%` ", "$$\na %% b\n$$\n\n", "## a ", "*a* $5 "]
    short = [(generator, hidden) for generator, hidden in HIDDEN if len(hidden) < 200 and "```\n" not in hidden]
    rng = random.Random(0)
    for _ in range(200):
        generator, hidden = rng.choice(short)
        body = f"{rng.choice(around)}\n{hidden}\n\n{rng.choice(around)}\n{hidden}\n\nAfter"
        sent = for_devto(body, origin(generator)).body
        assert "Secret" not in sent and "After" in sent, body


@pytest.mark.parametrize(
    ("generator", "body"),
    [
        ("quartz", "Write `%%` or `%%time`."),
        ("quartz", "```mermaid\n%% one\ngraph TD\n%% two\n```"),
        ("quartz", "{{< mermaid >}}\n%% one\n%% two\n{{< /mermaid >}}"),
        ("quartz", "It is 100%% clay."),
        ("plain", "From 50%% to 100%% dry."),
        ("plain", "Use %%time or %%capture."),
        ("plain", "Write %% for a sign.\n\nA lone %% does it."),
        ("hugo", "Write %% for a sign, and %% again."),
        ("astro", "Write %% for a sign, and %% again."),
    ],
)
def test_percent_signs_that_are_no_comment_stay(generator, body):
    assert for_mail(body, origin(generator)).text.count("%%") == body.count("%%")


def test_percent_signs_in_maths_open_no_comment():
    assert "b" in for_mail("$$\na %% x\n$$\n\nb $c %% y$", origin("quartz")).text


@pytest.mark.parametrize(
    ("generator", "body"),
    [
        ("jekyll", "{% raw %}\n```\n{% comment %}Shown{% endcomment %}\n```\n{% endraw %}"),
        ("hugo", "`{{< encrypt >}}Shown{{< /encrypt >}}`"),
        ("hugo", "`<!--`\nShown `-->`"),
        ("hugo", '<p class="hidden md:block">Shown</p>'),
        ("hugo", "{{< password-strength >}}\n\nShown"),
        ("hexo", "{% hideToggle More %}\nShown\n{% endhideToggle %}"),
        ("zola", "## A {#a}\n\nShown {# b #}"),
        ("eleventy", "{% set a = 1 %}Shown{% set b %}c{% endset %}"),
    ],
)
def test_what_only_looks_hidden_is_sent(generator, body):
    assert "Shown" in for_devto(body, origin(generator)).body


@pytest.mark.parametrize(("generator", "opener"), [("hugo", "{{< paywall Secret >}}"), ("quartz", "%%")])
def test_a_part_that_is_never_closed_hides_the_rest_and_says_so(generator, opener):
    converted = for_devto(f"Before\n\n{opener}\n\nSecret", origin(generator))
    assert "Secret" not in converted.body + converted.warnings[0] and "Before" in converted.body


@pytest.mark.parametrize("marker", ["quartz.config.ts", ".obsidian/app.json"])
def test_an_aside_in_a_vault_is_in_no_platforms_preview(marker, make_blog, cli):
    note = "---\ntitle: Kiln\ndescription: Hot %%Secret%%\n---\nIt is fired%% Secret %%now.\n"
    files = {marker: "", "hugo.toml": "", "content/posts/kiln.md": note}
    make_blog(files, site_url="https://pots.example")
    for platform in ("devto", "medium", "listmonk", "mastodon", "bluesky"):
        shown = cli("preview", "pots", "content/posts/kiln.md", "--to", platform, "--json").stdout
        assert "Kiln" in shown and "Secret" not in shown
