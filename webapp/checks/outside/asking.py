"""Asking other sites whether links work: many hosts at a time, but each one slowly, and never a private one."""

import queue
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import httpx

from webapp import http
from webapp.errors import Failure

HOSTS_AT_ONCE = 128
INTERVAL = 0.25  # Seconds from the start of one request to a host to that of the next. They never overlap.
TIMEOUT = 20
MAX_REDIRECTS = 10
MAX_BYTES = 64 * 1024  # A shorter page is read to its end, so that the connection can be used again.
MAX_SETBACKS = 3  # In a row, after which a host is left alone for this check.
MAX_WAIT = 30  # For a host that asks us to slow down.
HEADERS = {"Accept": "text/html,*/*;q=0.8"}  # Some sites answer 404 to a request that does not ask for a page.


class Sign(Enum):
    WORKS = auto()
    GONE = auto()  # The site says so.
    DOWN = auto()  # No answer, or a server's error. Our own network could be the cause.
    UNKNOWN = auto()
    PRIVATE = auto()


class Look(NamedTuple):
    sign: Sign
    reason: str = ""  # It follows the URL.
    moved_to: str = ""  # Where permanent redirects lead, or the same URL with https.


class _Reply(NamedTuple):
    status: int
    location: str | None = None


class Stopped(Exception):
    pass


@dataclass
class _Host:
    turn: threading.Lock = field(default_factory=threading.Lock)
    free_at: float = 0
    # A URL may also be another's https twin, or where its redirect leads.
    replies: dict[tuple[str, bytes, bytes], _Reply | Look] = field(default_factory=dict)


@dataclass
class _Setbacks:
    """How often in a row one origin has failed or refused as a whole, and how it did last."""

    count: int = 0
    look: Look | None = None


