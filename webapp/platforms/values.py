"""What passes between the app and a platform's client."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

if TYPE_CHECKING:
    from webapp.content.portable import Origin

Settings = Mapping[str, Any]

# For platforms whose tags take no symbols: dropping them would name something else.
SPELLED_OUT = {"c++": "cpp", "c#": "csharp", "f#": "fsharp", ".net": "dotnet"}
MOST_PAGES_BACK = 50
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
    canonical: str = ""  # where its header names another page as the original

    @property
    def url(self) -> str:
        return self.canonical or self.origin.url


@dataclass(frozen=True)
class Article:
    """What one platform will get."""

    title: str
    body: str
    canonical_url: str
    tags: list[str] = field(default_factory=list)
    description: str = ""
    cover: str = ""
    extras: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def content(self) -> dict[str, Any]:
        """All that is sent, as JSON. `Article(**content)` brings it back."""
        return {name: value for name, value in asdict(self).items() if name != "warnings"}


@dataclass(frozen=True)
class Lookup:
    """What a send is known by, fixed before its first call so that any later try can find what it made."""

    key: str
    started: datetime
    title: str
    urls: tuple[str, ...]  # the post's address then and now
    remote_id: str | None = None
    dated: datetime | None = None  # the post's date

    def is_for(self, url: str) -> bool:
        return address_key(url) in map(address_key, self.urls)

    def may_be_before(self, reached: datetime, pages: int) -> bool:
        """Whether to read a timeline further back: always to this send's start and, within reason, to the post's date.

        A copy can be older than the send if the blog or the account was removed and added again.
        """
        post_was_out = self.dated is None or self.dated - reached <= DATE_SLACK
        return reached >= self.started or (post_was_out and pages < MOST_PAGES_BACK)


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

    @property
    def fingerprint(self) -> str:
        """Changes when someone edits the copy."""
        return digest(self.article.content) if self.article else ""

    def holds(self, article: Article) -> bool:
        """Whether this is `article`, allowing for the tidying that platforms do."""
        held = self.article
        # Given no description, a platform makes one up.
        return held is not None and _gist(held) == _gist(article) and article.description in ("", held.description)


@dataclass(frozen=True)
class AccountInfo:
    """What testing an account finds out."""

    name: str
    facts: dict[str, Any] = field(default_factory=dict)  # handed back among the settings
    choices: dict[str, dict[str, str]] = field(default_factory=dict)  # by field: each value's label


def address_key(url: str) -> str:
    """Equal for the spellings of one page's address."""
    host, _, path = unquote(url.strip()).split("://")[-1].partition("#")[0].partition("/")
    return f"{host.lower().removeprefix('www.')}/{path.removesuffix('index.html').rstrip('/')}"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _gist(article: Article) -> tuple[object, ...]:
    return letters(article.title), article.body.strip(), sorted(article.tags), address_key(article.canonical_url)
