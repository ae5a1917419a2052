"""A real Gitea on loopback."""

import getpass
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.processes import eventually

GITEA = """
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
"""


def free_port():
    """Return one below the range that the system hands out, so that no other test is given it before it is used."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", 20_000 + secrets.randbelow(10_000))) as probe:
            return probe.getsockname()[1]


@contextmanager
def serving(command, port, **options):
    def is_listening():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, **options) as process:
        try:
            eventually(is_listening, 90)
            yield
        finally:
            process.kill()


@contextmanager
def running_gitea(folder):
    """Yields a client of its API, for the user `writer`."""
    program = shutil.which("gitea") or pytest.skip("Needs gitea on PATH.")
    port = free_port()
    (folder / "app.ini").write_text(GITEA.format(port=port))
    command = [program, "--work-path", folder, "--config", folder / "app.ini"]
    options = {"env": {"PATH": os.environ["PATH"], "HOME": str(folder), "USER": getpass.getuser()}, "cwd": folder}
    subprocess.run([*command, "migrate"], check=True, capture_output=True, **options)
    password = secrets.token_hex(8)
    user = ["--username", "writer", "--email", "writer@example.org", "--password", password]
    create = [
        "admin",
        "user",
        "create",
        *user,
        "--must-change-password=false",
        "--access-token",
        "--access-token-scopes",
        "all",
    ]
    said = subprocess.run([*command, *create], check=True, capture_output=True, text=True, **options).stdout
    token = next(line.split()[-1] for line in said.splitlines() if "Access token" in line)
    headers = {"Authorization": f"token {token}"}
    with (
        serving([*command, "web"], port, stdout=subprocess.DEVNULL, **options),
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers=headers, timeout=60) as api,
    ):
        api.token = token
        api.password = password
        yield api
