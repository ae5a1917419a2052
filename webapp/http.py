"""The one door for outbound HTTP: time limits, a size cap, classified errors and the private-address guard."""

import ipaddress
import socket
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext
from typing import Any
from urllib import request as urllib_request

import httpx

from webapp.errors import PermanentError, TransientError

USER_AGENT = "blog-manager/0.1"
TIMEOUT = 30.0
MAX_BYTES = 25 * 2**20
MAX_REDIRECTS = 5
REPEATING_REDIRECTS = (307, 308)  # These ask for the same call again, body and all.
LOCAL_DOMAINS = (".local", ".localhost", ".internal", ".lan", ".home", ".corp", ".arpa", ".svc")


class Unreachable(TransientError):
    """No connection was made, so the service did nothing."""


class NoReply(TransientError):
    """The request may have been carried out; its reply never arrived."""


class PrivateHost(PermanentError):
    """A URL that the owner did not type leads into a private network."""

    def __init__(self, host: str) -> None:
        super().__init__(f"{host} is a private address, which is not fetched.")


def request(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    public_only: bool = False,
    typed_url: str = "",
    timeout: float | None = None,
    max_bytes: int = MAX_BYTES,
    **payload: Any,
) -> httpx.Response:
    """Make one call and return its reply, whatever the status.

    Set `public_only` for a URL that the owner did not type, such as one found in a repository. Then every step of the
    way must be public, except on the host and port of `typed_url`.
    Reads follow any redirect, but `headers` never follow one to another origin: they may hold a key.
    Writes follow only a 307 or 308 within their origin.
    """
    deadline = time.monotonic() + (timeout or TIMEOUT)
    target = _parse(url)
    vouched_for = _parse(typed_url).netloc if typed_url else None
    for _ in range(MAX_REDIRECTS + 1):
        must_be_public = public_only and target.netloc != vouched_for
        reply = _send(method, target, headers or {}, must_be_public, deadline, max_bytes, payload)
        is_read = method in ("GET", "HEAD")
        if not reply.has_redirect_location or not (is_read or reply.status_code in REPEATING_REDIRECTS):
            return reply
        onward = _parse(reply.headers["location"], base=target)
        if (onward.scheme, onward.netloc) != (target.scheme, target.netloc):
            if not is_read:
                return reply
            headers = None
        target = onward
        payload.pop("params", None)  # The new location has its own query.
    raise PermanentError(f"{target.host} redirected more than {MAX_REDIRECTS} times.")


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


def _send(
    method: str,
    url: httpx.URL,
    headers: Mapping[str, str],
    public_only: bool,
    deadline: float,
    max_bytes: int,
    payload: Mapping[str, Any],
) -> httpx.Response:
    host = url.raw_host.decode()
    proxy = _proxy_for(url)
    address = url
    if public_only and proxy:
        # The proxy must be given the name, or the certificate would be checked against a number.
        _require_public_name(host)
    elif public_only:
        # Connecting to the very address that was checked leaves DNS no second chance to name a private one.
        address = url.copy_with(host=public_address(host))
    headers = {"User-Agent": USER_AGENT, "Host": url.netloc.decode(), **headers}
    extensions = {} if proxy else {"sni_hostname": host}
    try:
        with (
            _client(proxy, deadline) as client,
            client.stream(method, address, headers=headers, extensions=extensions, **payload) as reply,
        ):
            body = bytearray()
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > max_bytes:
                    raise PermanentError(f"{host} sent more than the limit of {max_bytes / 2**20:g} MB.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        raise Unreachable(f"{host} could not be reached ({error}).") from None
    except (httpx.LocalProtocolError, UnicodeEncodeError):
        # The library's own message would quote the header, which may be a key.
        raise PermanentError(f"A key or name for {host} holds a character that cannot be sent.") from None
    except httpx.TimeoutException:
        raise NoReply(f"{host} did not answer in time.") from None
    except httpx.HTTPError:
        raise NoReply(f"{host} dropped the connection.") from None
    reply.headers.pop("content-encoding", None)
    return httpx.Response(
        reply.status_code, headers=reply.headers, content=bytes(body), request=httpx.Request(method, url)
    )


def _client(proxy: str | None, deadline: float) -> httpx.Client:
    timeout = max(0.1, deadline - time.monotonic())
    try:
        return httpx.Client(verify=trusted_certificates(), timeout=timeout, proxy=proxy, trust_env=False)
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
        name = host.rstrip(".")
        if "." not in name or name.endswith(LOCAL_DOMAINS):
            raise PrivateHost(host) from None


@cache
def trusted_certificates() -> SSLContext:
    return httpx.create_ssl_context()
