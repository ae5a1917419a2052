"""The tests' own guard, tried without connecting."""

import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.loopback import sitecustomize
from tests.support.processes import environment, is_dead


def test_the_guard_is_in_place_here_and_in_the_processes_that_tests_start():
    assert (socket.getaddrinfo, socket.socket.connect) == (sitecustomize.look_up, sitecustomize.connect)
    asking = "import socket; print(socket.getaddrinfo.__module__, socket.socket.connect.__module__)"
    assert subprocess.check_output([sys.executable, "-c", asking], env=environment()).split() == [b"sitecustomize"] * 2


def test_a_name_never_reaches_the_resolver(monkeypatch):
    monkeypatch.setattr(sitecustomize, "_look_up", lambda *arguments: arguments[-1])
    assert socket.getaddrinfo("pots.example", 443) == socket.AI_NUMERICHOST


def test_only_loopback_addresses_pass():
    sitecustomize.require_loopback("127.0.0.1")
    with pytest.raises(OSError, match="stay on loopback"):
        sitecustomize.require_loopback("192.0.2.1")


def runs_bluesky(process):
    return not is_dead(process) and "bluesky_server.mjs" in " ".join(process.cmdline())


@pytest.mark.slow
def test_the_official_bluesky_server_keeps_to_loopback(real_bluesky):
    [server] = [child for child in psutil.Process().children() if runs_bluesky(child)]
    sockets = server.net_connections("inet")
    assert [each.status for each in sockets].count("LISTEN") == 2  # It and the directory of identities.
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}
