"""After a move, a retitle and a tag merge, real builds still serve every URL that they served, and no link is dead."""

from dataclasses import dataclass, replace
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.builds import hexo, hugo, jekyll
from tests.builds.building import Host, build
from tests.builds.sites import ORIGIN, Site, image, layout, mark_of, text
from tests.support.editor import Tab


@dataclass(frozen=True)
class Case:
    site: Site
    moved: str  # Its slug is "kiln", and it is tagged "ash".
    retitled: str  # It is tagged "soda", and links to the other.
    url_edit: tuple[str, str]  # A field of the editor, and a value that changes the URL.
    tag_page: str = "/studio/tags/ash/"

    def with_file(self, name, path, old, new):
        files = self.site.files | {path: self.site.files[path].replace(old, new)}
        return replace(self, site=replace(self.site, name=name, files=files))


LINKS = f"[a](/studio/kiln/#heat) [b]({ORIGIN}/studio/kiln) [c](../kiln/) [d](/studio/tags/ash/)"
KILN = "title: Kiln\ndate: 2021-05-04\ntags: [ash]"
GLAZE = "title: Grüße\ndate: 2021-05-05\ntags: [soda]"

HUGO = Case(
    Site(
        "hugo",
        "aliases",
        "hugo",
        {
            **hugo.LAYOUTS,
            "hugo.toml": f"""
baseURL = "{ORIGIN}/studio/"
disableAliases = false
permalinks.posts = "/:slug/"
languages = {{en = {{weight = 1}}, de = {{weight = 2}}}}
""",
            "content/posts/kiln/index.md": text(KILN, "![red](pot.png) [a](../grüße/)"),
            "content/posts/kiln/pot.png": image("red"),
            "content/posts/glaze.md": text(GLAZE, LINKS, '[e]({{< ref "kiln" >}}) ![red](/studio/kiln/pot.png)'),
            "content/posts/ofen.de.md": text(KILN.replace("Kiln", "Ofen")),
            "content/posts/glasur.de.md": text(GLAZE, '[a](/studio/de/ofen/) [b]({{< relref "ofen.md" >}})'),
        },
        {f"{ORIGIN}/studio": "public"},
        posts=4,
    ),
    "content/posts/kiln/index.md",
    "content/posts/glaze.md",
    ("title", "Salt glaze"),
)
JEKYLL = Case(
    Site(
        "jekyll",
        "redirect-from",
        "jekyll build",
        {
            "_config.yml": f"""
url: {ORIGIN}
baseurl: /studio
permalink: /:title/
include: [_redirects]
plugins: [jekyll-archives, jekyll-redirect-from]
jekyll-archives: {{enabled: [tags], layout: list, permalinks: {{tag: "/tags/:name/"}}}}
defaults:
  - {{scope: {{path: "", type: posts}}, values: {{layout: post}}}}
  - {{scope: {{path: _posts/dated}}, values: {{permalink: "/:year-:title/"}}}}
""",
            "_layouts/post.html": layout("{{ page.title }}", jekyll.URL, "{{ content }}"),
            "_layouts/list.html": layout("Tag", jekyll.URL, jekyll.LIST.replace("site.posts", "page.posts"), "list"),
            "_posts/2021-05-04-kiln.md": text(KILN, "[a](../2021-grüße/)"),
            "_posts/dated/2021-05-05-grüße.md": text(
                GLAZE, LINKS, "[e]({% post_url 2021-05-04-kiln %}) [f]({{ '/kiln/' | relative_url }})"
            ),
        },
        {f"{ORIGIN}/studio": "_site"},
        posts=2,
    ),
    "_posts/2021-05-04-kiln.md",
    "_posts/dated/2021-05-05-grüße.md",
    ("date", "2020-01-02"),  # No URL of Jekyll's has the title.
)
HEXO = Case(
    Site(
        "hexo",
        "alias",
        "hexo generate --bail",
        {
            **hexo.THEME,
            "package.json": hexo.THEME["package.json"].replace(
                '"hexo-generator-index"',
                '"hexo-generator-alias": "*", "hexo-generator-tag": "*", "hexo-generator-index"',
            ),
            "_config.yml": f"""{hexo.CONFIG}
url: {ORIGIN}/studio
permalink: :post_title/
post_asset_folder: true
marked: {{postAsset: true}}
include: [_redirects]
""",
            "source/_posts/kiln.md": text(KILN, "![red](pot.png) [a](../gruse/)"),
            "source/_posts/kiln/pot.png": image("red"),
            "source/_posts/glaze.md": text(GLAZE, LINKS, "{% post_link kiln %}"),
        },
        {f"{ORIGIN}/studio": "public"},
        posts=2,
    ),
    "source/_posts/kiln.md",
    "source/_posts/glaze.md",
    ("title", "Salt glaze"),
)
WITH_REDIRECTS = [HUGO, JEKYLL, HEXO]
WITHOUT = [
    HUGO.with_file("no-aliases", "hugo.toml", "Aliases = false", "Aliases = true"),
    JEKYLL.with_file("no-plugin", "_config.yml", ", jekyll-redirect-from", ""),
    HEXO.with_file("no-plugin", "package.json", '"hexo-generator-alias": "*", ', ""),
]


