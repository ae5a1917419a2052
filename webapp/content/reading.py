"""Read one post by its generator's rules. A sync spends its time here."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial

from msgspec import Struct

from webapp.content.comments import without_comments
from webapp.content.dates import parse_date, zone_named
from webapp.content.derivation import derived_path
from webapp.content.folders import Folders
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.generators import Generator
from webapp.content.hero.keys import find_hero, reference_in
from webapp.content.inheritance import Inheritance
from webapp.content.locales import address_of
from webapp.content.markup import Markup, markup_of
from webapp.content.paths import below, in_media_folder
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.roles import POST, Verdict
from webapp.content.site_settings import SiteSettings
from webapp.content.taxonomies import Taxonomies
from webapp.content.urls.learnt import UrlSource
from webapp.content.visibility import visibility_of
from webapp.errors import PermanentError

MAX_POST_BYTES = 5 * 2**20

CANONICAL_KEYS = frozenset({"canonical_url", "canonicalURL", "canonicalUrl", "canonicalurl", "canonical"})
_HEADING_OR_FENCE = re.compile(r"^(?:(```|~~~)|# +(\S.*)|(\S.*)\n===+[ \r]*$)", re.MULTILINE)
_STRAY_FRONT_MATTER = re.compile(r"[\w-]++ ?[:=].*+\n(?:.*+\n){0,100}?(?:---|\+\+\+)")
_HEADING_WITHIN = 20_000
_ABSOLUTE = ("https://", "http://")


class Reading(Struct):
    title: str  # Else the first heading, else the file's name.
    titled: bool = False  # Whether the front matter gave it.
    description: str = ""
    date: datetime | None = None
    tags: list[str] = []
    categories: list[str] = []
    written: Mapping[str, object] = {}  # Its own front matter.
    draft: bool = False
    locale: str = ""
    family: str = ""  # Equal for the translations of one post.
    url: str | None = None
    url_path: str | None = None  # From the host's top, so with the site's base path.
    url_basis: Basis | None = None
    url_source: UrlSource = UrlSource.UNKNOWN
    url_doubt: str | None = None  # Why it has no URL, if evidence is the reason.
    facts: PostFacts | None = None  # What a pattern may ask about it.
    canonical: str | None = None
    hero: str | None = None
    problem: str | None = None
    readable: bool = True
    text: str = ""
    body_start: int = 0
    format: Markup = Markup.MARKDOWN  # Of the body.
    looks_like_post: bool = False  # Of a left-out file: the owner may miss it among the posts.
    verdict: Verdict = POST
    live_from: datetime | None = None  # Where front matter sets these apart from its date.
    live_until: datetime | None = None
    # Each is a reason that follows "because", such as "it has a password".
    locked: str | None = None  # The site keeps the text from the public. It must never be sent.
    unlisted: str | None = None  # Only those who have its URL find it. It is sent only with the owner's yes.


def decode(data: bytes) -> str:
    if len(data) > MAX_POST_BYTES:
        raise PermanentError(f"The file is larger than the limit of {MAX_POST_BYTES >> 20} MB.")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PermanentError(f"The file is not saved as UTF-8 (line {line}).") from None
    if "\0" in text[:4]:
        raise PermanentError("The file is not saved as UTF-8 (line 1).")
    return text


class PostReader:
    def __init__(self, site: SiteSettings, rules: Generator) -> None:
        self._site = site
        self._rules = rules
        self.terms = Taxonomies(site, rules)
        self.date_keys = rules.date_keys_of(site)
        self._zone = zone_named(site.timezone) or UTC
        self._suffixes = {code.lower(): code for code in site.locales} if rules.locale_suffixes else {}
        if site.only_language:
            self._suffixes[site.only_language] = ""
        self._inherited = Inheritance(site.inherited) if site.inherited else None
        self._doubt = f"{site.unread_locks} may lock it and cannot be read" if site.unread_locks else None
        self.folder = Folders(site).of
        self._address = cache(partial(address_of, site))

    def read(self, path: str, data: bytes) -> Reading:
        rules = self._rules
        text = ""
        try:
            text = decode(data)
            front_matter = FrontMatter.parse(text, rules.dialect)
        except PermanentError as error:
            return self._unreadable(path, text, str(error))
        values = front_matter.data
        post = self.facts(path, front_matter)
        date, problem = self._complete(post, front_matter)
        folder = self.folder(path)
        hero = self._hero(front_matter)
        description = next(filter(None, map(post.get, rules.description_keys)), "")
        reading = Reading(
            title=self._without_asides(post.title) or post.name,
            titled=bool(post.get("title")),
            description=description and without_comments(description, self._site),
            date=date,
            tags=self.terms.read(post, values, "tags"),
            categories=post.categories,
            written=values,
            draft=folder.draft or rules.is_draft(post),
            locale=post.locale,
            family=rules.family(post),
            hero=hero and in_media_folder(rules.media_folder(values), hero),
            problem=problem or _doubled_fence(front_matter),
            facts=post,
            text=text,
            body_start=front_matter.layout.body,
            format=markup_of(path) or Markup.MARKDOWN,
        )
        reading.locked, reading.unlisted = visibility_of(post.front_matter)
        reading.locked = reading.locked or rules.lock_reason(post, reading.tags, front_matter) or self._doubt
        if derived := derived_path(post, rules, folder, has_url_key=rules.url_key in values):
            address = self._address(post.locale)
            reading.url_path, reading.url_basis = address.base_path + derived[0], derived[1]
            reading.url = address.url and address.url + derived[0]
        reading.canonical = self._canonical(post)
        span = rules.live_between(post)
        if any(span):
            reading.live_from, reading.live_until = map(self._moment, span)
        return reading

    def facts(self, path: str, front_matter: FrontMatter) -> PostFacts:
        post = self.locate(path)
        post.front_matter = front_matter.data
        post.has_front_matter = bool(front_matter.format)
        if self._inherited:
            post.inherited = self._inherited.of(path, self._rules.kind_of(post))
            for values in reversed(post.inherited):
                post.front_matter = {**values, **post.front_matter}
        if self._rules.locale_key and (code := post.get(self._rules.locale_key)):
            post.locale = self._rules.locale_of(post, code)
        return post

    def locate(self, path: str) -> PostFacts:
        """Return what the path alone says."""
        content, home, folder, locale = self.folder(path)[:4]
        name = path[path.rfind("/") + 1 :].rpartition(".")[0]
        suffixed = False
        if self._suffixes:
            bare, _, suffix = name.rpartition(".")
            suffixed = bool(bare) and suffix.lower() in self._suffixes
            if suffixed:
                name = bare
                locale = self._suffixes[suffix.lower()]
        bundled = name in self._rules.index_names and self._rules.bundles and bool(folder)
        if bundled:
            folder, _, name = folder.rpartition("/")
        return PostFacts(self._site, path, below(path, content), home, folder, name, locale, bundled, suffixed)

    def date_key(self, values: Mapping[str, object]) -> Key | None:
        for name in self.date_keys:
            if value := values.get(name):
                if isinstance(value, dict):
                    return name, "created"
                if not isinstance(value, str) or value.lower() not in self._rules.date_words:
                    return (name,)
        return None

    def _complete(self, post: PostFacts, front_matter: FrontMatter) -> tuple[datetime | None, str | None]:
        """Fill in the post's title, categories and date. Return its date as written, and what is wrong with that."""
        post.title = (
            post.get("title")
            or _first_heading(without_comments(front_matter.body[:_HEADING_WITHIN], self._site))
            or post.name
        )
        post.categories = self.terms.read(post, front_matter.data, "categories")
        date, problem = self._date(post, front_matter)
        post.date = date and self._rules.url_date(date, self._zone)
        return date, problem

    def _date(self, post: PostFacts, front_matter: FrontMatter) -> tuple[datetime | None, str | None]:
        key = self.date_key(front_matter.data)
        if key is None or self._rules.path_date_wins(post):
            written = self._rules.date_in_path(post)
            if not written:
                return None, None
            try:
                return parse_date(written, self._zone), None
            except ValueError as error:
                return None, f"The date {written} in the file's name {error}."
        written = str(front_matter.get(key))
        try:
            return self._rules.parse_date(written, self._zone, front_matter, key), None
        except ValueError as error:
            line = 1
            with suppress(PermanentError):
                line = front_matter.line_of(key) or 1
            return None, f"The date {written[:60]} {error} (line {line})."

    def _without_asides(self, title: str) -> str:
        """Return a title without its asides, which Quartz removes from the front matter too."""
        return without_comments(title, self._site) if self._site.is_vault and "%%" in title else title

    def _hero(self, front_matter: FrontMatter) -> str | None:
        if self._site.hero_key:
            return reference_in(front_matter.get(tuple(self._site.hero_key.split("."))))
        found = find_hero(front_matter.data)
        return found[1] if found else None

    def _moment(self, text: str) -> datetime | None:
        try:
            return parse_date(text, self._zone)
        except ValueError:
            return None

    def _canonical(self, post: PostFacts) -> str | None:
        for table in (post.front_matter.get("extra"), post.front_matter):
            if isinstance(table, dict) and not CANONICAL_KEYS.isdisjoint(table):
                link = str(table[min(CANONICAL_KEYS.intersection(table))]).strip()
                if link.startswith("/") and (origin := self._address(post.locale).origin):
                    link = origin + link
                return link if link.startswith(_ABSOLUTE) else None
        return None

    def _unreadable(self, path: str, text: str, problem: str) -> Reading:
        post = self.locate(path)
        return Reading(
            title=post.name,
            date=self._moment(self._rules.date_in_path(post) or ""),
            draft=self.folder(path).draft,
            locale=post.locale,
            family=self._rules.family(post),
            problem=problem,
            readable=False,
            format=markup_of(path) or Markup.MARKDOWN,
            text=text,
        )


def _doubled_fence(front_matter: FrontMatter) -> str | None:
    """Return the problem of a post whose front matter opens twice, so that generators take its keys for text."""
    if front_matter.format and not front_matter.source and _STRAY_FRONT_MATTER.match(front_matter.body):
        return "The front matter's opening line is there twice, so its keys count as the post's text (line 2)."
    return None


def _first_heading(body: str) -> str:
    fence = None
    for found in _HEADING_OR_FENCE.finditer(body):
        if found[1]:
            fence = None if fence == found[1] else fence or found[1]
        elif not fence:
            heading = (found[2] or found[3]).strip()
            bare = heading.rstrip("#")
            return bare.strip() if bare.endswith(" ") else heading
    return ""
