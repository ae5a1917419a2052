"""Loopback stand-ins for outside services. Each enforces the rules of the real one."""

from importlib import import_module


def for_platform(name):
    return import_module(f"{__name__}.{name}").STANDIN()
