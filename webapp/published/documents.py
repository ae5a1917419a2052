"""Reading what a sitemap, a feed or an index page points to."""

import io
import re
from collections.abc import Iterable
from itertools import islice

from webapp import http
from webapp.models.site_visit import Document, Entry
from webapp.published.client import LIST_LIMITS, Answer
from webapp.published.host import Host, path_of, target_of
from webapp.published.page import resolve

MAX_ENTRIES = 200_000
MAX_TITLE = 300
MAX_PATH = 1500  # Longer ones would not fit in an index of PostgreSQL's.
NOTHING = Document(exists=False)
GZIP = b"\x1f\x8b"
_FEED_ITEM_END = re.compile(rb"</(?:item|entry)>")
_ASSET = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|svg|ico|css|m?js|json|xml|rss|atom|txt|pdf|zip|gz|tgz|mp[34]|webm|woff2?)$", re.I
)


def read_robots(answer: Answer, host: Host) -> Document:
    return Document(rules=answer.reply.content[: 500 * 1024].decode("utf-8-sig", "replace").replace("\0", ""))


def read_sitemap(answer: Answer, host: Host) -> Document:
    """Read a sitemap or an index of sitemaps, as XML, gzipped or not, or as lines of text."""
    from lxml import etree

    content, base = answer.reply.content, str(answer.reply.url)
    if content.startswith(GZIP):
        content = http.inflate(content, host.name, LIST_LIMITS.max_bytes)
    if content.startswith(b"http"):
        return _listing(host, base, ((line, "", "") for line in content.decode(errors="replace").splitlines()))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError:
        root = None
    kind = "" if root is None else str(root.tag).rpartition("}")[2]
    if root is None or kind not in ("urlset", "sitemapindex"):
        return NOTHING
    places = [place.text for place in islice(root.iterfind("*/{*}loc"), MAX_ENTRIES) if place.text]
    if kind == "sitemapindex":
        return Document(sitemaps=own_files(host, base, places))
    return _listing(host, base, ((place, "", "") for place in places))


def read_feed(answer: Answer, host: Host, limit: int) -> Document:
    """Read the first entries of an RSS or Atom feed."""
    import feedparser

    content = answer.reply.content
    if last := next(islice(_FEED_ITEM_END.finditer(content), limit - 1, None), None):
        content = content[: last.end()]  # The parser is slow, and forgives a feed that breaks off.
    try:
        # It would take bare bytes for the name of a file.
        feed = feedparser.parse(io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    except (ValueError, LookupError, OverflowError, AssertionError):
        return NOTHING
    if not feed.get("version"):
        return NOTHING
    items = []
    for entry in feed.entries:
        moment = entry.get("published_parsed")
        day = "{:04}-{:02}-{:02}".format(*moment[:3]) if moment else ""
        items.append((entry.get("link", ""), entry.get("title", ""), day))
    return _listing(host, str(answer.reply.url), items)


def read_page(answer: Answer, host: Host) -> Document:
    page = answer.page
    if page is None:
        return Document()
    links = _entries(host, ((link.url, link.text, "") for link in page.links if host.owns(link.url)))
    return Document(
        links=[link for link in links if not _ASSET.search(link.url_path)],
        sitemaps=own_files(host, page.url, page.sitemap_urls),
        feeds=own_files(host, page.url, page.feed_urls),
        titles=[_tidy(title) for title in page.titles[:10]],
    )


def own_files(host: Host, base: str, references: Iterable[str]) -> list[str]:
    """Return where on this host the files are. If all are elsewhere, the site was built for another name."""
    urls = [url for reference in references if (url := resolve(base, reference))]
    targets = map(target_of, list(filter(host.owns, urls)) or urls)
    return list(dict.fromkeys(target for target in targets if len(target.encode()) <= MAX_PATH))


def _listing(host: Host, base: str, items: Iterable[tuple[str, str, str]]) -> Document:
    resolved = [(url, title, day) for place, title, day in items if place and (url := resolve(base, place))]
    own = [item for item in resolved if host.owns(item[0])]
    # A site that was built for another name may have the same paths here, which only its pages can show.
    return Document(entries=_entries(host, own)) if own else Document(links=_entries(host, resolved))


def _entries(host: Host, items: Iterable[tuple[str, str, str]]) -> list[Entry]:
    entries = (Entry(path_of(url), title and _tidy(title), day) for url, title, day in islice(items, MAX_ENTRIES))
    return [each for each in dict.fromkeys(entries) if host.holds(each.url_path) and len(each.url_path) <= MAX_PATH]


def _tidy(title: str) -> str:
    return title[:MAX_TITLE].replace("\0", "").encode(errors="replace").decode()
