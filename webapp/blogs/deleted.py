"""Taking posts out of the index, and giving them back what was theirs when they return."""

from collections import defaultdict
from collections.abc import Mapping, Set

from sqlalchemy import delete, select, update

from webapp.blogs import identity, indexed
from webapp.models import Autosave, Blog, Crosspost, DeletedPost, HandShare, LinkBack, Post, db, search
from webapp.models.bulk import insert_rows
from webapp.models.deleted_post import Traits

# Every new file is compared with them. Posts that left a cross-post or an autosave are kept beyond this number.
KEPT = 2000
MAX_NAMESAKES = 5


def of(blog: Blog) -> list[DeletedPost]:
    """Return a blog's deleted posts, the latest first."""
    posts = select(DeletedPost).where(DeletedPost.blog_id == blog.id)
    return list(db.session.scalars(posts.order_by(DeletedPost.id.desc())))


def any_of(blog: Blog) -> bool:
    return db.session.scalar(select(DeletedPost.id).where(DeletedPost.blog_id == blog.id).limit(1)) is not None


def pass_on(blog: Blog, leaving: Mapping[int, Traits], template: Set[int]) -> list[int]:
    """Hand what belongs to each leaving post to a copy of it that stays. Return the ids of those copies.

    This is a move made in two steps: the file was copied, and the original is deleted only now.
    """
    heirs = []
    for post_id, (crosspost_ids, autosave_id) in _belongings(blog).items():
        if post_id not in leaving:
            continue
        post = leaving[post_id]
        title = select(Post.sort_title).where(Post.id == post_id).scalar_subquery()
        namesakes = select(Post.id).where(Post.blog_id == blog.id, Post.sort_title == title, Post.id > post_id)
        staying = [each for each in db.session.scalars(namesakes.limit(MAX_NAMESAKES)) if each not in leaving]
        for heir_id, heir in indexed.traits_by_id(staying).items():
            if heir.day == post.day and identity.has_same_words(post, heir, template):
                _give(heir_id, crosspost_ids, autosave_id, owner_id=post_id)
                for links in (HandShare, LinkBack):
                    db.session.execute(update(links).where(links.post_id == post_id).values(post_id=heir_id))
                heirs.append(heir_id)
                break
    return heirs


def remove(blog: Blog, posts: Mapping[int, Traits]) -> None:
    """Delete these posts from the index, and keep what is needed to know them again."""
    belongings = _belongings(blog)
    were_public = set(db.session.scalars(select(Post.id).where(Post.id.in_(posts), Post.was_public)))
    rows = []
    for post_id, traits in posts.items():
        crosspost_ids, autosave_id = belongings.get(post_id, ([], None))
        rows.append(
            {
                "blog_id": blog.id,
                "post_id": post_id,
                "traits": traits,
                "was_public": post_id in were_public,
                "crosspost_ids": crosspost_ids or None,
                "autosave_id": autosave_id,
            }
        )
    insert_rows(DeletedPost, rows)
    search.forget(list(posts))
    db.session.execute(delete(Post).where(Post.id.in_(posts)))
    _forget_oldest(blog)


def restore(post: DeletedPost, post_id: int) -> None:
    """Reunite a post that is in the index again with what it left behind."""
    _give(post_id, post.crosspost_ids or [], post.autosave_id, owner_id=None)
    db.session.execute(update(Post).where(Post.id == post_id).values(was_public=post.was_public))
    db.session.delete(post)


def _belongings(blog: Blog) -> dict[int, tuple[list[int], int | None]]:
    """Return the ids of the cross-posts and of the autosave of each post that has any, or was shared by hand."""
    crossposts = defaultdict(list)
    for key, post_id in db.session.execute(select(Crosspost.id, Crosspost.post_id).where(Crosspost.blog_id == blog.id)):
        crossposts[post_id].append(key)
    typed = db.session.execute(select(Autosave.post_id, Autosave.id).where(Autosave.blog_id == blog.id))
    autosaves = {row.post_id: row.id for row in typed}
    shared = db.session.scalars(select(HandShare.post_id).where(HandShare.blog_id == blog.id))
    return {key: (crossposts.get(key, []), autosaves.get(key)) for key in [*crossposts, *autosaves, *shared] if key}


def _give(post_id: int, crosspost_ids: list[int], autosave_id: int | None, owner_id: int | None) -> None:
    """Move cross-posts and an autosave from their owner, if any, to a post. What it has of its own stays."""
    if crosspost_ids:
        accounts = db.session.scalars(select(Crosspost.account_id).where(Crosspost.post_id == post_id)).all()
        free = (Crosspost.id.in_(crosspost_ids), Crosspost.post_id == owner_id, Crosspost.account_id.not_in(accounts))
        db.session.execute(update(Crosspost).where(*free).values(post_id=post_id))
    if autosave_id and not db.session.scalar(select(Autosave.id).where(Autosave.post_id == post_id)):
        db.session.execute(
            update(Autosave).where(Autosave.id == autosave_id, Autosave.post_id == owner_id).values(post_id=post_id)
        )


def _forget_oldest(blog: Blog) -> None:
    bare = (DeletedPost.blog_id == blog.id, DeletedPost.crosspost_ids.is_(None), DeletedPost.autosave_id.is_(None))
    oldest = select(DeletedPost.id).where(*bare).order_by(DeletedPost.id.desc()).offset(KEPT)
    db.session.execute(delete(DeletedPost).where(DeletedPost.id.in_(oldest)))
