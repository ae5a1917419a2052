"""The tests' own guard, tried without connecting."""

import socket
import subprocess
import sys

import pytest

from tests.support.loopback import sitecustomize
from tests.support.processes import environment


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
