"""The product's own processes."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.support.loopback import sitecustomize

TOP = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "tasks"]
PASSWORD = "a long enough password"


def eventually(check, seconds=30):
    """The first true value that `check` returns. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.03)
    return value


def environment(**changes):
    """None removes a variable. The process stays on loopback, as this one does."""
    path = os.pathsep.join(map(str, [TOP, Path(sitecustomize.__file__).parent]))
    variables = {**os.environ, "PYTHONPATH": path, **changes}
    return {name: str(value) for name, value in variables.items() if value is not None}


class Running:
    """A long-running command, such as `serve` or `worker`."""

    def __init__(self, *arguments, command=COMMAND, cwd=TOP, **variables):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            cwd=cwd,
            env=environment(**variables),
            start_new_session=True,
        )

    @property
    def output(self):
        return os.pread(self._log.fileno(), 2**24, 0).decode()

    def wait_until_healthy(self):
        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"running at (\S+)", self.output)

        self.url = eventually(announced, 120)[1]
        eventually(self.is_healthy)
        return self

    def is_healthy(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz").status_code == 200

    def family(self):
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def named(self, *names):
        """Its processes whose names start with one of these."""
        found = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                if process.name().startswith(names):
                    found.append(process)
        return found

    def kill(self):
        """Every process at once, as a power cut would."""
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


@contextmanager
def log_in(url):
    """An HTTP client for a running server, with the CSRF token in its headers."""
    with httpx.Client(base_url=url, timeout=60) as client:
        client.headers["X-CSRFToken"] = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/login").text)[1]
        assert client.post("/login", data={"password": PASSWORD}).status_code == 303
        yield client


def is_dead(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
