"""What a site sends is data, whatever it holds."""

import random

import httpx
import msgspec
import pytest

from webapp.models.site_visit import Entry
from webapp.published import documents
from webapp.published.client import Answer
from webapp.published.host import Host
from webapp.published.page import Page

HOST = Host(["https://pots.test"])
SITEMAP = b"""<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="i">
<url><loc> http://www.pots.test/a%20b/index.html?utm=1#top </loc><i:image><i:loc>https://pots.test/a.png</i:loc></i:image>
</url><url><loc>/relative/</loc></url><url><loc>https://pans.test/b/</loc></url></urlset>"""
ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Clay &amp; fire</title><link href="/a/"/>
<published>2031-05-04T10:00:00Z</published></entry><entry><title>B</title><link href="/b/"/></entry></feed>"""
HTML = b"""<html><base href="/blog/"><link rel="alternate" type="application/atom+xml" href="atom.xml">
<meta http-equiv=refresh content="600"><a href="a/#x"><h2>A</h2><p>Summary</p></a><a href="a.png">Image</a>
<a href="http://[">Bad</a><a href="mailto:a@pots.test">Mail</a><time datetime="2031-05-04">May</time></html>"""


def answer(content):
    reply = httpx.Response(200, content=content, request=httpx.Request("GET", "https://pots.test/file"))
    return Answer("/file", reply, Page.of(reply))


def read_feed(given, host, limit=10):
    return documents.read_feed(given, host, limit)


def test_a_sitemap_gives_its_own_hosts_pages():
    assert documents.read_sitemap(answer(SITEMAP), HOST).entries == [Entry("/a%20b/"), Entry("/relative/")]


def test_a_feed_gives_titles_and_dates_up_to_a_limit():
    assert read_feed(answer(ATOM), HOST, limit=1).entries == [Entry("/a/", "Clay & fire", "2031-05-04")]


def test_a_page_gives_its_feeds_and_its_links_to_pages():
    found = documents.read_page(answer(HTML), HOST)
    assert (found.feeds, found.links) == (["/blog/atom.xml"], [Entry("/blog/a/", "A")])


def test_a_page_is_read_in_the_encoding_that_it_names():
    assert answer("<meta charset=windows-1252><title>Töpfe</title>".encode("cp1252")).page.titles == ["Töpfe"]


def test_no_local_file_is_read_for_an_entity_or_for_a_feed_that_names_one(tmp_path):
    (tmp_path / "place").write_text("/secret/")
    (tmp_path / "feed").write_bytes(ATOM)
    sitemap = f'<!DOCTYPE u [<!ENTITY e SYSTEM "file://{tmp_path}/place">]><urlset><url><loc>&e;</loc></url></urlset>'
    assert documents.read_sitemap(answer(sitemap.encode()), HOST).entries == []
    assert not read_feed(answer(bytes(tmp_path / "feed")), HOST).exists


@pytest.mark.parametrize("read", [documents.read_sitemap, read_feed, documents.read_page, documents.read_robots])
def test_damaged_files_give_what_can_be_stored_and_only_paths_on_the_host(read):
    chance = random.Random(1)
    junk = [b"\0", b"\xff", b"<", b"&#0;", b"&#xd800;", b"&#99999999999;", b"//", b"[", b"%", b"\n", b'"', b"\\"]
    for _ in range(60):
        content = bytearray(chance.choice([SITEMAP, ATOM, HTML]))
        for _ in range(chance.randrange(6)):
            start = chance.randrange(len(content))
            content[start : start + chance.choice([0, 0, 1, 30])] = chance.choice(junk)
        document = read(answer(bytes(content)), HOST)
        assert b"\\u0000" not in msgspec.json.encode(document)
        paths = [entry.url_path for entry in document.entries + document.links] + document.feeds + document.sitemaps
        assert all(httpx.URL(HOST.origin + path).host == "pots.test" for path in paths)
