"""One page of the published site, and whether it shows a given post."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self
from urllib.parse import urldefrag, urljoin

import httpx
from selectolax.lexbor import LexborHTMLParser

from webapp.content.prose import prose_of
from webapp.platforms.values import title_key, url_key

MAX_CHARACTERS = 2_000_000
MAX_URL = 2000
PHRASE, OPENING = 4, 200  # In words.
OPENING_CHARACTERS = OPENING * 50
MIN_SHARE = 0.5
# Themes put the site's name before or after the title.
TITLE_SEPARATOR = re.compile(r" [-|:–—·•»/~]+ |: ")
_WORD = re.compile(r"[^\W_]+")
FEEDS = 'link[rel~="alternate"]:is([type*="rss"], [type*="atom"])'


class Link(NamedTuple):
    url: str
    text: str


class Page:
    """A page's HTML. Each fact is worked out when it is first asked for."""

    def __init__(self, url: str, html: str) -> None:
        self.url = url  # Where it was found, after any redirects.
        self.html = html[:MAX_CHARACTERS]

    @classmethod
    def of(cls, reply: httpx.Response) -> Self:
        """Read a reply in the encoding that its header names, or else the page itself."""
        if reply.charset_encoding:
            return cls(str(reply.url), reply.text)
        return cls(str(reply.url), LexborHTMLParser(reply.content, encoding=True).raw_html.decode(errors="replace"))

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.html)

    @cached_property
    def titles(self) -> list[str]:
        """What the page calls itself."""
        return self._texts("title:not(svg title), h1") + self._values('meta[property="og:title"]', "content")

    @cached_property
    def headings(self) -> list[str]:
        """Its titles too."""
        return self.titles + self._texts("h2, h3")

    @cached_property
    def canonical_urls(self) -> list[str]:
        # One that is empty or relative would be true of any URL that the page is served at.
        given = self._values('link[rel="canonical"]', "href")
        return self.absolute([href for href in given if href.startswith(("http://", "https://", "/"))])

    @property
    def feed_urls(self) -> list[str]:
        return self.absolute(self._values(FEEDS, "href"))

    @property
    def sitemap_urls(self) -> list[str]:
        return self.absolute(self._values('link[rel="sitemap"]', "href"))

    @cached_property
    def forwards_to(self) -> str | None:
        """Where the page sends its reader at once, as the stub does that a generator leaves at an old URL."""
        for content in self._values('meta[http-equiv="refresh" i]:not(noscript *)', "content"):
            if found := re.fullmatch(r"""\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)['"]?""", content, re.IGNORECASE):
                return resolve(self.url, found[1])
        return None

    @cached_property
    def day(self) -> date | None:
        stated = self._values('meta[property="article:published_time"]', "content") + self._values("time", "datetime")
        return day_in(stated[0]) if stated else None

    @cached_property
    def links(self) -> list[Link]:
        return self._links("a[href], link[rel~=next][href], link[hreflang][href]")

    @cached_property
    def title_keys(self) -> set[str]:
        return title_keys(self.titles)

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing to read, as in a page that scripts fill in."""
        return not self._texts("h1, h2, h3, p, li, a")

    def is_at(self, url: str) -> bool:
        return url_key(url) == url_key(self.url)

    def is_in(self, locale: str) -> bool:
        stated = "".join(self._values("html", "lang"))
        return bool(locale) and stated.lower()[:2] == locale.lower()[:2]

    def has_title(self, title: str) -> bool:
        """Say whether any heading is this title."""
        wanted = title_key(title)
        if wanted in title_keys(self.headings):
            return True
        is_distinct = len(wanted.split()) > 2
        return is_distinct and any(f" {wanted} " in f" {title_key(heading)} " for heading in self.headings)

    def has_opening(self, body: str) -> bool:
        return (self.share_of_opening(body) or 0) >= MIN_SHARE

    def share_of_opening(self, body: str) -> float | None:
        """Return how much of the start of a post's text the page shows, from 0 to 1. None if there is too little."""
        phrases = phrases_in(body[:OPENING_CHARACTERS])[: OPENING - PHRASE + 1]
        return sum(map(self.has_phrase, phrases)) / len(phrases) if phrases else None

    def has_phrase(self, phrase: str) -> bool:
        return phrase in self._prose

    def links_away(self, title: str, selector: str = "a[href]") -> bool:
        """Say whether a link with this title leads to another page, as it does in a list of posts."""
        wanted = title_key(title)
        return any(title_key(link.text) == wanted and not self.is_at(link.url) for link in self._links(selector))

    def stands_in_like(self, missing: "Page", url: str) -> bool:
        """Say whether this answer to `url` is just what the site gives for a page that it lacks."""
        return not self.claims(url) and self.headings == missing.headings

    def claims(self, url: str) -> bool:
        return any(url_key(url) == url_key(canonical) for canonical in self.canonical_urls)

    def _texts(self, selector: str) -> list[str]:
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    def _values(self, selector: str, attribute: str) -> list[str]:
        return [value.strip() for node in self.tree.css(selector) if (value := node.attributes.get(attribute))]

    def _links(self, selector: str) -> list[Link]:
        links = []
        for node in self.tree.css(selector):
            if url := resolve(self._base, node.attributes.get("href") or ""):
                heading = node.css_first("h1, h2, h3, h4")  # A card is one link around a title and a summary.
                links.append(Link(url, " ".join((heading or node).text().split())))
        return links

    def absolute(self, references: list[str]) -> list[str]:
        return [url for reference in references if (url := resolve(self._base, reference))]

    @cached_property
    def _prose(self) -> str:
        return " ".join(_words(prose_of(self.html)))

    @cached_property
    def _base(self) -> str:
        return resolve(self.url, next(iter(self._values("base", "href")), "")) or self.url


def resolve(base: str, reference: str) -> str | None:
    """Return the web address that a reference means, without its fragment, or None if it means none."""
    with suppress(ValueError):
        url = reference.strip()
        if "#" in url or not url.startswith(("http://", "https://")):
            url = urldefrag(urljoin(base, url)).url
        if url.startswith(("http://", "https://")) and len(url) <= MAX_URL and url.isprintable():
            return url
    return None


def day_in(timestamp: str) -> date | None:
    try:
        return date.fromisoformat(timestamp.strip()[:10])
    except ValueError:
        return None


def phrases_in(body: str, length: int = PHRASE) -> list[str]:
    """Return each run of so many words in a post's text, as `Page.has_phrase` looks for them."""
    words = _words(prose_of(body))
    return [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]


def title_keys(headings: list[str]) -> set[str]:
    """Return the key of each title that these headings may hold."""
    parts = set(headings)
    for heading in headings:
        parts.update(TITLE_SEPARATOR.split(heading))
        for separator in list(TITLE_SEPARATOR.finditer(heading))[:5]:  # The title may have a separator of its own.
            parts.update((heading[: separator.start()], heading[separator.end() :]))
    return set(map(title_key, parts))


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
