"""What templates may call."""

import hashlib
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from flask import Flask, current_app, request, url_for
from jinja2 import FileSystemBytecodeCache
from markupsafe import Markup

from webapp import settings
from webapp.messaging import broker
from webapp.messaging.live import render_partial
from webapp.models import Post, now
from webapp.wording import counted

UNITS = [("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)]


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 365 * 86400  # Each address holds its file's fingerprint.
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    compiled = settings.home() / "templates"
    compiled.mkdir(exist_ok=True)
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(compiled))
    app.jinja_env.filters.update(counted=counted, when=when, number="{:,}".format, web_link=web_link)
    app.jinja_env.globals.update(
        partial=render_partial,
        asset=asset,
        with_query=with_query,
        post_link=post_link,
        queue_health=broker.health,
    )


def when(moment: datetime) -> Markup:
    """Such as "4 minutes ago". The page's script keeps it current."""
    seconds = (moment - now()).total_seconds()
    unit, size = next(((unit, size) for unit, size in UNITS if abs(seconds) >= size), UNITS[-1])
    amount = counted(round(abs(seconds) / size), unit)
    text = f"in {amount}" if seconds >= 1 else "just now" if seconds > -60 else f"{amount} ago"
    return Markup('<time class="relative" datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), text)


def web_link(address: str | None) -> str:
    """For an address that came from a post or a service, which must not be able to run script."""
    return address if address and address.lower().startswith(("http://", "https://")) else "#"


def with_query(**changes: Any) -> str:
    """This page's address with some of its query changed. None removes a name."""
    kept = [(name, value) for name, value in request.args.items(multi=True) if name not in changes and value]
    query = urlencode([*kept, *((name, value) for name, value in changes.items() if value is not None)])
    return f"{quote(request.path)}?{query}".rstrip("?")


def post_link(post: Post) -> str:
    return url_for("posts.show", name=post.blog.name, path=post.path)


def asset(name: str) -> str:
    return url_for("static", filename=name, v=_fingerprint(Path(str(current_app.static_folder), name)))


@cache
def _fingerprint(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:8]
