"""What templates may call."""

import hashlib
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from flask import Flask, current_app, request, url_for
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket
from markupsafe import Markup

from webapp import settings
from webapp.messaging import broker
from webapp.messaging.live import render_partial
from webapp.models import Post, now, storage
from webapp.wording import counted

UNITS = [("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)]


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 365 * 86400  # Each URL holds its file's fingerprint.
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.bytecode_cache = _CompiledTemplates(str(settings.home() / "templates"))
    app.jinja_env.filters.update(counted=counted, when=when, day=day, number="{:,}".format, web_link=web_link)
    app.jinja_env.globals.update(
        partial=render_partial,
        asset=asset,
        with_query=with_query,
        post_link=post_link,
        # Every page has the banner, even one that says that the database is away. Neither of these asks it.
        queue_health=broker.health,
        storage_problem=storage.problem,
        Health=broker.Health,
    )


class _CompiledTemplates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # On a full disk, a page is needed to say so.
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def day(which: date) -> str:
    """Return a date as every list shows it, such as "4 May 2031"."""
    return f"{which.day} {which:%b %Y}"


def when(moment: datetime) -> Markup:
    """Return words such as "4 minutes ago". The page's script keeps it current."""
    seconds = (moment - now()).total_seconds()
    unit, size = next(((unit, size) for unit, size in UNITS if abs(seconds) >= size), UNITS[-1])
    amount = counted(round(abs(seconds) / size), unit)
    if seconds >= 1:
        text = f"in {amount}"
    elif seconds > -60:
        text = "just now"
    else:
        text = f"{amount} ago"
    return Markup('<time class="relative" datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), text)


def web_link(url: str | None) -> str:
    """Return a URL from a post or a service only if it is a web page's, so that it cannot run script."""
    return url if url and url.lower().startswith(("http://", "https://")) else "#"


def with_query(**changes: str | int | None) -> str:
    """Return this page's URL with some of its query changed. None removes a name."""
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
