"""One self-describing client per service. docs/reference/platforms/adding.md explains how to add one."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from webapp.errors import PermanentError

if TYPE_CHECKING:
    from webapp.platforms.base import Platform

# Each is a module here. Pages list them in this order.
NAMES = ("devto", "hashnode", "medium", "listmonk", "buttondown", "mastodon", "bluesky")


@cache
def platform(name: str) -> "type[Platform]":
    if name not in NAMES:
        raise PermanentError(f"There is no platform called {name}. Choose from {', '.join(NAMES)}.")
    declared: type[Platform] = import_module(f"{__name__}.{name}").PLATFORM
    return declared


def all_platforms() -> "dict[str, type[Platform]]":
    return {name: platform(name) for name in NAMES}
