"""gunicorn, on a socket that the launcher keeps open across its restarts."""

import errno
import signal
import socket
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from webapp.errors import PermanentError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PermanentError(f"Port {port} is already in use. Choose another with --port.") from None
        raise PermanentError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None


class Web(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._app, self._listener = app, listener
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener.fileno()}",
            "worker_class": "gthread",
            "threads": 256,  # Each open tab keeps one.
            "graceful_timeout": 2,
            "control_socket_disable": True,
            "loglevel": "warning",
            "post_worker_init": self._close_sockets_on_stop,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app

    def _close_sockets_on_stop(self, worker: Any) -> None:
        def stop(*received: Any) -> None:
            self._app.extensions["hub"].close()
            worker.handle_exit(*received)

        signal.signal(signal.SIGTERM, stop)
