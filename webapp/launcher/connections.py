"""A gunicorn worker that gives up on clients that stall. Otherwise each would keep one of its threads for ever."""

import errno
import socket
import struct
import time
from contextlib import suppress

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import TConn, ThreadWorker

PATIENCE_SECONDS = 10.0
MIN_BYTES_A_SECOND = 2000


class ImpatientWorker(ThreadWorker):  # type: ignore[misc]
    def enqueue_req(self, conn: TConn) -> None:
        if not isinstance(conn.sock, ImpatientSocket):
            conn.sock = ImpatientSocket(conn.sock)
        conn.sock.expect_request()
        super().enqueue_req(conn)

    def handle(self, conn: TConn) -> object:
        keeps_connection = super().handle(conn)
        if not keeps_connection:
            # gunicorn waits for the client to hang up in its main loop, where nobody else is served meanwhile.
            with suppress(OSError):
                close_graceful(socket.fromfd(conn.sock.fileno(), conn.sock.family, conn.sock.type))
                conn.sock.shutdown(socket.SHUT_RD)
        return keeps_connection


class ImpatientSocket(socket.socket):
    """Hangs up on a client that stops reading, or that sends its request too slowly.

    Only time spent waiting for the client counts, so a slow page, or a WebSocket with nothing to say, is not cut off.
    """

    def __init__(self, accepted: socket.socket) -> None:
        super().__init__(fileno=accepted.detach())
        self._limit_wait(socket.SO_SNDTIMEO, 3 * PATIENCE_SECONDS)
        self.expect_request()

    def expect_request(self) -> None:
        self._seconds_left = PATIENCE_SECONDS

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        self._limit_wait(socket.SO_RCVTIMEO, self._seconds_left)
        started = time.monotonic()
        try:
            data = super().recv(size, flags)
        except BlockingIOError:
            self._hang_up()
            return b""
        earned = len(data) / MIN_BYTES_A_SECOND - (time.monotonic() - started)
        self._seconds_left = min(self._seconds_left + earned, 3 * PATIENCE_SECONDS)
        return data

    def sendall(self, data: bytes, flags: int = 0, /) -> None:  # type: ignore[override]
        try:
            super().sendall(data, flags)
        except BlockingIOError:
            self._hang_up()
            raise BrokenPipeError(errno.EPIPE, "The client stopped reading.") from None

    def _limit_wait(self, option: int, seconds: float) -> None:
        whole, micro = divmod(int(max(seconds, 0.001) * 1_000_000), 1_000_000)  # Zero would mean no limit.
        self.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", whole, micro))

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)
