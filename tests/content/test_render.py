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
        '<a id="pot" class="pot" style="pot: 1" hx-post="/pot" data-hx-get="/pot" onclick="pot()" name="pot">x</a>',
        "[x](javascript:pot())",
        '<form action="/pot"><input name="pot"><button formaction="/pot">x</button></form>',
        '<iframe src="/pot"></iframe><base href="/pot"><meta http-equiv="refresh" content="0;/pot">',
    ],
)
def test_a_post_cannot_act_on_the_page(markup):
    assert "pot" not in render(markup)


def test_the_caller_decides_where_links_and_images_point():
    html = render('[a](b) ![c](d.png) <img src="e.png">', lambda url, is_image: f"/{is_image}/{url}")
    assert 'href="/False/b"' in html and 'src="/True/d.png"' in html and 'src="/True/e.png"' in html


def test_a_post_nested_past_the_limit_is_shown_as_source():
    assert "<pre>&lt;div&gt;" in render("<div>" * 500)
