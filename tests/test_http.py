"""The one door for outbound HTTP."""

import gzip
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from webapp import http
from webapp.errors import PermanentError, TransientError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, _, target = self.path[1:].partition("?")
        self.send_response(302 if target or kind == "loop" else 200)
        self.send_header("Location", target or "/loop")
        self.send_header("Content-Encoding", "gzip" if kind == "bomb" else "identity")
        self.end_headers()
        self.wfile.write(
            gzip.compress(b"0" * 5_000_000) if kind == "bomb" else self.headers.get("Key", "none").encode()
        )
        with suppress(OSError):
            while kind == "drip":
                time.sleep(0.1)
                self.wfile.write(b".")

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.1",
        "localhost",
        "2130706433",
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "169.254.1.1",
        "::1",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "224.0.0.1",
    ],
)
def test_the_guard_knows_a_private_address_without_connecting(host):
    with pytest.raises(PermanentError, match="private address"):
        http.public_address(host)


def test_a_key_follows_a_redirect_only_within_its_origin(site):
    assert http.request("GET", f"{site}/go?/echo", headers={"Key": "secret"}).text == "secret"
    elsewhere = site.replace("127.0.0.1", "localhost")
    assert http.request("GET", f"{site}/go?{elsewhere}/echo", headers={"Key": "secret"}).text == "none"


def test_a_reply_that_never_ends_times_out(site):
    with pytest.raises(http.NoReply, match="in time"):
        http.request("GET", f"{site}/drip", timeout=0.5)


@pytest.mark.parametrize(
    ("path", "reason"),
    [("bomb", "limit of 1 MB"), ("loop", "redirected more"), ("go?file:///x", "must start with http")],
)
def test_too_much_is_refused(site, path, reason):
    with pytest.raises(PermanentError, match=reason):
        http.request("GET", f"{site}/{path}", max_bytes=2**20)


def test_a_key_that_cannot_be_sent_is_not_quoted(site):
    with pytest.raises(PermanentError) as refusal:
        http.request("GET", f"{site}/echo", headers={"Key": "secret\n"})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(("header", "seconds"), [("120", 120), ("soon", 0), ("Mon, 01 Jan 2001 00:00:00 GMT", 0)])
def test_a_busy_service_says_how_long_to_wait(header, seconds):
    with pytest.raises(TransientError) as busy:
        http.raise_if_busy(httpx.Response(429, headers={"Retry-After": header}), "It")
    assert busy.value.retry_after == seconds
