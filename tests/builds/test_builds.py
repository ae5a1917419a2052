"""Real generators build invented sites. What the app says and sends must agree with their output."""

import json
import socket
from importlib import import_module
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from markdown_it import MarkdownIt
from PIL import ImageColor, ImageStat
from selectolax.lexbor import LexborHTMLParser

from tests.builds.building import Host, publish
from tests.builds.sites import HOST, OTHER_HOST, mark_of
from tests.standins.devto import DevTo
from tests.standins.server import let_pass_for_public
from tests.support.images import opened
from webapp.platforms import platform

GENERATORS = ["docusaurus", "astro", "eleventy", "gatsby", "hexo", "hugo", "jekyll", "mkdocs", "nuxt", "pelican"]
GENERATORS += ["quarto", "sveltekit", "vitepress"]
SITES = [site for name in GENERATORS for site in import_module(f"tests.builds.{name}").SITES]


@pytest.fixture
def host(monkeypatch):
    """Both names lead to loopback and pass for public, so that a site's URL can come from its config."""
    names, look_up = dict.fromkeys((HOST, OTHER_HOST), "127.0.0.1"), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda name, *a, **k: look_up(names.get(name, name), *a, **k))
    for name in names:
        let_pass_for_public(monkeypatch, name)
    with Host() as host:
        yield host


@pytest.fixture
def devto(cli, monkeypatch):
    monkeypatch.setattr(platform("devto"), "limits", ())
    with DevTo() as service:
        yield service


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("site", SITES, ids=str)
def test_posts_urls_and_cross_posts_agree_with_the_build(site, host, devto, cli, make_repo, tmp_path, subtests):
    published = publish(site, tmp_path / "build", host)
    urls = {path: unquote(each.url) for path, each in published.items()}
    posts = {path: urls[path] for path, each in published.items() if each.is_post}
    pages = {path: url for path, url in urls.items() if path not in posts}
    assert len(posts) == site.posts, posts
    repo = make_repo(site.files_at(host.port))

    def listed(name, *options):
        return json.loads(cli("posts", name, "--json", *options).stdout)

    cli("add", repo.origin, "--name", "pots")
    with subtests.test("the repository alone"):
        assert urls_of(listed("pots"), posts, site.unruled) == posts
    with subtests.test("pages"):
        marked = [each for each in listed("pots", "--pages") if mark_of(each["path"]) in repo.text(each["path"])]
        assert urls_of(marked, pages, site.unruled) == pages

    cli("verify", "pots")
    with subtests.test("the repository and the site"):
        assert urls_of(listed("pots")) == posts
        assert {each["path"] for each in listed("pots") if each["live"]} == set(posts)

    cli("connect", "devto", "--stdin", stdin=json.dumps(devto.settings))
    for path in posts:
        with subtests.test("cross-post", path=path):
            cli("publish", "pots", path, "--to", "devto", "--yes")
            (article,) = [each for each in devto.delivered if mark_of(path) in each["body_markdown"]]
            assert unquote(article["canonical_url"]) == posts[path]
            assert_shows(host, article["main_image"], site.covers.get(path))
            assert_leads_where_the_page_does(host, article["body_markdown"], published[path], site)

    with subtests.test("the site alone"):
        site_url = next(iter(host.folders))
        cli("remove", "pots")
        added = cli("add", repo.origin, "--name", "plain", "--generator", "plain", "--site-url", site_url)
        for folder in site.hidden_in_plain:
            assert "left out" in added.stdout + added.stderr
            cli("files", "plain", folder, "--as", "posts")
        cli("verify", "plain")
        on_host = {path: url for path, url in urls.items() if url.startswith(site_url)}
        live = urls_of(each for each in listed("plain") if each["live"])
        assert {path: url for path, url in live.items() if path not in pages} == {
            path: url for path, url in on_host.items() if path in posts
        }
        assert live.items() <= on_host.items()


def urls_of(listed, truth=None, unruled=()):
    """The URL of each file but the drafts. An unknown one passes for the true one only where no rule gives it."""
    stated = {each["path"]: each["url"] and unquote(each["url"]) for each in listed if not each["draft"]}
    return stated | {path: truth[path] for path, url in stated.items() if url is None and path in unruled}


def assert_shows(host, url, colour):
    assert bool(url) == bool(colour), url
    if url:
        reply = host.get(url)
        assert reply.status_code == 200, url
        mean = ImageStat.Stat(opened(reply.content).convert("RGB")).mean
        assert mean == pytest.approx(ImageColor.getrgb(colour), abs=16), f"{url} is not {colour}"


def assert_leads_where_the_page_does(host, markdown, published, site):
    """The cross-post has each image and link of the post's page, and each of its own answers."""
    sent, built = LexborHTMLParser(MarkdownIt().render(markdown)), published.page.css_first(site.body)
    images = [each.attributes for each in sent.css("img")]
    assert [each["alt"] for each in images] == [each.attributes["alt"] for each in built.css("img")], markdown
    for each in images:
        assert_shows(host, each["src"], each["alt"])

    links = {each.text(): each.attributes["href"] for each in sent.css("a")}
    for url in links.values():
        assert host.get(url).status_code == 200, url
    for link in built.css("p a"):
        assert link.text() in links, markdown
        target = "" if link.text() in site.unknown_links else link.attributes["href"]
        ours, theirs = links[link.text()], urljoin(published.url, target)
        is_the_same = host.get(ours).content == host.get(theirs).content
        assert is_the_same, f"{ours} is not {theirs}"
        assert unquote(urlsplit(ours).fragment) == unquote(urlsplit(theirs).fragment)
