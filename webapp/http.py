"""The one door for outbound HTTP: time limits, a size cap, classified errors and the private-address guard."""

import gzip
import io
import ipaddress
import socket
import threading
import time
import zlib
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext, SSLError
from typing import Any, NamedTuple
from urllib import request as urllib_request

import httpx

from webapp.errors import PermanentError, TransientError

USER_AGENT = "blog-manager/0.2"
TIMEOUT = 30.0
MAX_BYTES = 25 * 2**20
MAX_REDIRECTS = 5
REPEATING_REDIRECTS = (307, 308)  # These ask for the same call again, body and all.
LOCAL_DOMAINS = (".local", ".localhost", ".internal", ".lan", ".home", ".corp", ".arpa", ".svc")


class Unreachable(TransientError):
    """No connection was made, so the service did nothing."""


class Untrusted(Unreachable):
    """A server is there, but no secure connection could be agreed with it."""


class NoReply(TransientError):
    """The request may have been carried out; its reply never arrived."""


class PrivateHost(PermanentError):
    """A URL that the owner did not type leads into a private network."""

    def __init__(self, host: str) -> None:
        super().__init__(f"{host} is a private address, which is not fetched.")


class TooLarge(PermanentError):
    def __init__(self, host: str, max_bytes: int) -> None:
        super().__init__(f"{host} sent more than the limit of {max_bytes / 2**20:g} MB.")


def request(method: str, url: str, **options: Any) -> httpx.Response:
    """Make one call on a connection of its own. The options are those of `Session.request`."""
    with Session() as session:
        return session.request(method, url, **options)


class Session(ExitStack):
    """Connections that stay open from one call to the next. Threads may share them."""

    def __init__(self) -> None:
        super().__init__()
        self._routes: dict[tuple[str, bytes, bool], _Route] = {}
        self._lock = threading.Lock()

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        public_only: bool = False,
        typed_url: str = "",
        timeout: float | None = None,
        max_bytes: int = MAX_BYTES,
        follow_redirects: bool = True,
        wants_body: bool = True,
        **payload: Any,
    ) -> httpx.Response:
        """Make one call and return its reply, whatever the status.

        Set `public_only` for a URL that the owner did not type, such as one found in a repository. Then every step of
        the way must be public, except on the host and port of `typed_url`.
        Reads follow any redirect, but `headers` never follow one to another origin: they may hold a key.
        Writes follow only a 307 or 308 within their origin.
        Without `wants_body` the reply is empty, and a body over `max_bytes` is left unread rather than refused.
        """
        deadline = time.monotonic() + (timeout or TIMEOUT)
        target = _parse(url)
        vouched_for = _parse(typed_url).netloc if typed_url else None
        is_read = method in ("GET", "HEAD")
        for _ in range(MAX_REDIRECTS + 1):
            route = self._route(target, must_be_public=public_only and target.netloc != vouched_for)
            reply = _send(route, method, target, headers or {}, deadline, max_bytes, wants_body, payload)
            may_follow = follow_redirects and (is_read or reply.status_code in REPEATING_REDIRECTS)
            if not reply.has_redirect_location or not may_follow:
                return reply
            onward = _parse(reply.headers["location"], base=target)
            if (onward.scheme, onward.netloc) != (target.scheme, target.netloc):
                if not is_read:
                    return reply
                headers = None
            target = onward
            payload.pop("params", None)  # The new location has its own query.
        raise PermanentError(f"{target.host} redirected more than {MAX_REDIRECTS} times.")

    def _route(self, url: httpx.URL, must_be_public: bool) -> "_Route":
        # Names that share an address must not share a connection, whose certificate was checked for one of them.
        key = url.scheme, url.netloc, must_be_public
        with self._lock:
            if key not in self._routes:
                self._routes[key] = _open_route(url, must_be_public)
                self.callback(self._routes[key].client.close)
            return self._routes[key]


def inflate(data: bytes, host: str, max_bytes: int) -> bytes:
    """Return what gzipped data holds, stopping as soon as that is too much."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            plain = file.read(max_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise NoReply(f"{host} sent compressed data that is damaged.") from None
    if len(plain) > max_bytes:
        raise TooLarge(host, max_bytes)
    return plain


def raise_if_busy(reply: httpx.Response, service: str) -> None:
    """Raise for the statuses that mean "try again later" at every service."""
    if reply.status_code == 429:
        raise TransientError(f"{service} asked us to slow down.", retry_after(reply))
    if reply.status_code == 408 or reply.is_server_error:
        raise TransientError(f"{service} is having trouble (HTTP {reply.status_code}).", retry_after(reply))


def retry_after(reply: httpx.Response) -> float:
    """Return the seconds that a reply's Retry-After asks for, given either as a number or as a date."""
    value = reply.headers.get("retry-after", "").strip()
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return 0.0


