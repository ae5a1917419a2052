"""What every stand-in shares: a loopback server, routes, a log of calls and faults on demand."""

import json
import re
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

FAULTS = ("500", "500 after acting", "429", "timeout", "lost reply")


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def arg(self, name, default=None):
        return self.query.get(name, [default])[0]

    def __str__(self):
        return f"{self.method} {self.path}"


class Reply(Exception):
    """Returned or raised by a route. A `body` that is not text is sent as JSON."""

    def __init__(self, status, body="", headers=None):
        self.status, self.body, self.headers = status, body, headers or {}


def route(method, pattern):
    def mark(handler):
        handler.route = method, re.compile(pattern)
        return handler

    return mark


def let_pass_for_public(monkeypatch, name):
    """Have the private-address guard take this one host name for public, and send its calls to loopback."""
    from webapp import http

    guard = http.public_address
    monkeypatch.setattr(http, "public_address", lambda host: "127.0.0.1" if host == name else guard(host))


class StandIn:
    """A platform's stand-in also has `settings` for connecting, `copies`, `delivered` and `revoke()`."""

    keeps_alive = False

    def __init__(self):
        self.calls = []
        self.connections = []
        self.statuses = Counter()
        self._faults = []
        self._windows = Counter()
        self._lock = threading.RLock()
        self._routes = [getattr(self, name) for name in dir(type(self)) if hasattr(getattr(type(self), name), "route")]
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def fail(self, fault, on="", skip=0, times=1):
        """Spoil calls whose "METHOD /path" matches `on`, after letting `skip` of them through.

        `fault` is one of FAULTS, a Reply to give instead of acting, or a function to run between acting and replying.
        """
        self._faults.append({"fault": fault, "on": on, "skip": skip, "times": times})

    def recover(self):
        self._faults.clear()

    def admit(self, call):
        """Raise a Reply to turn a call away before it is routed."""

    def over_limit(self, name, calls, seconds):
        """Count a call in a window aligned to the clock. Gives the seconds left in it once it is overfull."""
        window, elapsed = divmod(time.time(), seconds)
        self._windows[name, seconds, window] += 1
        return seconds - elapsed if self._windows[name, seconds, window] > calls else 0

    def answer(self, call):
        """The Reply to send, "hang", or None to drop the connection."""
        with self._lock:
            self.calls.append(call)
            fault = self._next_fault(call)
            if fault == "timeout":
                return "hang"
            instead = {"500": _TROUBLE, "429": Reply(429, "Retry later\n", {"Retry-After": "1"})}.get(fault, fault)
            reply = instead if isinstance(instead, Reply) else self._act(call)
            self.statuses[reply.status] += 1
        if callable(fault):
            fault()
        return {"lost reply": None, "500 after acting": _TROUBLE}.get(fault, reply)

    def _next_fault(self, call):
        for planned in self._faults:
            if planned["times"] and re.search(planned["on"], str(call)):
                counter = "skip" if planned["skip"] else "times"
                planned[counter] -= 1
                if counter == "times":
                    return planned["fault"]
        return None

    def _act(self, call):
        try:
            self.admit(call)
            for handler in self._routes:
                method, pattern = handler.route
                if method == call.method and (found := pattern.fullmatch(call.path)):
                    result = handler(call, *found.groups())
                    return result if isinstance(result, Reply) else Reply(200, result)
        except Reply as refusal:
            return refusal
        return Reply(404, {"error": "not found", "message": "404 unknown endpoint"})


_TROUBLE = Reply(500, "<html><h1>Something went wrong</h1></html>")


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def setup(self):
        self.server.standin.connections.append(self.client_address)
        if self.server.standin.keeps_alive:
            self.protocol_version, self.disable_nagle_algorithm = "HTTP/1.1", True
        super().setup()

    def handle(self):
        with suppress(ConnectionError):  # A client may hang up on a connection that is kept alive.
            super().handle()

    def handle_call(self):
        target = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.standin.answer(Call(self.command, target.path, parse_qs(target.query), self.headers, body))
        try:
            if reply == "hang":
                self.rfile.read(1)  # until the client gives up
            elif reply:
                self.send_reply(reply)
            else:
                self.close_connection = True
        except ConnectionError:
            pass  # the client was killed, as the test intended

    def send_reply(self, reply):
        is_json = not isinstance(reply.body, str | bytes)
        body = json.dumps(reply.body) if is_json else reply.body
        body = body.encode() if isinstance(body, str) else body
        self.send_response(reply.status)
        kind = "application/json" if is_json else "text/plain; charset=utf-8"
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_call

    def log_message(self, *_):
        pass
