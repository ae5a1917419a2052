"""An image is called unused only if nothing can find it."""

import pytest

from tests.support.media import usages
from tests.support.repos import JEKYLL, post

HUGO = {
    "hugo.toml": 'baseURL = "https://pots.example/"\n',
    "content/posts/a.md": post("A", body="![A](/img/shown.png)"),
}
BUNDLE = {"content/posts/kiln/index.md": post("Kiln")}
OTHERS = ["static/img/shown.png", "static/spare/stray.jpg"]
B = "content/posts/b.md"


@pytest.mark.parametrize(
    "image, user, text",
    [
        ("static/img/pot.png", B, post("B", body="![](/img/pot.png?w=2#x)")),
        ("static/img/pot.png", B, post("B", extra="draft: true\ncover:\n  image: img/pot.png\n")),
        ("static/img/pot.png", B, post("B", extra="image: pot.png\n")),
        ("static/img/pot.png", B, post("B", body='{{< figure src="https://pots.example/img/pot.png" >}}')),
        ("static/img/pot.png", B, post("B", body='<img srcset="/img/x.png 1x,/img/pot.png 2x">')),
        ("static/img/Pot.PNG", B, post("B", body="![](/IMG/pot.png)")),
        ("static/my pots/a (1).png", B, post("B", body="![](/my%20pots/a%20%281%29.png)")),
        ("static/my pots/a (1).png", B, post("B", body="![](</my pots/a (1).png>)")),
        ("static/img/cafe\u0301.png", B, post("B", body="![](/img/caf%C3%A9.png)")),
        ("static/img/a&b.png", B, post("B", body='<img src="/img/a&amp;b.png">')),
        ("static/img/a_b.png", B, post("B", body=r"![](/img/a\_b.png)")),
        ("static/img/pot.png", "static/css/site.css", "a { background: url(../img/pot.png) }"),
        ("static/img/pot.png", "layouts/index.html", '<img src="{{ .Site.BaseURL }}img/pot.png">'),
        ("static/img/é.png", "data/team.json", r'{"face": "\/img\/\u00e9.png"}'),
        ("static/img/pot.png", "static/site.webmanifest", '{"src": "/img/pot.png"}'),
    ],
)
def test_a_file_that_names_an_image_uses_it(image, user, text):
    found = usages({**HUGO, user: text}, [image, *OTHERS])
    assert found[image].used_by == [user]
    assert found["static/spare/stray.jpg"].is_unused


