"""Functions that are imported when they are first called. Most commands need few of them."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any


@cache
def lazy(name: str) -> Callable[..., Any]:
    """Return a stand-in for the function `module:name`. The same name gives the same one."""
    return lambda *arguments, **options: resolve_name(name)(*arguments, **options)
