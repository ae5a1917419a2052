import re
from urllib.parse import unquote

import pytest

from webapp.content.render import render


def test_tables_tasks_and_code_are_shown():
    html = render("| a |\n|--:|\n| ~~b~~ |\n\n- [x] fire\n- [ ] glaze\n\n```\n<b>\n```")
    assert '<td align="right"><del>b</del></td>' in html
    assert "☑ fire" in html and "☐ glaze" in html
    assert "<pre><code>&lt;b&gt;\n</code></pre>" in html


def test_footnotes_link_both_ways_without_naming_parts_of_the_page():
    html = render("Clay[^a]\n\n[^a]: Mud.", lambda url, is_image: "https://elsewhere.example/")
    for name in ("post-body-fn-a", "post-body-fnref-a"):
        assert f'href="#{name}"' in html and f'id="{name}"' in html


@pytest.mark.parametrize(
    "markup",
    [
        "<script>pot()</script>",
        "<style>pot {}</style>",
        '<a class="pot" style="pot: 1" hx-post="/pot" data-hx-get="/pot" onclick="pot()">x</a>',
        "[x](javascript:pot())",
        '<form action="/pot"><input name="pot"><button formaction="/pot">x</button></form>',
        '<iframe srcdoc="pot"></iframe><base href="/pot"><meta http-equiv="refresh" content="0;/pot">',
    ],
)
def test_a_post_cannot_act_on_the_page(markup):
    assert "pot" not in render(markup)


def test_the_caller_decides_where_links_and_images_point():
    html = render('[a](b) ![c](d.png) <img src="e.png">', lambda url, is_image: f"/{is_image}/{url}")
    assert 'href="/False/b"' in html and 'src="/True/d.png"' in html and 'src="/True/e.png"' in html


def test_a_post_nested_past_the_limit_is_shown_as_source():
    assert "<pre>&lt;div&gt;" in render("<div>" * 500)


def in_page_links(html):
    """The text of the element that each link within the page leads to."""
    places = dict(re.findall(r'<\w+ (?:id|name)="([^"]*)"[^<>]*>([^<]*)', html))
    return [places[unquote(target)].strip() for target in re.findall(r'href="#([^"]*)"', html)]


@pytest.mark.parametrize(
    ("place", "fragment", "text"),
    [
        ("## Firing the Kiln!", "firing-the-kiln", "Firing the Kiln!"),
        ("## Salt & Ash", "Salt-Ash", "Salt &amp; Ash"),
        ("## Cerámica", "ceramica", "Cerámica"),
        ("## 陶器", "陶器", "陶器"),
        ("## Clay {#mud}", "mud", "Clay"),
        ("## Clay!\n\n## Clay?", "clay-1", "Clay?"),
        ('<h2 id="own">Clay</h2>', "own", "Clay"),
        ('<a name="own">Clay</a>', "own", "Clay"),
    ],
)
def test_a_link_within_the_post_leads_to_its_heading(place, fragment, text):
    assert in_page_links(render(f"[a](#{fragment})\n\n{place}", lambda url, is_image: "/elsewhere")) == [text]


def test_no_id_in_a_post_can_be_one_of_the_pages():
    html = render('# Main\n\n# Editor {#editor}\n\n<p id="flash"><a name="search">a</a></p>')
    names = re.findall(r'(?:id|name)="([^"]*)"', html)
    assert names == ["post-body-main", "post-body-editor", "post-body-flash", "post-body-search"]
