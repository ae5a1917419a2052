"""Writing the links to a blog's copies into its posts' front matter, many in one commit."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from webapp import jobs
from webapp.blogs.after_sync import standing
from webapp.blogs.commit_log import count_changed
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.write import Change, write, write_later
from webapp.content.front_matter import FrontMatter
from webapp.content.reading import Reading
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, LinkBack, Post, db, now
from webapp.models.blog import LinkPlace
from webapp.models.bulk import in_chunks
from webapp.models.commit import CommitState
from webapp.platforms import platform
from webapp.platforms.values import url_key
from webapp.syndication import ledger
from webapp.syndication.shapes import SHAPES, urls_in
from webapp.syndication.sites import SITES
from webapp.wording import counted

SERIES = "links-back"
QUIET = timedelta(minutes=2)  # Without a new link, so that a round of sharing makes one commit and one build.


class WriteLinks(jobs.RepositoryParams, frozen=True):
    kind = "write_links"
    again: bool = False  # Also those that were written once, and are missing.


def write_links_when_due() -> None:
    for blog in Blog.all():
        if blog.link_places and not standing(blog, WriteLinks.kind):
            due = ledger.due(blog, blog.link_places)
            if due and all(link.since < now() - QUIET for _, link, _ in due.to_write):
                write_links_later(blog)


def require_on(blog: Blog) -> None:
    if not blog.link_places:
        raise PermanentError(f"Links back are off for {blog.name}. Choose a shape for them first, such as a list.")


def write_links_later(blog: Blog, *, again: bool = False) -> Job:
    require_on(blog)
    return write_later(WriteLinks(again), "Write the links to cross-posts", blog, once=True)


def write_links(job: Job, params: WriteLinks) -> str:
    _claim(job, params)
    # A waiting pull request gets this change in the place of its earlier ones, so their links are written too.
    waiting = select(Commit.job_id).where(Commit.series == SERIES, Commit.state == CommitState.PROPOSED)
    own = (LinkBack.job_id == job.id) | LinkBack.job_id.in_(waiting)
    rows = select(LinkBack).where(LinkBack.blog_id == job.blog_id, own).order_by(LinkBack.id)
    commit = write(job, lambda change: fill_in(change, db.session.scalars(rows).all()))
    if commit is None:
        return "No new link had to be written."
    return already_waiting(job, commit) or f"Changed the links of {counted(count_changed(job), 'post')}."


def give_up(job: Job, params: WriteLinks) -> None:
    """Keep the links with a job that was cancelled before it began, or the clock would ask for them again."""
    if not db.session.scalar(select(LinkBack.id).where(LinkBack.job_id == job.id).limit(1)):
        _claim(job, params)


def fill_in(change: Change, rows: Sequence[LinkBack]) -> None:
    by_post = defaultdict(list)
    # Taking out comes first, to make room where a key holds one link.
    for row in sorted(rows, key=lambda row: not row.is_withdrawn):
        if LinkPlace(row.shape, row.key) in (change.blog.link_places or []):
            by_post[row.post_id].append(row)
    added: list[LinkBack] = []
    for ids in in_chunks(by_post):
        posts = select(Post).where(Post.id.in_(ids), Post.readable).options(selectinload(Post.source))
        for post in db.session.scalars(posts.order_by(Post.path)).all():
            with change.outcomes.post(post.path):
                _edit(change, post, by_post[post.id], added)
    for row in added:
        row.is_ours = True
    change.message = "Link posts to their cross-posts"
    change.series = SERIES
    change.may_move_urls = False  # `_edit` has made sure.


def _claim(job: Job, params: WriteLinks) -> None:
    if not job.commits:  # Otherwise `write` may only find that commit, and would pass over anything new.
        ledger.claim(Blog.get(job.blog_id), job.id, again=params.again)
        transaction.commit()


def _edit(change: Change, post: Post, rows: list[LinkBack], added: list[LinkBack]) -> None:
    """Write what can be written, then raise if a key could not take its link."""
    site, before = change.blog.site, post.source.content
    header = FrontMatter.parse(post.source.text, site.dialect)
    new, refusal = [], None
    for row in rows:
        try:
            edited = _apply(header, row)
        except PermanentError as error:
            refusal = error
            continue
        new += [row] if edited.text != header.text else []
        header = edited
    after = header.text.encode()
    if _meaning(site.read(post.path, after)) != _meaning(site.read(post.path, before)):
        raise PermanentError("That key would change how the site reads the post. Choose another.")
    if after != before or change.blog.opens_pull_requests:  # A pull request may hold a link that is now withdrawn.
        change.write(post.path, after)
    added += new
    if refusal:
        raise refusal


def _apply(header: FrontMatter, row: LinkBack) -> FrontMatter:
    shape, key = SHAPES[row.shape], tuple(row.key.split("."))
    if row.is_withdrawn:
        return shape.remove(header, key, row.site, row.url)
    signs = SITES[row.site].signs if row.site in SITES else platform(row.site).signs
    identity = signs.identity if signs else url_key
    if identity(row.url) in map(identity, urls_in(header.get(key))):
        return header
    return shape.add(header, key, row.site, row.url)


def _meaning(reading: Reading) -> tuple[Reading, str]:
    said = replace(reading, written={}, facts=None, text="", body_start=0, problem=None)
    return said, reading.text[reading.body_start :]
