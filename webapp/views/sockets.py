"""The WebSocket: one subscription to Redis for the whole process, fanned out to each open tab."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, render_template, request
from flask_sock import Sock
from redis import RedisError

from webapp import settings
from webapp.messaging import broker, live
from webapp.models import db
from webapp.views.security import is_logged_in

MAX_TABS = 200  # Each keeps a thread, and pages need some too.
BACKLOG = 500
LOGIN_CHECK_SECONDS = 20
RESTARTING, LOGGED_OUT = 1012, 1008

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.extensions["hub"] = Hub(app)
    daemon = partial(threading.Thread, daemon=True)
    app.config["SOCK_SERVER_OPTIONS"] = {"ping_interval": 25, "max_message_size": 4096, "thread_class": daemon}
    app.before_request(_check_handshake)
    Sock(app).route("/ws", endpoint="socket")(_serve_tab)


class Hub:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._listener: threading.Thread | None = None
        self._starting = threading.Lock()
        self.tabs: set[Queue[str]] = set()
        self.closed = False

    def join(self) -> "Queue[str]":
        tab: Queue[str] = Queue(BACKLOG)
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
                self._relay()
            except RedisError:
                self._send(["health"])
                time.sleep(1)

    def _relay(self) -> None:
        with broker.redis().pubsub() as subscription:
            subscription.subscribe(live.CHANNEL)
            health = None
            while not self.closed:
                names: dict[str, None] = {}
                while len(names) < 50 and (message := subscription.get_message(timeout=0 if names else 1)):
                    # A new subscription has missed whatever was sent without it.
                    names[message["data"].decode() if message["type"] == "message" else live.EVERYTHING] = None
                if health != (health := broker.health()):
                    names["health"] = None
                self._send(list(names))

    def _send(self, names: list[str]) -> None:
        for name in names if self.tabs else ():
            try:
                with self._app.test_request_context():
                    is_health = name == "health"
                    message = live.swap(name, render_template("_health.html"), []) if is_health else live.fragment(name)
            except Exception:
                log.exception("%s could not be shown to open pages.", name)
                continue
            for tab in list(self.tabs):
                try:
                    tab.put_nowait(message)
                except Full:
                    self.tabs.discard(tab)  # It is closed, and catches up when it reconnects.


def _check_handshake() -> None:
    if request.endpoint != "socket":
        return
    ours = {request.host, urlsplit(settings.public_url() or request.host_url).netloc}
    if request.headers.get("Origin", "").partition("://")[2] not in ours:
        abort(403, "The socket is only for this app's own pages.")
    if len(current_app.extensions["hub"].tabs) >= MAX_TABS or not request.environ.get("wsgi.multithread"):
        abort(503, "No thread is free for another socket.")


def _serve_tab(socket: Any) -> None:
    hub: Hub = current_app.extensions["hub"]
    tab = hub.join()
    try:
        socket.send(live.fragment(live.EVERYTHING))  # Catch up on what happened since the page was made.
        while is_logged_in():
            db.session.remove()  # An open tab must not keep a database connection.
            check_at = time.monotonic() + LOGIN_CHECK_SECONDS
            while time.monotonic() < check_at:
                if hub.closed or tab not in hub.tabs or not socket.connected:
                    socket.close(RESTARTING)
                    return
                with suppress(Empty):
                    socket.send(tab.get(timeout=1))
        socket.close(LOGGED_OUT)
    except OSError:
        pass  # The tab went away in the middle of a message.
    finally:
        hub.tabs.discard(tab)
