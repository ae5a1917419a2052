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

import httpx

from webapp.errors import PermanentError, TransientError

USER_AGENT = "blog-manager/0.1"
TIMEOUT = 30.0
MAX_BYTES = 25 * 2**20
MAX_REDIRECTS = 5


class Unreachable(TransientError):
    """No connection was made, so the service did nothing."""


class NoReply(TransientError):
    """The request may have been carried out; its reply never arrived."""


def request(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    public_only: bool = False,
    timeout: float | None = None,
    max_bytes: int = MAX_BYTES,
    **payload: Any,
) -> httpx.Response:
    """Make one call and return its reply, whatever the status.

    Set `public_only` for an address that the owner did not type in Settings, such as one found in a post.
    Only reads follow redirects, and `headers` never follow one to another origin: they may hold a key.
    """
    timeout = timeout or TIMEOUT
    deadline = time.monotonic() + timeout
    target = _parse(url)
    for _ in range(MAX_REDIRECTS + 1):
        reply = _send(method, target, headers or {}, public_only, deadline, max_bytes, payload)
        if method not in ("GET", "HEAD") or not reply.has_redirect_location:
            return reply
        onward = _parse(reply.headers["location"], base=target)
        if (onward.scheme, onward.netloc) != (target.scheme, target.netloc):
            headers = None
        target, payload = onward, {}
    raise PermanentError(f"{target.host} redirected more than {MAX_REDIRECTS} times.")


def raise_if_busy(reply: httpx.Response, service: str) -> None:
    """Raise for the statuses that mean "try again later" at every service."""
    if reply.status_code == 429:
        raise TransientError(f"{service} asked us to slow down.", retry_after(reply))
    if reply.status_code == 408 or reply.is_server_error:
        raise TransientError(f"{service} is having trouble (HTTP {reply.status_code}).", retry_after(reply))


def retry_after(reply: httpx.Response) -> float:
    """The seconds that a reply's Retry-After asks for, given either as a number or as a date."""
    value = reply.headers.get("retry-after", "").strip()
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return 0.0


def public_address(host: str) -> str:
    """The address to connect to for `host`, provided that none of its addresses is private."""
    try:
        found = [ipaddress.ip_address(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        raise Unreachable(f"The host {host} could not be found.") from None
    for address in found:
        plain = getattr(address, "ipv4_mapped", None) or getattr(address, "sixtofour", None) or address
        if not plain.is_global or plain.is_multicast or plain.is_reserved:
            raise PermanentError(f"{host} is a private address, which is not fetched.")
    return str(found[0])


def _parse(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url.strip())
    except httpx.InvalidURL:
        raise PermanentError("That is not a valid web address.") from None
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise PermanentError("A web address must start with http:// or https://.")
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
    # Connecting to the very address that was checked leaves DNS no second chance to name a private one.
    address = url.copy_with(host=public_address(host)) if public_only else url
    headers = {"User-Agent": USER_AGENT, "Host": url.netloc.decode(), **headers}
    try:
        with (
            httpx.Client(verify=trusted_certificates(), timeout=max(0.1, deadline - time.monotonic())) as client,
            client.stream(method, address, headers=headers, extensions={"sni_hostname": host}, **payload) as reply,
        ):
            body = bytearray()
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > max_bytes:
                    raise PermanentError(f"{host} sent more than the limit of {max_bytes / 2**20:g} MB.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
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


@cache
def trusted_certificates() -> SSLContext:
    return httpx.create_ssl_context()