def public_address(host: str) -> str:
    """Return the IP address to connect to for `host`, provided that none of its addresses is private."""
    try:
        found = [ipaddress.ip_address(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        raise Unreachable(f"The host {host} could not be found.") from None
    for address in found:
        plain = getattr(address, "ipv4_mapped", None) or getattr(address, "sixtofour", None) or address
        if not plain.is_global or plain.is_multicast or plain.is_reserved:
            raise PrivateHost(host)
    return str(found[0])


def _parse(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url.strip())
    except httpx.InvalidURL:
        raise PermanentError("That is not a valid URL.") from None
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise PermanentError("A URL must start with http:// or https://.")
    return parsed


class _Route(NamedTuple):
    """The way to one origin."""

    client: httpx.Client
    address: str | None  # To connect to in place of the name.
    has_proxy: bool


def _open_route(url: httpx.URL, must_be_public: bool) -> _Route:
    host = url.raw_host.decode()
    proxy = _proxy_for(url)
    address = None
    if must_be_public and proxy:
        # The proxy must be given the name, or the certificate would be checked against a number.
        _require_public_name(host)
    elif must_be_public:
        # Connecting to the very address that was checked leaves DNS no second chance to name a private one.
        address = public_address(host)
    return _Route(_client(proxy), address, bool(proxy))


def _send(
    route: _Route,
    method: str,
    url: httpx.URL,
    headers: Mapping[str, str],
    deadline: float,
    max_bytes: int,
    wants_body: bool,
    payload: Mapping[str, Any],
) -> httpx.Response:
    host = url.raw_host.decode()
    address = url.copy_with(host=route.address) if route.address else url
    headers = {"User-Agent": USER_AGENT, "Host": url.netloc.decode(), "Accept-Encoding": "gzip", **headers}
    extensions = {} if route.has_proxy else {"sni_hostname": host}
    timeout = max(0.1, deadline - time.monotonic())
    body = bytearray()
    try:
        with route.client.stream(
            method, address, headers=headers, extensions=extensions, timeout=timeout, **payload
        ) as reply:
            for chunk in reply.iter_raw():  # The library would unpack each chunk whole, however large that is.
                body += chunk
                if len(body) > max_bytes and not wants_body:
                    break
                if len(body) > max_bytes:
                    raise TooLarge(host, max_bytes)
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        kind = Untrusted if _is_about_tls(error) else Unreachable
        raise kind(f"{host} could not be reached ({error}).") from None
    except (httpx.LocalProtocolError, UnicodeEncodeError):
        # The library's own message would quote the header, which may be a key.
        raise PermanentError(f"A key or name for {host} holds a character that cannot be sent.") from None
    except httpx.TimeoutException:
        raise NoReply(f"{host} did not answer in time.") from None
    except httpx.HTTPError:
        raise NoReply(f"{host} dropped the connection.") from None
    is_packed = "gzip" in reply.headers.pop("content-encoding", "").lower()
    content = b"" if not wants_body else inflate(bytes(body), host, max_bytes) if is_packed else bytes(body)
    return httpx.Response(reply.status_code, headers=reply.headers, content=content, request=httpx.Request(method, url))


def _is_about_tls(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, SSLError) or _is_about_tls(error.__cause__ or error.__context__))


def _client(proxy: str | None) -> httpx.Client:
    try:
        return httpx.Client(verify=trusted_certificates(), proxy=proxy, trust_env=False)
    except (ImportError, ValueError, httpx.InvalidURL):
        raise PermanentError("The proxy in the environment cannot be used. It must be an http or https URL.") from None


def _proxy_for(url: httpx.URL) -> str | None:
    # From the environment alone. Left to itself, httpx asks macOS too, which aborts a process that was forked.
    proxies = urllib_request.getproxies_environment()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    host = f"{url.host}:{url.port}" if url.port else url.host
    if not proxy or urllib_request.proxy_bypass_environment(host, proxies):  # type: ignore[attr-defined]
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _require_public_name(host: str) -> None:
    try:
        public_address(host)
    except Unreachable:
        # On some networks only the proxy can look up outside names.
        if is_local_name(host):
            raise PrivateHost(host) from None


def is_local_name(host: str) -> bool:
    name = host.rstrip(".")
    return "." not in name or name.endswith(LOCAL_DOMAINS)


@cache
def trusted_certificates() -> SSLContext:
    return httpx.create_ssl_context()