class Asker(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._hosts: dict[str, _Host] = {}
        self._setbacks: dict[tuple[str, bytes], _Setbacks] = {}
        self._stopped = threading.Event()
        self._pool = ThreadPoolExecutor(HOSTS_AT_ONCE)
        self.callback(self._pool.shutdown, wait=False, cancel_futures=True)
        self.callback(self._stopped.set)

    def look_at_each(self, urls: Iterable[str], every: float = 0.5) -> Iterator[list[tuple[str, Look]]]:
        """Yield the looks in the order in which they end, as a list `every` so many seconds. It may be empty."""
        lanes = defaultdict(list)
        for url in urls:
            lanes[_host_of(url)].append(url)
        ended: queue.SimpleQueue[tuple[str, Look] | Exception] = queue.SimpleQueue()

        def run(lane: list[str]) -> None:
            try:
                with http.Session() as session:
                    for url in lane:
                        ended.put((url, self.look_at(session, url)))
            except Exception as error:
                ended.put(error)

        http.trusted_certificates()  # Once, rather than in every thread.
        for lane in sorted(lanes.values(), key=len, reverse=True):
            self._pool.submit(run, lane)
        left = sum(map(len, lanes.values()))
        while left:
            looks, until = [], time.monotonic() + every
            while left and (wait := until - time.monotonic()) > 0:
                try:
                    outcome = ended.get(timeout=wait)
                except queue.Empty:
                    break
                if isinstance(outcome, Exception):
                    raise outcome
                looks.append(outcome)
                left -= 1
            yield looks

    def look_at(self, session: http.Session, url: str) -> Look:
        try:
            asked = httpx.URL(url)
            look = self._follow(session, asked)
            if asked.scheme == "http" and not asked.port and not look.moved_to and look.sign in (Sign.WORKS, Sign.DOWN):
                secure = self._follow(session, asked.copy_with(scheme="https"), max_redirects=0)
                if secure.sign is Sign.WORKS:
                    return Look(Sign.WORKS, moved_to="https" + url[4:])
            return look
        except (httpx.InvalidURL, UnicodeError):
            return Look(Sign.UNKNOWN, "is not a valid URL, or leads to one that is not")

    def _follow(self, session: http.Session, asked: httpx.URL, max_redirects: int = MAX_REDIRECTS) -> Look:
        url, moved_to, is_permanent = asked, "", True
        for _ in range(max_redirects + 1):
            reply = self._request(session, url)
            if isinstance(reply, Look):
                is_led_there = reply.sign is Sign.PRIVATE and url is not asked
                return Look(Sign.UNKNOWN, "redirects to a private address") if is_led_there else reply
            if reply.location is None:
                if _is_deep(asked) and not _is_deep(url) and url.host.removeprefix("www.") == _host_of(str(asked)):
                    return Look(Sign.UNKNOWN, "now leads to the site's home page")
                # A page that only a login or a choice of language leads to is no new home.
                return Look(Sign.WORKS, moved_to=moved_to if is_permanent and url != asked else "")
            is_permanent &= reply.status in (301, 308)
            url = url.join(reply.location)
            moved_to = str(url)
        return Look(Sign.UNKNOWN, "redirects without end")  # Often for want of a cookie.

    def _request(self, session: http.Session, url: httpx.URL) -> _Reply | Look:
        """Return a reply that is a page or a redirect, or else what went wrong."""
        if url.userinfo or http.is_local_name(url.host):
            return Look(Sign.PRIVATE)
        host = self._hosts.setdefault(url.host.removeprefix("www."), _Host())
        page = (url.scheme, url.netloc, url.raw_path)
        with host.turn:
            if page not in host.replies:
                host.replies[page] = self._send(session, url, host)
            return host.replies[page]

    def _send(self, session: http.Session, url: httpx.URL, host: _Host) -> _Reply | Look:
        setbacks = self._setbacks.setdefault((url.scheme, url.netloc), _Setbacks())
        if setbacks.look and setbacks.count >= MAX_SETBACKS:
            return setbacks.look
        if self._stopped.wait(max(0, host.free_at - time.monotonic())):
            raise Stopped
        host.free_at = time.monotonic() + INTERVAL
        try:
            reply = session.request(
                "GET",
                str(url),
                headers=HEADERS,
                public_only=True,
                timeout=TIMEOUT,
                max_bytes=MAX_BYTES,
                follow_redirects=False,
                wants_body=False,
            )
        except http.PrivateHost:
            return Look(Sign.PRIVATE)
        except Failure as failure:
            setbacks.count, setbacks.look = setbacks.count + 1, _silence(failure)
            return setbacks.look
        if reply.status_code == 429 or (reply.status_code == 503 and http.retry_after(reply)):
            wait = http.retry_after(reply)
            host.free_at += wait if wait <= MAX_WAIT else 0
            setbacks.count += 1 if wait <= MAX_WAIT else MAX_SETBACKS
            setbacks.look = Look(Sign.UNKNOWN, "is on a site that asked us to slow down")
            return setbacks.look
        setbacks.count = 0
        if reply.has_redirect_location:
            return _Reply(reply.status_code, reply.headers["location"])
        return _Reply(reply.status_code) if reply.is_success else _refusal(reply.status_code)


def _silence(failure: Failure) -> Look:
    if isinstance(failure, http.Untrusted):
        return Look(Sign.UNKNOWN, "has a certificate that could not be verified")  # Browsers mend some such faults.
    if isinstance(failure, http.Unreachable):
        return Look(Sign.DOWN, "could not be reached")
    return Look(Sign.UNKNOWN, "gave no answer")  # Which is how some sites treat robots.


def _refusal(status: int) -> Look:
    if status in (404, 410):
        return Look(Sign.GONE, f"answered {status}")
    if 500 <= status < 600 and status != 503:
        return Look(Sign.DOWN, f"answered {status}")
    return Look(Sign.UNKNOWN, f"turned our robot away ({status})")


def _is_deep(url: httpx.URL) -> bool:
    name = url.path.strip("/").lower()
    return bool(url.query or name) and not name.startswith(("index.", "default."))


def _host_of(url: str) -> str:
    return url.partition("//")[2].partition("/")[0].partition(":")[0].lower().removeprefix("www.")
