"""What one visit to the site leaves for the next: where each post was, and the files that were read."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from webapp.blogs.listing import is_published
from webapp.messaging import transaction
from webapp.models import Blog, LivePage, Post, PostText, SiteFile, db, now
from webapp.models.bulk import in_chunks, insert_rows
from webapp.published.page import OPENING_CHARACTERS
from webapp.published.sought import Kept, Look, Sought

KEEP_FILES = timedelta(days=30)
LONGEST_DEPLOY = timedelta(days=1)


def sought(blog: Blog, *, may_have_moved: bool) -> list[Sought]:
    """Return the blog's posts and pages, the newest first, each with what still holds of the last look for it."""
    moment = now()
    facts = (Post.id, Post.path, Post.title, Post.day, Post.locale, is_published(), Post.url_path)
    seen = (LivePage.url_path, LivePage.is_live, LivePage.is_listed, LivePage.etag, LivePage.looked_at)
    query = (
        select(LivePage.stated, LivePage.left, LivePage.left_at, *facts, *seen)
        .outerjoin(LivePage)
        .where(Post.blog_id == blog.id)
        .order_by(Post.sort_date.desc(), Post.id.desc())
    )
    posts = []
    for stated, left, left_at, *row in db.session.connection().execute(query).all():
        post, look = Sought(*row[: len(facts)]), Look(*row[len(facts) :])  # type: ignore[arg-type]
        if stated == (post.url_path or ""):
            post.earlier = look
        if post.earlier is None and look.is_live and post.url_path and may_have_moved:
            post.left, post.left_at = look.url_path, moment
        elif left_at and left and left != post.url_path and left_at > moment - LONGEST_DEPLOY:
            post.left, post.left_at = left, left_at
        posts.append(post)
    return posts


def openings(post_ids: Collection[int]) -> dict[int, str]:
    """Return the start of each post's text."""
    texts = select(PostText.post_id, PostText.content, PostText.body_start).where(PostText.post_id.in_(post_ids))
    rows = db.session.connection().execute(texts).all()
    transaction.commit()  # No connection is held while the site is asked.
    return {post_id: content.decode()[start : start + OPENING_CHARACTERS] for post_id, content, start in rows}


def save_looks(blog: Blog, posts: Sequence[Sought], looks: Mapping[int, Look]) -> None:
    """Store the looks that are new. A post may have been deleted meanwhile."""
    for chunk in in_chunks(post for post in posts if looks.get(post.id, post.earlier) is not post.earlier):
        ids = [post.id for post in chunk]
        db.session.connection().execute(delete(LivePage).where(LivePage.post_id.in_(ids)))
        staying = select(Post.id).where(Post.id.in_(ids)).with_for_update(read=True, key_share=True)
        present = set(db.session.connection().scalars(staying))
        insert_rows(LivePage, [_row(blog.id, post, looks[post.id]) for post in chunk if post.id in present])


def note_look(post: Post, *, is_live: bool) -> None:
    """Store what the post's own URL has just shown."""
    own = Sought(post.id, post.path, post.title, post.day, post.locale, not post.draft, post.url_path)
    save_looks(post.blog, [own], {post.id: Look(post.url_path or "", is_live, False, "", now())})


def kept_files(blog: Blog, host: str) -> dict[str, Kept]:
    files = select(SiteFile.url_path, SiteFile.document, SiteFile.validators).where(
        SiteFile.blog_id == blog.id, SiteFile.host == host, SiteFile.fetched_at > now() - KEEP_FILES
    )
    return {url_path: Kept(document, validators) for url_path, document, validators in db.session.execute(files)}


def keep_files(blog: Blog, host: str, files: Mapping[str, Kept]) -> None:
    moment = now()
    own = delete(SiteFile).where(SiteFile.blog_id == blog.id, SiteFile.host == host)
    for chunk in in_chunks(files):
        is_outdated = SiteFile.url_path.in_(chunk) | (SiteFile.fetched_at <= moment - KEEP_FILES)
        db.session.connection().execute(own.where(is_outdated))
        common = {"blog_id": blog.id, "host": host, "fetched_at": moment}
        insert_rows(SiteFile, [common | {"url_path": url_path, **files[url_path]._asdict()} for url_path in chunk])


def forget(blog: Blog) -> None:
    for table in (LivePage, SiteFile):
        db.session.execute(delete(table).where(table.blog_id == blog.id))


def came_due(blog: Blog, since: datetime) -> bool:
    """Say whether a post's date has arrived, after which its site has to be built again."""
    arrived = select(Post.id).where(Post.blog_id == blog.id, ~Post.draft, Post.published_at.between(since, now()))
    return db.session.scalar(arrived.limit(1)) is not None


def next_post_due(blog: Blog) -> datetime | None:
    first = select(func.min(Post.published_at))
    return db.session.scalar(first.where(Post.blog_id == blog.id, ~Post.draft, Post.published_at > now()))


def _row(blog_id: int, post: Sought, look: Look) -> dict[str, object]:
    return {
        "post_id": post.id,
        "blog_id": blog_id,
        "stated": post.url_path or "",
        "url_path": look.url_path,
        "is_live": look.is_live,
        "is_listed": look.is_listed,
        "etag": look.etag,
        "looked_at": look.looked_at,
        "left": "" if look.is_live else post.left,
        "left_at": None if look.is_live else post.left_at,
    }
