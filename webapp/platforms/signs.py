"""Recognising, in a post's front matter, the URLs and ids of its copies, whoever wrote them there."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from webapp.platforms.values import RemotePost, url_key

MAX_URL = 2000
ANY_HOST = r"[^/]+"
_URL = re.compile(r"https?://(?:www\.)?(\S+)", re.IGNORECASE)
_IMAGE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg)(?:\?|$)", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_AFTER_NAME = r" ?(?:article|post|story|status|toot|thread|comments?)? ?(?P<kind>id|url|uri|link)?$"
# What a post answers, quotes or recommends is no copy of it. Every other key counts, since the owner chooses theirs.
_ABOUT_OTHERS = re.compile(
    r"^link$|\b(?:via|(?:in)?reply(?:to)?|like(?:of)?|bookmark(?:of)?|repost ?of|quote|related|references?|resources"
    r"|sources|series|prev(?:ious)?|next|credits?|attribution|authors?|image|cover|syndicate ?to)\b"
)


@dataclass(frozen=True)
class Trace:
    """One place where front matter names a copy."""

    key: str
    url: str = ""
    id: str = ""
    is_sure: bool = True  # False under a key that other programs use for something else.

    def __str__(self) -> str:
        return f"{self.key}: {self.url or self.id}"

    def is_of(self, remote: RemotePost) -> bool:
        return self.id == remote.id or (bool(self.url) and url_key(self.url) == url_key(remote.url))


@dataclass(frozen=True)
class Signs:
    """How a site's copies are known. All but `shared_key` are regular expressions."""

    names: str  # What keys call the site, in small letters with spaces between words: `dev to` for `devTo_id`.
    host: str  # Without "www.".
    url: str  # A post's URL from its host on, with `{host}` for that. The group `id` holds its id, if the URL does.
    id: str = ""  # An id that stands alone, under a key such as `devto_id`.
    own_key: str = ""  # A key that holds such an id without naming the site.
    shared_key: str = ""  # The same, but other programs use it too. It counts only if the account has that id.

    def match(self, url: str, other_host: str = "") -> re.Match[str] | None:
        """Match the URL of a post on the site. The group `post` leaves out the scheme and any tracking."""
        whole = _URL.fullmatch(url.strip()) if len(url) <= MAX_URL else None
        if whole is None or _IMAGE.search(url):
            return None
        pattern = self.url.replace("{host}", f"(?:{self.host}|{other_host or self.host})")
        return re.fullmatch(rf"(?P<post>{pattern})/?(?:[?&#].*)?", whole[1], re.IGNORECASE)

    def identity(self, url: str) -> str:
        """Return what is the same for every spelling of a post's URL."""
        found = self.match(url, ANY_HOST)
        return (found.groupdict().get("id") or url_key(found["post"])) if found else url_key(url)

    def traces(self, front_matter: Mapping[str, object], home: str = "") -> list[Trace]:
        """Return what the front matter says of copies on the site. `home` is the URL of the account's own server."""
        own_host = re.escape(url_key(home).partition("/")[0])
        return [trace for key, text in _entries(front_matter) if (trace := self._trace(key, text, own_host))]

    def _trace(self, key: str, text: str, own_host: str) -> Trace | None:
        if is_about_others(key):
            return None
        named = re.search(rf"(?:^| )(?:{self.names}){_AFTER_NAME}", _words(key))
        if found := self.match(text, ANY_HOST if named else own_host):
            return Trace(key, text, unquote(found.groupdict().get("id") or ""))
        is_id = self.id and re.fullmatch(self.id, text)
        is_named = named and (named["kind"] or "://" in text)  # `medium: 20240504` alone may mean anything.
        if is_id and (is_named or key.lower() in (self.own_key, self.shared_key)):
            return Trace(key, id=text.rpartition("/")[2], is_sure=key.lower() != self.shared_key)
        return None


def is_about_others(key: str) -> bool:
    return bool(_ABOUT_OTHERS.search(_words(key)))


def as_list(text: str) -> list[str]:
    """Return the URLs of a text that is several in a row, as Pelican writes a list. Any other text stays whole."""
    return re.split(r"[,;]?\s+(?=https?://)", text.strip()) if text.lstrip().startswith("http") else [text.strip()]


def status_url(parts: Mapping[str, object]) -> str | None:
    """Return the URL that `host`, `username` and `id` stand for, as themes keep a status for its comments."""
    host, status_id = parts.get("host"), parts.get("id")
    if not (isinstance(host, str) and isinstance(status_id, str) and host and status_id):
        return None
    user = str(parts.get("username") or parts.get("user") or "_").removeprefix("@")
    return f"{host.rstrip('/') if '://' in host else f'https://{host}'}/@{user}/{status_id}"


def _entries(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each text with its dotted key, however deep it lies in lists and maps."""
    if isinstance(value, str):
        yield from ((key, text) for text in as_list(value))
    elif isinstance(value, list):
        for item in value:
            yield from _entries(item, key)
    elif isinstance(value, Mapping) and key and (url := status_url(value)):
        yield key, url
        yield from _entries({name: inner for name, inner in value.items() if name != "id"}, key)
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _entries(inner, f"{key}.{name}" if key else name)


def _words(key: str) -> str:
    return _BETWEEN_WORDS.sub(" ", key).lower().strip()