@pytest.mark.parametrize(
    "image, files",
    [
        ("static/favicon-32x32.png", {}),
        ("static/img/logo-dark.svg", {}),
        ("static/img/shown@2x.png", {}),
        ("static/img/shown.webp", {}),
        ("static/img/thumbs/shown.png", {}),
        ("static/x/img/shown.png", {}),
        ("themes/clay/static/x.png", {}),
        ("notes/x.png", {}),
        ("content/posts/kiln/my-feature.jpg", BUNDLE),
        ("content/posts/kiln/x.jpg", {**BUNDLE, "layouts/single.html": '{{ range .Resources.ByType "image" }}'}),
        ("content/posts/kiln/x.jpg", {**BUNDLE, "hugo.toml": 'theme = "elsewhere"'}),
        ("static/trip/x.jpg", {B: post("B", body='{{< gallery dir="/trip/" >}}')}),
        ("static/img/trip/x.jpg", {B: post("B", body="{{< pics trip >}}")}),
        ("static/img/my trip/x.jpg", {B: post("B", extra="album: My trip\n")}),
        ("assets/shots/x.jpg", {"layouts/a.html": '{{ range resources.Match "shots/*" }}'}),
        ("assets/shots/x.jpg", {"layouts/a.html": '{{ range resources.Match "shots/**.{jpg,png}" }}'}),
        ("static/flags/de.png", {"layouts/a.html": '<img src="/flags/{{ .Lang }}.png">'}),
        ("static/flags/de.png", {"layouts/a.html": '{{ printf "/flags/%s.png" .Lang }}'}),
        ("static/flags/de.png", {"layouts/a.html": '{{ print "/flags/" .Lang ".png" }}'}),
        ("static/flags/de.png", {"static/a.js": "img.src = `/flags/${lang}.png`"}),
        ("static/flags/de.png", {"static/a.js": "img.src = '/flags/' + lang + '.png'"}),
        ("static/img/slide3.png", {"static/a.js": "img.src = base + 'slide' + n + '.png'"}),
        ("static/img/a.png", {"layouts/a.html": "{{ $dir }}/{{ .File.BaseFileName }}.png"}),
        ("static/img/pot-wide.png", {"layouts/a.html": '{{ replace .Params.x ".png" "-wide.png" }}'}),
        ("static/img/pot.png", {B: post("B", extra="thumbnail: pot\n")}),
        ("static/img/pot.png", {B: post("B", body="![](https://cdn.example/img/pot.png)")}),
        ("static/img/pot.png", {B: post("B", body="![](/_image?url=%2Fimg%2Fpot.png)")}),
        ("static/img/pot.png", {B: post("B", body=r'<img src="\img\pot.png">')}),
        ("static/img/pot.png", {B: post("B", body="![](https://cdn.example/w_200/pot.png.webp)")}),
        ("static/img/pot.png", {B: post("B", body="![](/img/pot.webp)")}),
        ("static/img/pot.jpg", {B: post("B", body='<img srcset="https://pots.example/made/pot-800w.jpg 800w">')}),
        ("static/img/my big pot.png", {B: post("B", extra="image: >-\n  /img/my\n  big pot.png\n")}),
        ("static/img/my pot.png", {B: post("B", extra="image: /img/my\n  pot.png\n").replace("\n", "\r\n")}),
    ],
)
def test_an_image_that_may_be_found_is_not_offered(image, files):
    found = usages({**HUGO, **files}, [image, *OTHERS])
    assert found[image].doubt
    assert found["static/spare/stray.jpg"].is_unused or "hugo.toml" in files


@pytest.mark.parametrize(
    "image, files",
    [
        ("static/img/own.png", {}),
        ("static/old/shown.png", {}),
        ("static/img/pot.png", {B: post("B", body="![](https://other.example/pot.jpg)")}),
        ("static/img/pot.png", {B: post("B", body="![](/img/old-pot.png) A pot.")}),
        ("static/img/pot.png", {B: post("B", body="```\n{{ x }} rm img/*.png\n```")}),
        ("static/img/pot.png", {"layouts/a.html": '<img src="/img/{{ .Params.image }}">'}),
        ("static/img/pot.png", {".gitattributes": "*.png binary", "hugo.toml": 'theme = "elsewhere"'}),
        ("content/posts/kiln/x.jpg", {**BUNDLE, "content/posts/c/index.md": post("C", body="![](x.jpg)")}),
    ],
)
def test_an_image_that_nothing_can_find_is_unused(image, files):
    assert usages({**HUGO, **files}, [image, "content/posts/c/x.jpg", *OTHERS])[image].is_unused


def test_jekylls_loops_over_static_files():
    def unused(condition):
        loop = f'{{% for f in site.static_files %}}{{% if {condition} %}}<img src="{{{{ f.path }}}}">'
        found = usages({**JEKYLL, "_includes/all.html": loop}, ["i/holiday-1.jpg", "i/x.jpg"])
        return [path for path, usage in found.items() if usage.is_unused]

    assert unused("f.path contains 'holiday'") == ["i/x.jpg"]
    assert unused("f.extname == '.jpg'") == []


def test_what_cannot_be_read_casts_doubt():
    images = ["static/img/x.png", "static/other/y.png", *OTHERS]
    found = usages(HUGO, images, submodules=["themes/clay"], symlinks={"static/link.png": "img/x.png"})
    assert "symlink" in found["static/img/x.png"].doubt
    assert "themes/clay" in found["static/other/y.png"].doubt
    found = usages({**HUGO, "data/big.json": "version https://git-lfs.github.com/spec/v1\n"}, images)
    assert not any(usage.is_unused for usage in found.values())