class Blog:
    """A case's repository, added to the app and built as it is at the moment."""

    def __init__(self, case, host, repo, folder):
        self.site, self.host, self.repo, self.folder = case.site, host, repo, folder

    def build(self):
        """Return the HTML at each URL, but for redirects."""
        self.folder = self.folder.with_name(self.folder.name + "+")
        build(self.site, self.folder, self.host, {path: self.repo.read(path) for path in self.repo.paths()})
        ((base, output),) = self.host.folders.items()
        pages = {f"{base}/{file.relative_to(output)}": file.read_text() for file in output.rglob("*.html")}
        return {url.removesuffix("index.html"): html for url, html in pages.items() if not refresh_in(html)}

    def visit(self, url):
        """Return the page at which a reader of a URL ends up, after at most one redirect."""
        reply = self.host.get(url)
        if target := reply.status_code == 200 and refresh_in(reply.text):
            reply = self.host.get(urljoin(url, target))
        assert reply.status_code == 200 and not refresh_in(reply.text), url
        return reply.text

    def assert_serves(self, old_pages):
        pages = self.build()
        marks = [mark_of(path) for path in self.site.files]
        for url, html in old_pages.items():
            page = self.visit(url)
            assert [mark for mark in marks if mark in page] == [mark for mark in marks if mark in html], url
        for url, html in pages.items():
            for each in LexborHTMLParser(html).css(".body a, .body img"):
                target = urljoin(url, each.attributes.get("href") or each.attributes["src"])
                reply = self.host.get(target)
                assert reply.status_code == 200 and not refresh_in(reply.text), f"{url} links to {target}"
        return pages


def refresh_in(html):
    found = LexborHTMLParser(html).css_first("meta[http-equiv=refresh]") if "refresh" in html else None
    return found and found.attributes["content"].partition("url=")[2]


def paths_of(pages):
    return {unquote(urlsplit(url).path) for url in pages}


@pytest.fixture
def blog(case, cli, make_repo, tmp_path):
    with Host() as host:
        repo = make_repo(case.site.files_at(host.port))
        cli("add", repo.origin, "--name", "pots")
        yield Blog(case, host, repo, tmp_path / "build")


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("case", WITH_REDIRECTS, ids=lambda case: str(case.site))
def test_every_old_url_redirects(case, blog, cli, client):
    first = blog.build()
    cli("move", "pots", case.moved, "--slug", "oven")
    if "content/posts/ofen.de.md" in case.site.files:
        cli("move", "pots", "content/posts/ofen.de.md", "--slug", "brand", "--file", "content/posts/brand.de.md")
    Tab(client, case.retitled).press(**dict([case.url_edit]))
    cli("rename-tag", "pots", "--from", "ash", "--to", "soda", "--redirect", "--yes")
    second = blog.assert_serves(first)
    gone = paths_of(first) - paths_of(second)
    assert {"/studio/kiln/", case.tag_page} < gone and "/studio/oven/" in paths_of(second)

    (moved,) = [path for path in blog.repo.paths() if mark_of(case.moved).encode() in blog.repo.read(path)]
    cli("move", "pots", moved, "--slug", "kiln")
    cli("rename-tag", "pots", "--from", "soda", "--to", "ash", "--redirect", "--yes")
    assert {"/studio/kiln/", case.tag_page} <= paths_of(blog.assert_serves(first | second))


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("case", WITHOUT, ids=lambda case: str(case.site))
def test_without_redirects_a_post_stays_or_the_owner_is_asked(case, blog, cli, client):
    first = blog.build()
    Tab(client, case.retitled).press(**dict([case.url_edit]))
    assert case.url_edit[1] in blog.repo.text(case.retitled)
    refused = cli("move", "pots", case.moved, "--slug", "oven", fails=True)
    assert "/studio/kiln/ will stop working" in refused.stdout + refused.stderr
    assert paths_of(blog.assert_serves(first)) == paths_of(first)

    cli("move", "pots", case.moved, "--slug", "oven", "--yes")
    cli("rename-tag", "pots", "--from", "ash", "--to", "soda", "--redirect", "--yes")
    assert "/studio/oven/" in paths_of(blog.assert_serves({}))


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("case", WITHOUT, ids=lambda case: str(case.site))
def test_a_hosts_rules_reach_the_built_site(case, blog, cli):
    blog.repo.push({".gitlab-ci.yml": "pages:\n  script: make\n"})
    cli("move", "pots", case.moved, "--slug", "oven")
    cli("rename-tag", "pots", "--from", "ash", "--to", "soda", "--redirect", "--yes")
    assert {"/studio/oven/", "/studio/tags/soda/"} <= paths_of(blog.assert_serves({}))
    (output,) = blog.host.folders.values()
    rules = (output / "_redirects").read_text().splitlines()
    assert {"/studio/kiln/ /studio/oven/ 301", "/studio/tags/ash/ /studio/tags/soda/ 301"} <= set(rules)
