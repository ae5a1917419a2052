"""gunicorn, on a socket that the launcher keeps open across its restarts."""

import errno
import signal
import socket
from types import FrameType

from flask import Flask
from gunicorn.app.base import BaseApplication

from webapp import settings
from webapp.errors import PermanentError
from webapp.launcher.connections import ImpatientWorker


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PermanentError(f"Port {port} is already in use. Choose another with --port.") from None
        raise PermanentError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None


def url_of(host: str, listener: socket.socket) -> str:
    """Return the URL at which the owner finds the pages."""
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    if ":" in shown:
        shown = f"[{shown}]"
    return settings.public_url() or f"http://{shown}:{listener.getsockname()[1]}"


class Web(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._app = app
        self._listener = listener
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener.fileno()}",
            "worker_class": ImpatientWorker,
            "sendfile": False,  # It would get round the worker's limit on waiting.
            "threads": 256,  # Each open tab keeps one.
            "graceful_timeout": 2,
            "control_socket_disable": True,
            "loglevel": "warning",
            "post_worker_init": self._close_sockets_on_stop,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        from webapp.views import editor_page  # Commands import this module too, and need no views.

        editor_page.compile_templates(self._app)
        return self._app

    def _close_sockets_on_stop(self, worker: ImpatientWorker) -> None:
        def stop(number: int, frame: FrameType | None) -> None:
            self._app.extensions["hub"].close()
            worker.handle_exit(number, frame)

        signal.signal(signal.SIGTERM, stop)
