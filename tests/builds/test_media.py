"""With all of their "unused" images deleted, real builds show every image that they showed."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.builds.building import Host, build
from tests.builds.sites import ORIGIN, Site
from tests.support.images import picture
from tests.support.media import Review, library
from tests.support.repos import post

HUGO_LAYOUT = """
<link rel="icon" href="/favicon.png"><link rel="stylesheet" href="/site.css">
{{ partial "opengraph.html" . }}{{ .Content }}{{ partial "badge.html" . }}
<img src="{{ .Site.Params.mark | relURL }}">
{{ range .Params.tags }}<img src="{{ printf "/topics/%s.png" . }}">{{ end }}
{{ with .Params.photo }}<img src="/img/{{ . }}" srcset="/img/{{ replace . ".png" "@2x.png" }} 2x">{{ end }}
{{ range .Site.Data.team }}<img src="{{ .face }}">{{ end }}
{{ range resources.Match "strip/*" }}<img src="{{ .RelPermalink }}">{{ end }}
"""
HUGO = {
    "hugo.toml": f'baseURL = "{ORIGIN}/"\ntheme = "clay"\ndisableKinds = ["taxonomy", "term"]\n'
    'params.mark = "img/m.png"',
    "layouts/_default/single.html": HUGO_LAYOUT,
    "layouts/shortcodes/pics.html": (
        '{{ range readDir (print "static/img/" (.Get 0)) }}<img src="/img/{{ $.Get 0 }}/{{ .Name }}">{{ end }}'
    ),
    "themes/clay/layouts/partials/badge.html": '<img src="/img/themed.png">',
    "data/team.yaml": "- face: /img/ann.png",
    "static/site.css": "a { background: url(img/weave.png) }",
    "content/posts/a.md": post("A", "ash", "![](/img/my%20pot.png) {{< pics trip >}}", "photo: wheel.png\n"),
    "content/posts/b/index.md": post("B", body="![](in.png)"),
}
HUGO_SHOWN = [
    *(f"static/img/{name}.png" for name in ("m", "themed", "ann", "weave", "my pot", "trip/1", "wheel", "wheel@2x")),
    *("static/favicon.png", "static/topics/ash.png", "assets/strip/s.png"),
    *("content/posts/b/in.png", "content/posts/b/a-feature.png"),
]
JEKYLL_LAYOUT = """
{{ content }}<img src="{{ site.mark | relative_url }}"><img src="/cards/{{ page.slug }}.png">
{% for tag in page.tags %}<img src="{{ tag | prepend: '/topics/' | append: '.png' }}">{% endfor %}
{% if page.photo %}<img src="/img/{{ page.photo }}.png">{% endif %}
{% for each in site.data.team %}<img src="{{ each.face }}">{% endfor %}
"""
JEKYLL = {
    "_config.yml": f"url: {ORIGIN}\nmark: /pics/m.png",
    "_layouts/post.html": JEKYLL_LAYOUT,
    "_includes/pics.html": (
        "{% for f in site.static_files %}{% if f.path contains include.of %}"
        '<img src="{{ f.path }}">{% endif %}{% endfor %}'
    ),
    "_data/team.csv": "name,face\nAnn,/pics/ann.png\n",
    "site.scss": '---\n---\n$dir: "/weaves"; a { background: url(#{$dir}/weave.png) }',
    "_posts/2020-01-01-a.md": post(
        "A",
        "ash",
        '![]({% link pics/linked.png %}) ![][r] {% include pics.html of="trip" %}\n\n[r]: /pics/caf%C3%A9.png',
        "layout: post\nphoto: wheel\n",
    ),
}
JEKYLL_SHOWN = [
    *(f"pics/{name}.png" for name in ("m", "ann", "linked", "café", "trip/1")),
    *("cards/a.png", "topics/ash.png", "img/wheel.png", "weaves/weave.png"),
]
CASES = {
    "hugo": (HUGO, HUGO_SHOWN, ["static/old/in.png", "static/old/stray.png"], "public"),
    "jekyll": (JEKYLL, JEKYLL_SHOWN, ["old/m.png", "pics/stray.png"], "_site"),
}


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("generator", CASES)
def test_no_image_is_missing_once_the_unused_are_deleted(generator, make_blog, client, cli, tmp_path):
    texts, shown, unused, output = CASES[generator]
    files = texts | {path: picture("PNG", (8 + number, 8)) for number, path in enumerate(shown + unused)}
    site = Site(generator, "media", {"hugo": "hugo", "jekyll": "jekyll build"}[generator], files, {ORIGIN: output}, 1)

    def images_shown(folder, files):
        build(site, folder, host, files)
        pages = [file.read_text() for file in (folder / output).rglob("*") if file.suffix in (".html", ".css")]
        urls = {unquote(url) for page in pages for url in re.findall(r"([^\s\"'(]+\.png)", page)}
        built = [f"/{file.relative_to(folder / output)}" for file in (folder / output).rglob("*.png")]
        paths = {url.partition(str(host.port))[2] or url for url in urls}
        assert not [path for path in paths if not any(file.endswith(path) for file in built)]
        return paths

    with Host() as host:
        files = site.files_at(host.port)
        before = images_shown(tmp_path / "before", files)
        assert len(before) == len(shown)
        _, repo = make_blog(files)
        library(client)
        assert [each["path"] for each in json.loads(cli("media", "pots", "--unused", "--json").stdout)] == unused
        Review(client, "delete", all="show=unused").commit()
        assert repo.changed() == unused
        assert images_shown(tmp_path / "after", {path: repo.read(path) for path in repo.paths()}) == before
