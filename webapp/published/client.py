"""Asking one host politely: by its robots.txt, a few requests at a time, and never anywhere else."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import httpx
from protego import Protego

from webapp import http
from webapp.errors import PermanentError, TransientError
from webapp.models.bulk import in_chunks
from webapp.models.site_visit import Validators
from webapp.published.host import Host, origin_of, target_of
from webapp.published.live_page import IF_PRIVATE, TIMEOUT, answered
from webapp.published.page import Page, resolve

AT_ONCE = 4
MAX_SECONDS = 600
MAX_CRAWL_DELAY = 60
MAX_FAULTS = 3  # Timeouts and server errors in one visit.
MAX_REFUSALS = 20  # In a row.
GONE = (404, 410)
ROBOT = http.USER_AGENT.partition("/")[0]
NO_VALIDATORS = Validators()


class Limits(NamedTuple):
    max_bytes: int
    seconds: float


PAGE_LIMITS = Limits(10 * 2**20, TIMEOUT)
LIST_LIMITS = Limits(50 * 2**20, 30)  # The size is the most that a sitemap may have.


class SiteTrouble(TransientError):
    """The site cannot be read any further for now."""


class OutOfTime(SiteTrouble):
    """The site is sound, but too slow or too large for one visit."""


class Unanswered(PermanentError):
    """One URL says nothing either way. Others may."""


class OffLimits(Unanswered):
    """The URL is not ours to request."""


class LeadsAway(OffLimits):
    """The URL redirects to another host."""


class Refused(Unanswered):
    """A 403 or the like. Some hosts turn robots away with it, and some say it of every file that they lack."""


class Answer(NamedTuple):
    """A file, word that it is unchanged, or word that there is none."""

    url_path: str  # After any redirects.
    reply: httpx.Response
    page: Page | None  # The file, if it is HTML.

    @property
    def is_gone(self) -> bool:
        return self.reply.status_code in GONE

    @property
    def is_unchanged(self) -> bool:
        return self.reply.status_code == 304

    @property
    def validators(self) -> Validators:
        etag, modified, sent = (self.reply.headers.get(name, "") for name in ("etag", "last-modified", "date"))
        # These dates go by seconds, so a file that is new this second may change again unnoticed.
        return Validators(self.url_path, _sendable(etag), "" if modified == sent else _sendable(modified))


class Client(ExitStack):
    """One visit's requests to a host."""

    def __init__(self, host: Host, typed_site_url: str) -> None:
        super().__init__()
        self.host = host
        self.origin = host.origin
        self.delay = 0.0
        self.between: Callable[[], None] = lambda: None  # Is called between requests, and may raise to end the visit.
        self._typed_site_url = typed_site_url
        self._robots = Protego.parse("")
        self._deadline = time.monotonic() + MAX_SECONDS
        self._last_turn = 0.0
        self._faults = 0
        self._refusals = 0
        self._trouble: SiteTrouble | None = None
        self._lock = threading.Lock()
        self._slots = threading.Semaphore(AT_ONCE)  # A single request may go beside those of the pool.
        self._stopped = threading.Event()
        self._session = self.enter_context(http.Session())
        self._pool = ThreadPoolExecutor(AT_ONCE)
        self.callback(self._pool.shutdown, wait=False, cancel_futures=True)
        self.callback(self._stopped.set)

    def obey(self, rules: str) -> None:
        self._robots = Protego.parse(rules)
        self.delay = self._robots.crawl_delay(ROBOT) or 0
        if self.delay > MAX_CRAWL_DELAY:
            raise SiteTrouble(
                f"The site's robots.txt asks for {self.delay:g} seconds between requests, "
                f"which is more than the limit of {MAX_CRAWL_DELAY}."
            )

    @property
    def announced_sitemaps(self) -> list[str]:
        return list(self._robots.sitemaps)

    def get(self, url_path: str, known: Validators = NO_VALIDATORS, limits: Limits = PAGE_LIMITS) -> Answer:
        self.between()
        return self._follow(url_path, known, limits)

    def get_each(self, known: Mapping[str, Validators]) -> Iterator[tuple[str, Answer | Unanswered]]:
        """Request each of these paths, and yield what came of it, in order."""

        def ask(url_path: str) -> Answer | Unanswered:
            try:
                return self._follow(url_path, known[url_path], PAGE_LIMITS)
            except Unanswered as silence:
                return silence

        for paths in in_chunks(known, 8 * AT_ONCE):  # Pages must not pile up in memory faster than they are read.
            for outcome in zip(paths, self._pool.map(ask, paths), strict=True):
                yield outcome
                self.between()

    def _follow(self, url_path: str, known: Validators, limits: Limits) -> Answer:
        asked = self.origin + url_path
        for _ in range(http.MAX_REDIRECTS + 1):
            url = self.origin + url_path
            with self._slots:
                reply = self._request(url, _conditions(known) if known.url_path == url_path else {}, limits)
            page = Page.of(reply) if reply.is_success and _is_html(reply) else None
            onward = resolve(url, reply.headers["location"]) if reply.has_redirect_location else None
            if page and page.forwards_to and not page.is_at(page.forwards_to):
                onward = page.forwards_to
            if onward is None:
                self._require_answer(url, reply)
                return Answer(url_path, reply, page)
            if not self.host.owns(onward):
                raise LeadsAway(f"{asked} leads to {origin_of(onward)}, which is not the blog's host.")
            if target_of(onward) == url_path and not (url.startswith("https:") and onward.startswith("http:")):
                self.origin = origin_of(onward)  # The site prefers https, or the other spelling of its name.
            url_path = target_of(onward)
        raise Unanswered(f"{asked} redirects more than {http.MAX_REDIRECTS} times.")

    def _request(self, url: str, headers: Mapping[str, str], limits: Limits) -> httpx.Response:
        if not self._robots.can_fetch(url, ROBOT):
            raise OffLimits(f"The site's robots.txt does not let {ROBOT} read {url}.")
        self._wait_for_turn()
        try:
            return self._session.request(
                "GET",
                url,
                headers=headers,
                public_only=True,
                typed_url=self._typed_site_url,
                timeout=min(limits.seconds, http.TIMEOUT),
                max_bytes=limits.max_bytes,
                follow_redirects=False,
            )
        except http.PrivateHost as error:
            raise self._stop(f"{error} {IF_PRIVATE}") from None
        except http.Unreachable as error:
            raise self._stop(str(error)) from None
        except TransientError as error:
            raise self._fault(str(error)) from None
        except PermanentError as error:
            raise Unanswered(f"{url} was not read. {error}") from None

    def _wait_for_turn(self) -> None:
        with self._lock:
            self._last_turn = turn = max(time.monotonic(), self._last_turn + self.delay)
        if turn > self._deadline:
            raise OutOfTime(f"The site was not read to the end in {MAX_SECONDS // 60} minutes. More follows later.")
        if self._stopped.wait(max(0, turn - time.monotonic())):
            raise self._trouble or SiteTrouble("The visit has ended.")

    def _require_answer(self, url: str, reply: httpx.Response) -> None:
        status = reply.status_code
        if reply.is_success or status in (304, *GONE):
            self._refusals = 0
        elif status == 429 or (reply.is_server_error and http.retry_after(reply)):
            raise self._stop(answered(url, status), http.retry_after(reply))
        elif reply.is_server_error:
            raise self._fault(answered(url, status))
        else:
            self._refusals += 1
            raise (self._stop if self._refusals >= MAX_REFUSALS else Refused)(answered(url, status))

    def _fault(self, message: str) -> Exception:
        self._faults += 1
        return self._stop(message) if self._faults >= MAX_FAULTS else Unanswered(message)

    def _stop(self, message: str, retry_after: float = 0) -> SiteTrouble:
        """Have every thread give up, for the first reason that any of them met."""
        self._trouble = self._trouble or SiteTrouble(message, retry_after)
        self._stopped.set()
        return self._trouble


def _is_html(reply: httpx.Response) -> bool:
    start = reply.content[:200].lstrip().lower()
    return "html" in reply.headers.get("content-type", "") or start.startswith((b"<!doctype html", b"<html"))


def _conditions(known: Validators) -> dict[str, str]:
    conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
    return {name: value for name, value in conditions.items() if value}


def _sendable(value: str) -> str:
    return value if value.isascii() and value.isprintable() and len(value) < 500 else ""
