"""The one door for outbound HTTP."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tests.standins.server import Reply, StandIn, let_pass_for_public, route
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


class Echo(StandIn):
    @route("POST", "/new")
    def echo(self, call):
        return [call.json, call.headers["Key"]]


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


@pytest.mark.parametrize(("status", "is_followed"), [(307, True), (308, True), (301, False)])
def test_a_write_is_repeated_at_a_new_place_only_when_asked_and_within_its_origin(status, is_followed):
    with Echo() as service, Echo() as other:
        service.fail(Reply(status, "", {"Location": "/new"}))
        reply = http.request("POST", f"{service.url}/old", headers={"Key": "secret"}, json={"a": 1})
        assert reply.json() == [{"a": 1}, "secret"] if is_followed else reply.status_code == status
        service.fail(Reply(status, "", {"Location": f"{other.url}/new"}))
        assert http.request("POST", f"{service.url}/old", json={}).status_code == status
        assert other.calls == []


def test_a_typed_host_cannot_redirect_to_another_private_one(site):
    assert http.request("GET", f"{site}/go?/echo", public_only=True, typed_url=site).is_success
    with Echo() as other, pytest.raises(http.PrivateHost):
        http.request("GET", f"{site}/go?{other.url}/", public_only=True, typed_url=site)
    assert other.calls == []


def test_the_system_is_never_asked_for_proxies(site, monkeypatch):
    for name in ("urllib.request.getproxies", "urllib.request.proxy_bypass", "httpx._utils.getproxies"):
        monkeypatch.setattr(name, lambda *_: pytest.fail("On macOS this aborts a forked process."))
    assert http.request("GET", f"{site}/echo").is_success


@pytest.fixture
def proxy(monkeypatch):
    """A proxy that notes what it is asked to connect to, and connects to nothing."""
    asked = []

    class Refusing(Handler):
        def do_CONNECT(self):
            asked.append(self.path)
            self.send_error(502)

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv("https_proxy", f"127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "")
        yield asked
        server.shutdown()


def test_a_proxy_is_given_the_name_so_that_the_certificate_can_match(proxy, monkeypatch):
    let_pass_for_public(monkeypatch, "photos.test")
    with pytest.raises(http.Unreachable):
        http.request("GET", "https://photos.test/a.jpg", public_only=True)
    with pytest.raises(http.PrivateHost):
        http.request("GET", "https://localhost/a.jpg", public_only=True)
    assert proxy == ["photos.test:443"]


def test_where_only_the_proxy_can_look_names_up_local_ones_are_still_refused(proxy, monkeypatch):
    look_up = socket.getaddrinfo

    def only_numbers(host, port, *_, **__):
        return look_up(host, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", only_numbers)
    for host, error in (("photos.test", http.Unreachable), ("nas", http.PrivateHost), ("nas.lan", http.PrivateHost)):
        with pytest.raises(error):
            http.request("GET", f"https://{host}/", public_only=True)
    assert proxy == ["photos.test:443"]
