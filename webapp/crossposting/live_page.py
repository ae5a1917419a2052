"""Telling whether a URL shows a post. A 200 is not enough: some hosts give their home page for any URL."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from webapp import http
from webapp.crossposting.prose import prose_of
from webapp.errors import TransientError
from webapp.platforms.values import title_key, url_key

TIMEOUT = 10
MAX_CHARACTERS = 2_000_000
MISSING_PAGE = "blog-manager-no-such-page"
PHRASE, OPENING = 4, 200  # In words.
HEADINGS = ("title", "h1", "h2", "h3")


@dataclass
class LivePage:
    url: str  # Where it was found, after any redirects.
    html: str
    headings: list[str] = field(default_factory=list)  # Its titles too.
    canonical_urls: list[str] = field(default_factory=list)


def problem_with(url: str, title: str, body: str, typed_site_url: str) -> str | None:
    """Return why `url` does not show this post, or None if it does.

    The URL comes from the repository, so it may be private only on the host of a site URL that the owner typed.
    """
    try:
        page = _fetch(url, typed_site_url)
        if isinstance(page, int):
            robots = "; the site may be turning robots away" if page in (401, 403, 429) else ""
            return f"{url} answers {page}{robots}."
        if url_key(url).startswith(url_key(page.url).rstrip("/") + "/") and not _is_same(url, page.url):
            return f"{url} leads to the home page, or to a list of posts."
        if not _has_title(page, title) and not _has_opening(page, body):
            return f"{url} shows another page, without this post's title or text."
        # A home page may well list the post, or hold all of it.
        if _is_stand_in(page, url, typed_site_url):
            return f"{url} shows the page that the site gives for any URL."
    except TransientError as error:
        return str(error)
    return None


def _fetch(url: str, typed_site_url: str) -> LivePage | int:
    """Return the page, or the status with which it was refused."""
    reply = http.request("GET", url, public_only=True, typed_url=typed_site_url, timeout=min(TIMEOUT, http.TIMEOUT))
    if not reply.is_success:
        return reply.status_code
    page = LivePage(str(reply.url), reply.text[:MAX_CHARACTERS])
    _PageReader(page).feed(page.html)
    return page


def _has_title(page: LivePage, title: str) -> bool:
    wanted = title_key(title)
    # Themes put the site's name before or after the title.
    parts = [part for heading in page.headings for part in (heading, *re.split(r" [-|:–—·•»/]+ |: ", heading))]
    if wanted in map(title_key, parts):
        return True
    is_distinct = len(wanted.split()) > 2
    return is_distinct and any(f" {wanted} " in f" {title_key(heading)} " for heading in page.headings)


def _has_opening(page: LivePage, body: str) -> bool:
    words = title_key(prose_of(body[: OPENING * 50])).split()[:OPENING]
    phrases = [" ".join(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1)]
    if not phrases:
        return False
    shown = title_key(prose_of(page.html))
    return sum(phrase in shown for phrase in phrases) * 2 >= len(phrases)


def _is_stand_in(page: LivePage, url: str, typed_site_url: str) -> bool:
    """Return whether the site has given this page in place of one that it lacks."""
    if any(_is_same(url, canonical) for canonical in page.canonical_urls):
        return False
    parts = urlsplit(url)
    folder = parts.path.removesuffix("index.html").rstrip("/").rpartition("/")[0]
    missing = _fetch(f"{parts.scheme}://{parts.netloc}{folder}/{MISSING_PAGE}/", typed_site_url)
    return isinstance(missing, LivePage) and missing.headings == page.headings


def _is_same(url: str, other: str) -> bool:
    return url_key(url) == url_key(other)


class _PageReader(HTMLParser):
    def __init__(self, page: LivePage) -> None:
        super().__init__()
        self.page = page
        self.heading: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in HEADINGS:
            self.heading = []
        elif tag == "link" and given.get("rel") == "canonical":
            self._add_canonical(given.get("href", ""))
        elif tag == "meta" and given.get("property") == "og:title":
            self.page.headings.append(given.get("content", ""))

    def handle_data(self, data: str) -> None:
        if self.heading is not None:
            self.heading.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in HEADINGS and self.heading is not None:
            self.page.headings.append(" ".join("".join(self.heading).split()))
            self.heading = None

    def _add_canonical(self, href: str) -> None:
        # One that is empty or relative would be true of any URL that the page is served at.
        if href.startswith(("http://", "https://", "/")) and "[" not in href:
            self.page.canonical_urls.append(urljoin(self.page.url, href))
