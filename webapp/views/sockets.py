"""The WebSocket: one subscription to Redis for the whole process, fanned out to each open tab."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, render_template, request
from flask_sock import Sock
from redis import RedisError
from redis.client import PubSub
from simple_websocket import Server

from webapp import settings
from webapp.errors import StorageError
from webapp.messaging import live
from webapp.models import db
from webapp.views.security import is_logged_in

MAX_TABS = 200  # Each keeps a thread, and pages need some too.
BACKLOG = 500
MAX_AT_ONCE = 50
LOGIN_CHECK_SECONDS = 20  # For a logout that was not heard of, because the queue was down.
RESTARTING = 1012  # The close code after which a tab reconnects.
LOGGED_OUT = 1008

Tab = Queue[str]  # The messages that one tab has yet to be sent.

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.extensions["hub"] = Hub(app)
    daemon = partial(threading.Thread, daemon=True)
    app.config["SOCK_SERVER_OPTIONS"] = {"ping_interval": 25, "max_message_size": 4096, "thread_class": daemon}
    app.before_request(_check_handshake)
    Sock(app).route("/ws", endpoint="socket")(_serve_tab)


class Hub:
    """Renders what is broadcast, once, and hands it to every tab."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._listener: threading.Thread | None = None
        self._starting = threading.Lock()
        self._banner = ""
        self.tabs: set[Tab] = set()
        self.closed = False

    def join(self) -> Tab:
        tab = Tab(BACKLOG)
        self.tabs.add(tab)
        with self._starting:
            if not self._listener:
                self._listener = threading.Thread(target=self._listen, daemon=True)
                self._listener.start()
        return tab

    def close(self) -> None:
        self.closed = True

    def _listen(self) -> None:
        while not self.closed:
            try:
                with live.subscribe() as subscription:
                    while not self.closed:
                        for name in _receive(subscription):
                            self._relay(name)
                        self._show_health()
            except RedisError:
                self._show_health()
                time.sleep(1)

    def _relay(self, name: str) -> None:
        if name == live.LOGOUT:
            self._send(name)
        elif self.tabs:
            try:
                with self._app.test_request_context():
                    self._send(live.fragment(name))
            except StorageError:
                pass  # The banner says so.
            except Exception:
                log.exception("%s could not be shown to open pages.", name)

    def _show_health(self) -> None:
        """Send the banner if it has changed."""
        with self._app.app_context():
            banner = render_template("_health.html")
        if banner != self._banner:
            self._banner = banner
            self._send(live.swap("health", banner, []))

    def _send(self, message: str) -> None:
        for tab in list(self.tabs):
            try:
                tab.put_nowait(message)
            except Full:
                self.tabs.discard(tab)  # It is closed, and catches up when it reconnects.


def _receive(subscription: PubSub) -> list[str]:
    """Wait up to a second for a broadcast, and return it with those that are right behind it, each once."""
    names: list[str] = []
    while len(names) < MAX_AT_ONCE:
        message = subscription.get_message(timeout=0 if names else 1)
        if message is None:
            break
        # A new subscription has missed whatever was sent without it.
        name = message["data"].decode() if message["type"] == "message" else live.EVERYTHING
        if name not in names:
            names.append(name)
    return names


def _check_handshake() -> None:
    if request.endpoint != "socket":
        return
    ours = {request.host, urlsplit(settings.public_url() or request.host_url).netloc}
    if request.headers.get("Origin", "").partition("://")[2] not in ours:
        abort(403, "The socket is only for this app's own pages.")
    if len(current_app.extensions["hub"].tabs) >= MAX_TABS or not request.environ.get("wsgi.multithread"):
        abort(503, "No thread is free for another socket.")


def _serve_tab(socket: Server) -> None:
    hub: Hub = current_app.extensions["hub"]
    tab = hub.join()
    try:
        socket.send(live.fragment(live.EVERYTHING))  # Catch up on what happened since the page was made.
        socket.close(_forward(hub, tab, socket))
    except OSError:
        pass  # The tab went away in the middle of a message.
    except StorageError:
        socket.close(RESTARTING)
    finally:
        hub.tabs.discard(tab)


def _forward(hub: Hub, tab: Tab, socket: Server) -> int:
    """Send the tab its messages for as long as it may have them, and return the code to close with."""
    check_login_at = 0.0
    while socket.connected and tab in hub.tabs and not hub.closed:
        if time.monotonic() >= check_login_at:
            if not is_logged_in():
                return LOGGED_OUT
            db.session.remove()  # An open tab must not keep a database connection.
            check_login_at = time.monotonic() + LOGIN_CHECK_SECONDS
        with suppress(Empty):
            message = tab.get(timeout=1)
            if message == live.LOGOUT:
                check_login_at = 0
            else:
                socket.send(message)
    return RESTARTING
