"""Searching for photographs that may be copied into a blog."""

import json
import re
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import delete

from webapp import http
from webapp.content.hero.front_matter import WEB_ADDRESS, Credit
from webapp.content.images import MAX_BYTES
from webapp.errors import AuthError, PermanentError
from webapp.models import Setting, db

OPENVERSE = "https://api.openverse.org/v1/images/"
PEXELS = "https://api.pexels.com/v1/search"
PEXELS_KEY = "pexels_key"
PAGE_SIZE = 20  # The most that Openverse gives without a key.
MAX_QUERY = 200
TIMEOUT = 15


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
        """As a form sends back the one that was picked."""
        try:
            found = json.loads(text)
            credit = Credit(**{name: str(value) for name, value in found["credit"].items()})
            return cls(str(found["url"]), "", str(found["description"]), credit)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise PermanentError("Search again, and pick a photo.") from None


@dataclass(frozen=True)
class Results:
    photos: list[Photo]
    has_more: bool


def search(service: str, query: str, page: int = 1) -> Results:
    return _search(service, query[:MAX_QUERY], page, hour=int(time.time() // 3600))


def download(url: str) -> tuple[bytes, str]:
    """An image's bytes, and its file's name. A search result may point anywhere, so private addresses are refused."""
    reply = http.request("GET", url, public_only=True, max_bytes=MAX_BYTES)
    if not reply.is_success:
        raise PermanentError(f"{reply.request.url.host} did not give the image (HTTP {reply.status_code}).")
    return reply.content, reply.request.url.path


def has_pexels_key() -> bool:
    return db.session.get(Setting, PEXELS_KEY) is not None


def save_pexels_key(key: str) -> None:
    try_pexels_key(key)
    Setting.write(PEXELS_KEY, key, secret=True)


def try_pexels_key(key: str = "") -> None:
    _get("Pexels", PEXELS, {"query": "sky", "per_page": 1}, key or _pexels_key())


def forget_pexels_key() -> None:
    db.session.execute(delete(Setting).where(Setting.name == PEXELS_KEY))


@lru_cache(maxsize=64)
def _search(service: str, query: str, page: int, hour: int) -> Results:
    """Remembered within the hour, because both services ration searches."""
    try:
        return SERVICES[service](query, page)
    except (LookupError, TypeError, AttributeError):
        raise _not_understood(service) from None


def _pexels_key() -> str:
    if not (key := Setting.read(PEXELS_KEY, secret=True)):
        raise AuthError("Pexels needs an API key. Add one in Settings.")
    return str(key)


def _openverse(query: str, page: int) -> Results:
    # A hero is scaled, and a blog may earn money, so the licence has to allow both.
    asked = {"q": query, "page": page, "page_size": PAGE_SIZE, "license_type": "commercial,modification"}
    found = _get("Openverse", OPENVERSE, asked)
    photos = [
        Photo(
            each["url"],
            each.get("thumbnail") or each["url"],
            _text(each.get("title")),
            Credit(
                _text(each.get("creator")) or "an unknown author",
                _link(each.get("foreign_landing_url"), each.get("creator_url"), each["url"]),
                "openverse",
                _licence(each["license"], each.get("license_version") or ""),
                _link(each.get("license_url")),
            ),
        )
        for each in found["results"]
        if _link(each.get("url")) and not each["url"].lower().endswith((".svg", ".tif", ".tiff"))
    ]
    return Results(photos, page < found["page_count"])


def _pexels(query: str, page: int) -> Results:
    key = _pexels_key()
    found = _get(
        "Pexels", PEXELS, {"query": query, "page": page, "per_page": PAGE_SIZE, "orientation": "landscape"}, key
    )
    photos = [
        Photo(
            each["src"]["large2x"],
            each["src"]["medium"],
            _text(each.get("alt")),
            Credit(_text(each["photographer"]), _link(each["url"], each.get("photographer_url")), "pexels"),
        )
        for each in found["photos"]
    ]
    return Results(photos, bool(found.get("next_page")))


SERVICES: dict[str, Callable[[str, int], Results]] = {"Openverse": _openverse, "Pexels": _pexels}


def _get(service: str, url: str, params: dict[str, Any], key: str = "") -> Any:
    headers = {"Authorization": key} if key else {}
    reply = http.request("GET", f"{url}?{urlencode(params)}", headers=headers, timeout=TIMEOUT)
    http.raise_if_busy(reply, service)
    if key and reply.status_code in (401, 403):
        raise AuthError(f"{service} refused the API key.")
    if not reply.is_success:
        raise PermanentError(f"{service} refused the search (HTTP {reply.status_code}).")
    try:
        return reply.json()
    except ValueError:
        raise _not_understood(service) from None


def _not_understood(service: str) -> PermanentError:
    return PermanentError(f"{service} sent a reply that could not be understood.")


def _licence(code: str, version: str) -> str:
    return {"pdm": "Public Domain Mark", "cc0": "CC0"}.get(code, f"CC {code.upper()}") + f" {version}".rstrip()


def _link(*urls: str | None) -> str:
    return next((url for url in urls if url and WEB_ADDRESS.fullmatch(url)), "")


def _text(value: str | None) -> str:
    """Some providers put HTML in titles and names."""
    return " ".join(re.sub(r"<[^<>]*>", " ", value or "").split())[:200]
