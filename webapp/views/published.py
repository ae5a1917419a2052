"""The published site: its card in a blog's settings, and asking to verify it."""

from typing import NamedTuple

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from webapp.messaging import transaction
from webapp.models import Blog, SiteVisit, db
from webapp.published import states, verify
from webapp.views.replies import back

bp = Blueprint("published", __name__)


class SiteCard(NamedTuple):
    site_urls: list[str]
    visit: SiteVisit | None  # The last one to these URLs that has ended.
    tally: states.Tally | None
    is_busy: bool


def card(blog: Blog) -> SiteCard:
    site_urls = verify.site_urls(blog)
    visit = db.session.get(SiteVisit, blog.id)
    if visit and (visit.site_urls != site_urls or not visit.visited_at):
        visit = None
    return SiteCard(site_urls, visit, states.tally(blog) if visit else None, is_busy=bool(verify.under_way(blog)))


@bp.post("/blogs/<name>/verify")
def ask(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    verify.verify_later(blog)
    transaction.commit()
    return back(to=url_for("blogs.edit", name=name, _anchor="published"))
