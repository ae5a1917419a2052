"""What passes between the app and a platform's client."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import TYPE_CHECKING
from urllib.parse import unquote

if TYPE_CHECKING:
    from webapp.content.portable import Origin

# What a field holds: text, an id, several ids, or a fact such as "the cover is on the blog's own site".
Value = str | int | bool | list[int]
Settings = Mapping[str, Value]

# For platforms whose tags take no symbols: dropping them would name something else.
SPELLED_OUT = {"c++": "cpp", "c#": "csharp", "f#": "fsharp", ".net": "dotnet"}
DIGEST_KEY = "digest-"  # How the key of every digest starts. A digest has no URL, so it is found by its key alone.
DATE_SLACK = timedelta(days=2)  # A post's date is in its author's time zone, and often only a day.


@dataclass(frozen=True)
class Original:
    """A post as its blog has it. `body` is its Markdown, without front matter."""

    title: str
    body: str
    origin: "Origin"
    tags: list[str] = field(default_factory=list)
    description: str = ""
    cover: str = ""
    locale: str = ""
    canonical: str = ""  # Where its front matter names another page as the original
    typed_site_url: str = ""  # The site URL if the owner typed it, and not if it came from the repository.

    @property
    def url(self) -> str:
        """Empty for a digest, which has no page to link back to."""
        return self.canonical or self.origin.url


@dataclass(frozen=True)
class Article:
    """What one platform will get, or holds. It is stored, so renaming a field takes a migration."""

    title: str
    body: str
    canonical_url: str
    tags: list[str] = field(default_factory=list)
    description: str = ""
    cover: str = ""
    extras: dict[str, Value] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list, compare=False)  # For the owner; they are not sent.

    @property
    def content(self) -> dict[str, object]:
        """Return all that is sent, as JSON."""
        return {name: value for name, value in asdict(self).items() if name != "warnings"}


@dataclass(frozen=True)
class Length:
    """How long the text is that the owner words for a platform, by that platform's way of counting."""

    used: int
    limit: int | None = None

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.used > self.limit


@dataclass(frozen=True)
class Audience:
    """Who gets a mail. Two are equal when they are the same lists, however many have subscribed meanwhile."""

    list_ids: tuple[int, ...]  # Sorted.
    description: str = field(compare=False)  # Follows "Mail this to".

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Lookup:
    """What a send is known by, fixed before its first call so that any later try can find what it made."""

    key: str
    started: datetime
    title: str
    urls: tuple[str, ...]  # The post's URL then and now.
    remote_id: str | None = None
    dated: datetime | None = None  # Nothing older than this can be about the post.
    rejected: tuple[str, ...] = ()  # The ids of remote posts that the owner says are not this one.
    remote_url: str | None = None
    former_titles: tuple[str, ...] = ()
    since: datetime | None = None  # Set when a post is announced again: what is older is an earlier announcement.

    def passes_over(self, remote_id: str, published_at: datetime) -> bool:
        return remote_id in self.rejected or (self.since is not None and published_at < self.since)

    def is_for(self, url: str) -> bool:
        return url_key(url) in map(url_key, self.urls)

    def may_be_before(self, reached: datetime) -> bool:
        """Return whether a timeline that has been read back to `reached` may hold the post further down."""
        return reached >= self.started or self.dated is None or self.dated - reached <= DATE_SLACK


class RemoteState(Enum):
    DRAFT = auto()
    SENDING = auto()
    LIVE = auto()
    UNSENT = auto()  # ended without reaching anyone, so it can be replaced
    STOPPED = auto()  # ended early; some readers may have it


@dataclass(frozen=True)
class RemotePost:
    """What a platform has."""

    id: str
    state: RemoteState
    url: str = ""
    note: str = ""
    article: Article | None = None  # where the platform shows what it holds
    published_at: datetime | None = None  # in the future when the platform itself has scheduled it
    results: dict[str, int] = field(default_factory=dict)  # views, reactions, comments, shares, clicks, sent
    audience: Audience | None = None  # The lists that a campaign really has.
    draft_id: str | None = None  # The id that it had as a draft, where publishing gives it another.

    def is_for(self, lookup: Lookup) -> bool:
        assert self.article
        # One that the owner marked as published is known only by the URL that they pasted.
        is_marked = url_key(self.url) == url_key((lookup.remote_url or "").partition("?")[0])
        return self.id == lookup.remote_id or is_marked or lookup.is_for(self.article.canonical_url)

    @property
    def fingerprint(self) -> str:
        """Return a hash of what the platform holds, to keep for `is_edited_since`."""
        return short_hash(self.article.content) if self.article else ""

    def is_edited_since(self, fingerprint: str) -> bool:
        """Return whether someone has changed this on the platform since it had that fingerprint."""
        if not fingerprint or self.article is None:
            return False
        # Dev.to gives tags of its own choosing to an article that has none.
        untagged = short_hash(replace(self.article, tags=[]).content)
        return fingerprint not in (self.fingerprint, untagged)

    def holds(self, article: Article) -> bool:
        """Return whether this is `article`, as far as the platform shows, and allowing for what it fills in."""
        held = self.article
        if held is None or not self.holds_text_of(article):
            return False
        if article.tags and sorted(article.tags) != sorted(held.tags):
            return False
        return all(article.extras.get(name, value) == value for name, value in held.extras.items())

    def holds_text_of(self, article: Article) -> bool:
        """Return whether this has the title, body, description and URL of `article`, allowing for tidying."""
        held = self.article
        if held is None or _text(held) != _text(article):
            return False
        # Given no description, a platform makes one up.
        return article.description.split() in ([], held.description.split())


@dataclass(frozen=True)
class Findings:
    """What a search of an account turned up."""

    match: RemotePost | None = None  # Known by its id or URL.
    others: list[RemotePost] = field(
        default_factory=list
    )  # What was seen, with its text. A published match needs none.
    unseen_before: datetime | None = None  # The account may hold older posts, which could not be seen.


@dataclass(frozen=True)
class AccountInfo:
    """What testing an account finds out."""

    name: str
    facts: dict[str, Value] = field(default_factory=dict)  # handed back among the settings
    choices: dict[str, dict[str, str]] = field(default_factory=dict)  # by field: each value's label


def url_key(url: str) -> str:
    """Return a key that is the same for every spelling of one page's URL."""
    host, _, path = unquote(url.strip()).split("://")[-1].partition("#")[0].partition("/")
    return f"{host.lower().removeprefix('www.')}/{path.removesuffix('index.html').rstrip('/')}"


def send_key(url: str) -> str:
    """Return what a send of this URL is tagged with, so that even a new database can find it."""
    return short_hash(url_key(url))


def title_key(title: str) -> str:
    """Return a key that is the same for titles that differ only in case, spacing and punctuation.

    Signs that are part of a name stay, so that C, C# and C++ differ.
    """
    folded = unicodedata.normalize("NFKC", title).casefold()
    kept = "".join(each if each in "+#" or unicodedata.category(each)[0] in "LMN" else " " for each in folded)
    return " ".join(re.findall(r"[^ +#]+[+#]*", kept)) or folded.strip()


def short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _text(article: Article) -> tuple[str, str, str]:
    # Dev.to turns a title's rarer symbols, such as arrows, into spaces.
    title = "".join(each for each in article.title if each.isascii() or unicodedata.category(each)[0] in "LNP")
    return "".join(title.split()), article.body.replace("\r\n", "\n").strip(), url_key(article.canonical_url)
