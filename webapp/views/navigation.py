"""The places that the sidebar and the command palette lead to."""

from typing import NamedTuple

from flask import Flask, request
from sqlalchemy import select

from webapp.errors import StorageError
from webapp.models import Blog, db, storage


class Section(NamedTuple):
    """One of the pages that every blog has."""

    label: str
    icon: str
    endpoint: str

    @property
    def blueprint(self) -> str:
        return self.endpoint.partition(".")[0]


POSTS = Section("Posts", "post", "posts.index")
PAGES = Section("Pages", "page", "posts.pages")
SECTIONS = [
    POSTS,
    PAGES,
    Section("Tags", "tag", "tags.index"),
    Section("Front matter", "panel", "keys.index"),
    Section("Find and replace", "search", "replace.index"),
    Section("Media", "image", "media.index"),
    Section("Cross-posts", "send", "crossposts.index"),
    Section("Auto-share", "zap", "rules.index"),
    Section("Digests", "mail", "digests.index"),
    Section("Checks", "checks", "checks.index"),
]


def install(app: Flask) -> None:
    app.jinja_env.globals.update(SECTIONS=SECTIONS, current_section=current_section, blog_names=blog_names)


def current_section(of_pages: bool = False) -> Section | None:
    if of_pages:
        return PAGES
    return next((section for section in SECTIONS if section.blueprint == request.blueprint), None)


def blog_names() -> list[str]:
    """Return the names for the sidebar. It is on every page, even one that says that the database is away."""
    if storage.problem():
        return []
    try:
        return list(db.session.scalars(select(Blog.name).order_by(Blog.name)))
    except StorageError:
        return []
