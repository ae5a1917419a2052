"""A blog's deployed site: a page for each post in the installation's index, and 404 for the rest."""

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
