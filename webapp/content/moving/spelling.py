"""The ways in which one URL is spelt."""

import posixpath
import re
from urllib.parse import unquote

_NOT_ASCII = re.compile(r"(?:%[89A-Fa-f][0-9A-Fa-f])+")


def output_of(url: str) -> str:
    """Return the built file that a static host serves for a URL. Two pages cannot share one."""
    url = unquote(url)
    if url.endswith("/"):
        return url + "index.html"
    return url if url.endswith((".html", ".htm")) else url + ".html"


def below_base(url: str, base_path: str) -> str | None:
    """Return a URL from the top of the site, or None if it is outside the site."""
    return url[len(base_path) :] if url.startswith(base_path + "/") else None


def readable(url: str) -> str:
    """Return a URL with its letters as they are read. Spaces and signs stay encoded."""

    def letters(found: re.Match[str]) -> str:
        text = unquote(found[0])
        return text if text.isprintable() and "\ufffd" not in text else found[0]

    return _NOT_ASCII.sub(letters, url)


def relative(path: str, folder: str) -> str:
    """Return the way from a folder to a path, which keeps its final slash. Both count from the same top."""
    return posixpath.relpath("/" + path.lstrip("/"), "/" + folder.lstrip("/")) + ("/" if path.endswith("/") else "")
