"""Clients that stall, on loopback and against a server of the test's own."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support.processes import log_in
from tests.support.repos import JEKYLL
from webapp.launcher import connections

STALLS = [
    b"GET /login HTTP/1.1\r\nHost: 127.0.0.1",
    b"POST /login HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    b"Content-Length: 100\r\n\r\npassword=",
    b"POST /logout HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Length: 100\r\n\r\n",
]


@pytest.fixture
def pair(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.05)
    ours, theirs = socket.socketpair()
    with connections.ImpatientSocket(ours) as impatient, theirs:
        yield impatient, theirs


def test_a_client_that_stops_sending_is_hung_up_on(pair):
    ours, theirs = pair
    theirs.sendall(b"GET")
    assert ours.recv(100) == b"GET"
    assert ours.recv(100) == b""
    assert theirs.recv(100) == b""


def test_a_client_that_stops_reading_is_hung_up_on(pair):
    with pytest.raises(BrokenPipeError):
        pair[0].sendall(bytes(2**24))


@pytest.mark.slow
def test_pages_answer_while_more_clients_stall_than_there_are_threads(server):
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(server.url).port)
        stalled = [stack.enter_context(socket.create_connection(address, timeout=90)) for _ in range(270)]
        for number, connection in enumerate(stalled):
            connection.sendall(STALLS[number % len(STALLS)])
        assert httpx.get(f"{server.url}/login", timeout=90).status_code == 200
        for connection in stalled:
            while connection.recv(2**16):
                pass
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_a_form_that_is_cut_short_is_not_taken_for_the_whole(make_blog, server):
    make_blog(JEKYLL)
    with log_in(server.url) as browser, socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as cut:
        head = [
            "POST /blogs/pots/new HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: blog_manager={browser.cookies['blog_manager']}",
            f"X-CSRFToken: {browser.headers['X-CSRFToken']}",
            "Content-Type: application/x-www-form-urlencoded",
            "Content-Length: 100",
        ]
        cut.sendall("\r\n".join([*head, "", "title=Half+of+a+ti"]).encode())
        cut.shutdown(socket.SHUT_WR)
        assert cut.recv(100).startswith(b"HTTP/1.1 400")
