"""Whether a URL really gives an image. A 200 is not enough: some hosts answer anything."""

import hashlib
import re
import time
from typing import NamedTuple
from urllib.parse import urljoin

import httpx

from webapp import http
from webapp.content.lfs import POINTER
from webapp.errors import PermanentError, TransientError
from webapp.published.live_page import MISSING_PAGE, REFUSALS, TIMEOUT, answered

AT_ONCE = 4
PATIENCE = 240  # Seconds, for all the images of one post or one check.
SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftypavi[fs]", re.S)
HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body)", re.I)


class Loaded(NamedTuple):
    checksum: str = ""  # Of the image, if there is one.
    problem: str = ""
    is_passing: bool = False  # The host was down or busy, which says nothing about the image.
    is_refused: bool = False  # Nor does its turning us away.


class ImageLoader:
    """Asks for each URL once. Only the host of the site URL that the owner typed may be private."""

    def __init__(self, session: http.Session, typed_site_url: str) -> None:
        self._session = session
        self._typed = typed_site_url
        self._deadline = time.monotonic() + PATIENCE
        self._answers: dict[str, Loaded] = {}

    def load(self, url: str) -> Loaded:
        loaded = self._ask(url)
        if loaded.checksum and self._ask(urljoin(url, f"/{MISSING_PAGE}.png")).checksum == loaded.checksum:
            return Loaded(problem=f"{url} gives the image that the site gives for any URL.")
        return loaded

    def _ask(self, url: str) -> Loaded:
        if url not in self._answers:
            self._answers[url] = self._request(url)
        return self._answers[url]

    def _request(self, url: str) -> Loaded:
        if time.monotonic() > self._deadline:
            return Loaded(problem=f"The site took over {PATIENCE // 60} minutes for the images.", is_passing=True)
        timeout = min(3 * TIMEOUT, http.TIMEOUT)
        try:
            reply = self._session.request("GET", url, public_only=True, typed_url=self._typed, timeout=timeout)
        except TransientError as error:
            return Loaded(problem=str(error), is_passing=True)
        except PermanentError as error:
            return Loaded(problem=str(error))
        if not reply.is_success:
            status = reply.status_code
            return Loaded("", answered(url, status), reply.is_server_error or status == 408, status in REFUSALS)
        if not _is_image(reply):
            return Loaded(problem=f"{url} answers, but not with an image.")
        return Loaded(hashlib.sha256(reply.content).hexdigest())


def _is_image(reply: httpx.Response) -> bool:
    data = reply.content
    if SIGNATURE.match(data):
        return True
    # A host that goes by the file's name calls anything an image, even the pointer that Git LFS leaves in its place.
    is_called_one = reply.headers.get("content-type", "").lower().startswith("image/")
    return is_called_one and bool(data) and not data.startswith(POINTER) and not HTML.match(data)
