"""A blog's deployed site: one that follows the installation's index, and one of files that a test builds."""

import zlib
from html import escape
from urllib.parse import unquote

from sqlalchemy import NullPool, create_engine, text

from tests.standins.server import Reply, StandIn, route
from webapp import settings

POSTS = text("SELECT url, title, content, body_start FROM posts JOIN post_texts ON post_id = id WHERE NOT draft")


def page(title, body=""):
    return f"<html><head><title>{escape(title)} | Pots</title></head><body><h1>{escape(title)}</h1>{body}</body></html>"


class Site(StandIn):
    def __init__(self, *, has_posts=True):
        super().__init__()
        self.status = 200
        self.files = {"/": page("Home")}  # By path: bytes, HTML or a Reply.
        self.has_posts = has_posts
        self.catch_all = None  # What some hosts give, with a 200, for a page that they lack.

    @route("GET", "(.*)")
    def show(self, call, path):
        found = self.files.get(path) or self._post_at(path) or self.catch_all
        if isinstance(found, Reply):
            return found
        status = 404 if found is None and self.status == 200 else self.status
        return Reply(status, found or page("Not found"), {"Content-Type": "text/html; charset=utf-8"})

    def _post_at(self, path):
        if not self.has_posts:
            return None
        with create_engine(settings.database_url(), poolclass=NullPool).connect() as connection:
            posts = [each for each in connection.execute(POSTS) if unquote(each.url or "") == self.url + unquote(path)]
        bodies = (escape(bytes(each.content).decode()[each.body_start :]) for each in posts)
        return "".join(page(each.title, f"<p>{body}</p>") for each, body in zip(posts, bodies, strict=True))


class StaticSite(StandIn):
    """A host of static files, which answers conditional requests on connections that it keeps alive."""

    keeps_alive = True

    def __init__(self):
        super().__init__()
        self.files = {"/": page("Home")}  # By path, with any query: bytes, text or a Reply.
        self.catch_all = None

    @route("GET", "(.*)")
    def show(self, call, path):
        query = "".join(f"?{name}={values[0]}" for name, values in call.query.items())
        found = self.files.get(unquote(path) + query, self.catch_all)
        if found is None or isinstance(found, Reply):
            return found or Reply(404, page("Not found"), {"Content-Type": "text/html"})
        content = found.encode() if isinstance(found, str) else found
        etag = f'"{zlib.crc32(content)}"'
        if call.headers["If-None-Match"] == etag:
            return Reply(304, "", {"ETag": etag})
        kind = "text/html; charset=utf-8" if content.startswith(b"<html") else "application/octet-stream"
        return Reply(200, content, {"Content-Type": kind, "ETag": etag})

    def asked(self):
        """The paths that were requested since this was last called."""
        calls, self.calls = self.calls, []
        self.statuses.clear()
        return [unquote(call.path) for call in calls]

    def sitemap(self, paths, kind="urlset", item="url"):
        items = "".join(f"<{item}><loc>{escape(self._full(path))}</loc></{item}>" for path in paths)
        return f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{kind}>'

    def feed(self, titles):
        """An RSS feed of these titles, by path."""
        items = "".join(
            f"<item><title>{escape(title)}</title><link>{escape(self._full(path))}</link></item>"
            for path, title in titles.items()
        )
        return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Pots</title>{items}</channel></rss>'

    def _full(self, path):
        return self.url + path if path.startswith("/") else path


def links(titles):
    """A list of links with these titles, by path."""
    return "".join(f'<h2><a href="{escape(path)}">{escape(title)}</a></h2>' for path, title in titles.items())
