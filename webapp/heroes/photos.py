"""Searching for photographs that may be copied into a blog."""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import TypeVar
from urllib.parse import quote, urlencode

import msgspec
from msgspec import Struct

from webapp import http
from webapp.content.hero.front_matter import WEB_URL, Credit
from webapp.content.images import MAX_BYTES
from webapp.errors import AuthError, PermanentError
from webapp.models import Setting

OPENVERSE = "https://api.openverse.org/v1/images/"
PEXELS = "https://api.pexels.com/v1/search"
PEXELS_KEY = Setting("pexels_key", str, secret=True)
PAGE_SIZE = 20  # The most that Openverse gives without a key.
MAX_QUERY = 200
TIMEOUT = 15

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Photo:
    url: str
    thumbnail: str
    description: str
    credit: Credit

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Photo":
        """Read the photo that a form sends back as picked."""
        try:
            found = json.loads(text)
            credit = Credit(**{name: str(value) for name, value in found["credit"].items()})
            return cls(str(found["url"]), "", str(found["description"]), credit)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise PermanentError("Search again, and pick a photo.") from None


@dataclass(frozen=True)
class PhotoResults:
    photos: list[Photo]
    has_more: bool


class OpenverseImage(Struct):
    license: str
    url: str | None = None
    thumbnail: str | None = None
    title: str | None = None
    creator: str | None = None
    creator_url: str | None = None
    foreign_landing_url: str | None = None
    license_version: str | None = None
    license_url: str | None = None


class OpenversePage(Struct):
    results: list[OpenverseImage]
    page_count: int


class PexelsSizes(Struct):
    large2x: str
    medium: str


class PexelsPhoto(Struct):
    url: str
    src: PexelsSizes
    photographer: str | None = None
    photographer_url: str | None = None
    alt: str | None = None


class PexelsPage(Struct):
    photos: list[PexelsPhoto]
    next_page: str | None = None


def search(service: str, query: str, page: int = 1) -> PhotoResults:
    return _search(service, query[:MAX_QUERY], page, hour=int(time.time() // 3600))


def download(url: str, site_url: str | None = None) -> tuple[bytes, str]:
    """Return an image's bytes and its file's name. It may be anywhere, so private addresses are refused.

    `site_url` is the blog that the image is for. Wikimedia turns away programs that name no one to contact.
    """
    headers = {"User-Agent": f"{http.USER_AGENT} (+{quote(site_url, safe=':/%')})"} if site_url else {}
    reply = http.request("GET", url, headers=headers, public_only=True, max_bytes=MAX_BYTES)
    host = reply.request.url.host
    if reply.status_code in (403, 429) and host.endswith(".wikimedia.org") and not site_url:
        raise PermanentError("Wikimedia wants to know which site is asking. Set the blog's site URL in its settings.")
    http.raise_if_busy(reply, host)
    if not reply.is_success:
        raise PermanentError(f"{host} did not give the image (HTTP {reply.status_code}).")
    return reply.content, reply.request.url.path


def has_pexels_key() -> bool:
    return PEXELS_KEY.exists()


def save_pexels_key(key: str) -> None:
    try_pexels_key(key)
    PEXELS_KEY.write(key)


def try_pexels_key(key: str = "") -> None:
    _get(PexelsPage, "Pexels", PEXELS, {"query": "sky", "per_page": 1}, key or _pexels_key())


def forget_pexels_key() -> None:
    PEXELS_KEY.forget()


@lru_cache(maxsize=64)
def _search(service: str, query: str, page: int, hour: int) -> PhotoResults:
    """Search, and remember the results within the hour, because both services ration searches."""
    return SERVICES[service](query, page)


def _pexels_key() -> str:
    key = PEXELS_KEY.read()
    if not key:
        raise AuthError("Pexels needs an API key. Add one in Settings.")
    return key


def _openverse(query: str, page: int) -> PhotoResults:
    # A hero is scaled, and a blog may earn money, so the licence has to allow both.
    asked = {"q": query, "page": page, "page_size": PAGE_SIZE, "license_type": "commercial,modification"}
    found = _get(OpenversePage, "Openverse", OPENVERSE, asked)
    photos = [
        Photo(
            each.url,
            each.thumbnail or each.url,
            _text(each.title),
            Credit(
                _text(each.creator) or "an unknown author",
                _link(each.foreign_landing_url, each.creator_url, each.url),
                "openverse",
                _licence(each.license, each.license_version or ""),
                _link(each.license_url),
            ),
        )
        for each in found.results
        if each.url and _link(each.url) and not each.url.lower().endswith((".svg", ".tif", ".tiff"))
    ]
    return PhotoResults(photos, page < found.page_count)


def _pexels(query: str, page: int) -> PhotoResults:
    asked = {"query": query, "page": page, "per_page": PAGE_SIZE, "orientation": "landscape"}
    found = _get(PexelsPage, "Pexels", PEXELS, asked, _pexels_key())
    photos = [
        Photo(
            each.src.large2x,
            each.src.medium,
            _text(each.alt),
            Credit(_text(each.photographer), _link(each.url, each.photographer_url), "pexels"),
        )
        for each in found.photos
    ]
    return PhotoResults(photos, bool(found.next_page))


SERVICES: dict[str, Callable[[str, int], PhotoResults]] = {"Openverse": _openverse, "Pexels": _pexels}


def _get(shape: type[Shape], service: str, url: str, params: Mapping[str, object], key: str = "") -> Shape:
    headers = {"Authorization": key} if key else {}
    reply = http.request("GET", f"{url}?{urlencode(params)}", headers=headers, timeout=TIMEOUT)
    http.raise_if_busy(reply, service)
    if key and reply.status_code in (401, 403):
        raise AuthError(f"{service} refused the API key.")
    if not reply.is_success:
        raise PermanentError(f"{service} refused the search (HTTP {reply.status_code}).")
    try:
        return msgspec.json.decode(reply.content, type=shape)
    except (msgspec.DecodeError, UnicodeError):
        raise PermanentError(f"{service} sent a reply that could not be understood.") from None


def _licence(code: str, version: str) -> str:
    return {"pdm": "Public Domain Mark", "cc0": "CC0"}.get(code, f"CC {code.upper()}") + f" {version}".rstrip()


def _link(*urls: str | None) -> str:
    return next((url for url in urls if url and WEB_URL.fullmatch(url)), "")


def _text(value: str | None) -> str:
    """Return plain text. Some providers put HTML in titles and names."""
    return " ".join(re.sub(r"<[^<>]*>", " ", value or "").split())[:200]
