"""Which links are still to be written to the blog, or taken out of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select

from webapp.crossposting.clients import settings_for
from webapp.models import Account, Autosave, Blog, Crosspost, HandShare, LinkBack, Post, db
from webapp.models.blog import LinkPlace
from webapp.models.bulk import in_chunks
from webapp.models.crosspost import Status
from webapp.syndication.shapes import SHAPES
from webapp.syndication.sites import SITES

# The owner can mark a cross-post as published with any URL, such as the one in their editor's address bar.
_PRIVATE = re.compile(r"-temp-slug-|[?&]preview=|/(?:edit|preview|drafts?|admin|dashboard)(?:[/?#]|$)")


@dataclass(frozen=True)
class Link:
    post_id: int
    site: str
    url: str
    since: datetime
    crosspost_id: int | None = None
    is_public: bool = True


@dataclass
class Due:
    to_write: list[tuple[LinkPlace, Link, LinkBack | None]] = field(default_factory=list)
    to_withdraw: list[LinkBack] = field(default_factory=list)
    edited: set[int] = field(default_factory=set)  # The posts that wait, because the editor has changes to them.

    def __bool__(self) -> bool:
        return bool(self.to_write or self.to_withdraw)

    @property
    def post_ids(self) -> set[int]:
        return {link.post_id for _, link, _ in self.to_write} | {row.post_id for row in self.to_withdraw}


def due(blog: Blog, places: Sequence[LinkPlace], *, again: bool = False) -> Due:
    """Compare the links that there are with those that jobs were given. With `again`, every link is due."""
    rows = db.session.scalars(select(LinkBack).where(LinkBack.blog_id == blog.id))
    given = {(LinkPlace(row.shape, row.key), row.post_id, row.url): row for row in rows}
    edited = set(db.session.scalars(select(Autosave.post_id).where(Autosave.blog_id == blog.id)))
    links = {(link.post_id, link.url): link for link in (*_of_crossposts(blog), *_of_hand_shares(blog))}
    ready = _writable({post_id for post_id, _ in links} | {post_id for _, post_id, _ in given})
    found = Due()

    def is_ready(post_id: int) -> bool:
        if post_id in edited:
            found.edited.add(post_id)
        return post_id in ready and post_id not in edited

    for place in places:
        for link in links.values():
            row = given.get((place, link.post_id, link.url))
            is_new = row is None or row.is_withdrawn or again
            if is_new and link.is_public and SHAPES[place.shape].takes(link.site) and is_ready(link.post_id):
                found.to_write.append((place, link, row))
    for (place, post_id, url), row in given.items():
        # Disconnecting an account forgets its cross-posts, while the copies stay up.
        is_gone = (post_id, url) not in links and (row.crosspost_id or row.site in SITES)
        if is_gone and row.is_ours and not row.is_withdrawn and place in places and is_ready(post_id):
            found.to_withdraw.append(row)
    return found


def claim(blog: Blog, job_id: int | None, *, again: bool = False) -> list[LinkBack]:
    """Give a job all that is due. It is then due no more, whatever becomes of the job or its commit."""
    found = due(blog, blog.link_places or [], again=again)
    claimed = list(found.to_withdraw)
    for row in claimed:
        row.is_withdrawn = True
    for place, link, earlier in found.to_write:
        row = earlier or LinkBack(
            blog_id=blog.id, post_id=link.post_id, shape=place.shape, key=place.key, site=link.site, url=link.url
        )
        row.crosspost_id, row.is_withdrawn = link.crosspost_id, False
        claimed.append(row)
    for row in claimed:
        row.job_id = job_id
    db.session.add_all(claimed)
    return claimed


def _writable(post_ids: set[int]) -> set[int]:
    posts = select(Post.id).where(Post.readable, ~Post.draft)
    return {post_id for ids in in_chunks(post_ids) for post_id in db.session.scalars(posts.where(Post.id.in_(ids)))}


def _of_crossposts(blog: Blog) -> Iterator[Link]:
    accounts = {account.id: account for account in Account.all()}
    columns = (Crosspost.id, Crosspost.post_id, Crosspost.account_id, Crosspost.status, Crosspost.status_at)
    query = select(*columns, Crosspost.url, Crosspost.overrides, Crosspost.announcements)
    of_posts = query.where(Crosspost.blog_id == blog.id, Crosspost.post_id.is_not(None)).order_by(Crosspost.id)
    for each in db.session.execute(of_posts):
        account = accounts[each.account_id]
        urls = [earlier.url for earlier in each.announcements] + [each.url] * (each.status is Status.PUBLISHED)
        is_public = account.platform_class(settings_for(account, blog.id) | each.overrides).is_public
        for url in filter(None, urls):
            bare = re.split("[?#]", url)[0]  # A query may hold a key, as a friend link on Medium does.
            may_show = is_public and not _PRIVATE.search(url)
            yield Link(each.post_id, account.platform, bare, each.status_at, each.id, may_show)


def _of_hand_shares(blog: Blog) -> Iterator[Link]:
    for share in db.session.scalars(select(HandShare).where(HandShare.blog_id == blog.id).order_by(HandShare.id)):
        yield Link(share.post_id, share.site, share.url, share.kept_at)
