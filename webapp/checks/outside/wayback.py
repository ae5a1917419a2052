"""Finding the Wayback Machine's copy of a page."""

import re
import time
from contextlib import ExitStack

import httpx

from webapp import http
from webapp.errors import TransientError

AVAILABILITY = "https://archive.org/wayback/available"
REPLAY = "https://web.archive.org"
INTERVAL = 2.5  # Its strictest limit is 30 requests a minute, and a client that goes on after a 429 is blocked.
MAX_BYTES = 64 * 1024
SERVICE = "The Wayback Machine"

_COPY = re.compile(r"(?:https?://[^/]+)?(/web/\d{14}/\S+)")


class Wayback(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._session = self.enter_context(http.Session())
        self._free_at = 0.0

    def copy_of(self, url: str, day: str) -> str:
        """Return the sound copy nearest to a day, given as YYYYMMDD, or "" if there is none."""
        day = day or "1996"  # For a post without a date the oldest, as the newest may show what replaced the page.
        reply = self._get(AVAILABILITY, params={"url": url, "timestamp": day})
        try:
            closest = reply.json()["archived_snapshots"].get("closest") or {}
            if closest.get("available") and closest.get("status") == "200" and (copy := _whole(closest["url"])):
                return copy
        except (ValueError, LookupError, TypeError, AttributeError):
            raise TransientError(f"{SERVICE} gave an answer that could not be read.") from None
        # That list often lacks copies which exist. A copy of an error page is replayed with its status.
        copy = _whole(self._get(f"{REPLAY}/web/{day}/{url}").headers.get("location", ""))
        return copy if copy and self._get(copy).is_success else ""

    def _get(self, url: str, params: dict[str, str] | None = None) -> httpx.Response:
        time.sleep(max(0, self._free_at - time.monotonic()))
        self._free_at = time.monotonic() + INTERVAL
        reply = self._session.request(
            "GET", url, params=params, follow_redirects=False, wants_body=bool(params), max_bytes=MAX_BYTES
        )
        if "memento-datetime" not in reply.headers:
            http.raise_if_busy(reply, SERVICE)
        return reply


def _whole(location: str) -> str:
    """Return a copy's URL on the archive's own host, with https, whatever the answer had before its path."""
    found = _COPY.fullmatch(location)
    return REPLAY + found[1] if found else ""
