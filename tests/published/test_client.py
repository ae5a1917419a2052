"""Being polite to a site, and what a site in trouble leads to."""

import gzip
import threading
from itertools import pairwise

import pytest

from tests.standins.server import Reply, let_pass_for_public
from tests.standins.site import StaticSite, links, page
from webapp import http
from webapp.published import catalogue, client, documents
from webapp.published.client import Client, Limits, SiteTrouble
from webapp.published.host import Host


def test_nothing_on_another_host_is_requested(blog, site):
    with StaticSite() as other:
        blog.write("kiln", "/kiln/")
        blog.write("glaze", "/glaze/", "/glaze/")
        site.files |= {
            "/robots.txt": f"Sitemap: {other.url}/sitemap.xml",
            "/": page("Home", links({f"{other.url}/kiln/": "On kiln"})),
            "/kiln/": Reply(301, "", {"Location": f"{other.url}/kiln/"}),
        }
        blog.list_all(f"{other.url}/kiln/")
        assert blog.visit() == {"kiln": None, "glaze": "/glaze/"}
        site.files["/"] = Reply(301, "", {"Location": other.url})
        with pytest.raises(SiteTrouble, match=f"leads to {other.url}, which is not the blog's host"):
            blog.visit()
        assert other.calls == []


def test_www_and_https_are_the_same_host():
    host = Host(["http://Töpfe.test/blog"])
    assert all(map(host.owns, ["https://www.xn--tpfe-5qa.test/a", "http://töpfe.test"]))
    assert not any(map(host.owns, ["https://a.töpfe.test/", "http://töpfe.test:81/", "http://töpfe.test@a.test/", "a"]))


def test_a_site_that_prefers_www_is_asked_there_from_then_on(blog, site, monkeypatch):
    blog.site_url, www = (site.url.replace("127.0.0.1", name) for name in ("pots.test", "www.pots.test"))
    for name in ("pots.test", "www.pots.test"):
        let_pass_for_public(monkeypatch, name)
    blog.write("kiln", "/kiln/", "/kiln/")
    site.fail(Reply(301, "", {"Location": f"{www}/robots.txt"}))
    blog.typed_site_url = ""
    assert blog.visit() == {"kiln": "/kiln/"}
    assert {f"http://{call.headers['Host']}" for call in site.calls[1:]} == {www}


def test_a_private_host_that_the_owner_did_not_type_is_not_requested(blog, site):
    blog.typed_site_url = ""
    with pytest.raises(SiteTrouble, match="type it as the site URL"):
        blog.visit()
    assert site.connections == []


def test_what_robots_txt_forbids_is_not_requested(blog, site):
    blog.write("kiln", "/private/kiln/", "/private/kiln/")
    site.files["/robots.txt"] = "User-agent: *\nDisallow: /*/kiln/"
    assert blog.visit() == {"kiln": None}
    assert "/private/kiln/" not in site.asked()
    site.files["/robots.txt"] = "User-agent: blog-manager\nDisallow: /"
    with pytest.raises(SiteTrouble, match="does not let blog-manager read"):
        blog.visit()
    assert site.asked() == ["/robots.txt"]


def test_requests_keep_the_crawl_delay_between_them(site, monkeypatch):
    waits = []
    monkeypatch.setattr(client.time, "monotonic", lambda: 1000.0)
    with Client(Host([site.url]), site.url) as asking:
        monkeypatch.setattr(asking._stopped, "wait", waits.append)
        asking.obey("User-agent: *\nCrawl-delay: 5")
        list(asking.get_each(dict.fromkeys([f"/{n}/" for n in range(6)], client.NO_VALIDATORS)))
    assert [later - earlier for earlier, later in pairwise(sorted(waits))] == [5] * 5


def test_no_more_than_a_few_requests_are_under_way(blog, site):
    blog.write_many(12, "/pot-{}/", "/pot-{}/")
    together = threading.Barrier(client.AT_ONCE, timeout=30)
    site.fail(together.wait, on="/pot-", times=12)
    assert all(blog.visit().values())
    assert len(site.connections) <= client.AT_ONCE


@pytest.mark.parametrize(
    ("path", "there", "reason", "most"),
    [
        ("/robots.txt", Reply(503), "answers 503", 1),
        ("/robots.txt", "User-agent: *\nCrawl-delay: 3600", "asks for 3600 seconds between requests", 1),
        ("/", Reply(403), "turning robots away", 2),
        ("/", Reply(302, "", {"Location": "/"}), "redirects more than 5 times", 7),
        (None, Reply(429, "", {"Retry-After": "90"}), "answers 429", 3),
        (None, Reply(500), "answers 500", 5),
        (None, Reply(403), "turning robots away", 30),
    ],
)
def test_a_site_in_trouble_is_soon_left_alone(blog, site, path, there, reason, most):
    for number in range(100):
        blog.write(f"pot-{number}", f"/pot-{number}/")
    if path:
        site.files[path] = there
    else:
        site.files["/robots.txt"], site.catch_all = "", there
    with pytest.raises(SiteTrouble, match=reason):
        blog.visit()
    assert len(site.calls) <= most


def test_a_site_that_hangs_is_given_up(blog, site, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT", 0.1)
    site.fail("timeout")
    with pytest.raises(SiteTrouble, match="did not answer in time"):
        blog.visit()


def test_a_visit_ends_when_its_time_is_up(blog, monkeypatch):
    monkeypatch.setattr(client, "MAX_SECONDS", -1)
    with pytest.raises(SiteTrouble, match="not read to the end"):
        blog.visit()


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_sitemap_that_unpacks_to_too_much_is_refused_and_pages_are_asked_instead(blog, site, monkeypatch, encoding):
    for module in (documents, catalogue):
        monkeypatch.setattr(module, "LIST_LIMITS", Limits(2**20, 30))
    blog.write("kiln", "/kiln/", "/kiln/")
    site.files["/sitemap.xml"] = Reply(200, gzip.compress(b" " * 2**21), {"Content-Encoding": encoding})
    assert blog.visit() == {"kiln": "/kiln/"}
    assert "more than the limit of 1 MB" in blog.survey.catalogue.problems[0]
