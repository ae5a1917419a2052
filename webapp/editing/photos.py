"""Searching for photographs that may be copied into a blog."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from webapp import http
from webapp.content.hero.fields import WEB_ADDRESS, Credit
from webapp.errors import AuthError, PermanentError
from webapp.models import Setting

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


@dataclass(frozen=True)
class Results:
    photos: list[Photo]
    has_more: bool


def search(service: str, query: str, page: int = 1) -> Results:
    if service not in SERVICES:
        raise PermanentError(f"Photos come from {' or '.join(SERVICES)}.")
    try:
        return SERVICES[service](query.strip()[:MAX_QUERY], page)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise PermanentError(f"{service} sent a reply that could not be understood.") from None


def save_pexels_key(key: str) -> None:
    """Tries the key first. An empty one removes the old."""
    if key := key.strip():
        _get("Pexels", PEXELS, {"query": "sky", "per_page": 1}, key)
    Setting.write(PEXELS_KEY, key or None, secret=True)


def has_pexels_key() -> bool:
    return bool(Setting.read(PEXELS_KEY, secret=True))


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
    if not (key := Setting.read(PEXELS_KEY, secret=True)):
        raise AuthError("Pexels needs an API key, which is free.")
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
        raise PermanentError(f"{service} sent a reply that could not be understood.") from None


def _licence(code: str, version: str) -> str:
    return {"pdm": "Public Domain Mark", "cc0": "CC0"}.get(code, f"CC {code.upper()}") + f" {version}".rstrip()


def _link(*urls: str | None) -> str:
    return next((url for url in urls if url and WEB_ADDRESS.fullmatch(url)), "")


def _text(value: str | None) -> str:
    """Some providers put HTML in titles and names."""
    return " ".join(re.sub(r"<[^<>]*>", " ", value or "").split())[:200]
