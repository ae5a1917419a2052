"""Keep a process from looking up or contacting any host but this machine, whatever a test's blog names.

The tests import this. The processes that they start find it on their path, and Python runs it by its name.
"""

import errno
import ipaddress
import socket

_look_up, _connect = socket.getaddrinfo, socket.socket.connect


def look_up(host, port, family=0, type=0, proto=0, flags=0):
    numbers_only = 0 if host in (None, "localhost") else socket.AI_NUMERICHOST
    return _look_up(host, port, family, type, proto, flags | numbers_only)


def require_loopback(host):
    for *_, (address, *_) in look_up(host, None):
        if not ipaddress.ip_address(address).is_loopback:
            raise OSError(errno.ENETUNREACH, f"Tests stay on loopback, and {host} is not there")


def connect(self, address):
    if self.family in (socket.AF_INET, socket.AF_INET6):
        require_loopback(address[0])
    return _connect(self, address)


socket.getaddrinfo, socket.socket.connect = look_up, connect
