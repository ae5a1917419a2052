"""A private Valkey or Redis on a socket in the data folder."""

import fcntl
import logging
import shutil
import signal
import subprocess
import sys

from platformdirs import user_cache_path

from webapp import settings
from webapp.errors import PermanentError

PACKAGE = "valkey-server >=8,<10"

log = logging.getLogger(__name__)


def program() -> str:
    """Return the server on PATH, or else conda-forge's build, installed on first use."""
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return found
    cache = user_cache_path("blog-manager", ensure_exists=True)
    with (cache / "valkey.guard").open("a") as guard:
        fcntl.flock(guard, fcntl.LOCK_EX)
        if not (cache / "valkey/installed").exists():
            log.info("Installing Valkey from conda-forge, once, into %s", cache)
            # In a process of its own, because the installer's threads would not survive our forks.
            command = [sys.executable, "-m", "webapp.launcher.conda", PACKAGE, str(cache / "valkey")]
            done = subprocess.run(command, capture_output=True, text=True)
            if not (cache / "valkey/installed").exists():
                reason = done.stderr.strip().rpartition("\n")[2]
                raise PermanentError(f"Valkey could not be installed ({reason}). Put valkey-server on PATH instead.")
    return str(cache / "valkey/bin/valkey-server")


def run(server: str) -> None:
    """Run the server until it stops."""
    folder = settings.home() / "valkey"
    with (settings.home() / "valkey.guard").open("a") as guard:
        fcntl.flock(guard, fcntl.LOCK_EX)  # `serve` and `worker` may share a folder; the second stands by.
        folder.mkdir(exist_ok=True)
        options = {
            "port": "0",
            "unixsocket": str(settings.redis_socket()),
            "unixsocketperm": "700",
            "dir": str(folder),
            # Snapshots keep the dashboard's history. With an append-only file, a full disk would stop the queue too.
            "save": "60 1",
            "stop-writes-on-bgsave-error": "no",
            "logfile": str(settings.home() / "valkey.log"),
            "loglevel": "warning",
        }
        command = [server]
        for name, value in options.items():
            command += [f"--{name}", value]
        process = subprocess.Popen(command)
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        if process.wait() > 0:
            # It will not start on a damaged file. The database can fill the queue again.
            log.error("Valkey failed (see valkey.log in the data folder), and starts again empty.")
            shutil.rmtree(folder)
