"""Filling the search index, behind the sync, so that posts and tags can be browsed sooner."""

import time

from sqlalchemy import func, select, update

from webapp import jobs
from webapp.messaging import transaction
from webapp.models import Blog, Job, Post, PostText, db, search
from webapp.models.bulk import update_rows

BATCH_POSTS = 200
# SQLite has no queue for writers: they look every 25 ms or so, and need to find the door open.
PAUSE_SECONDS = 0.025


class IndexWords(jobs.Params, frozen=True):
    kind = "index_words"


def catch_up_later(blog: Blog) -> Job:
    # Written even if it reads as true already: the job before may be clearing it this instant.
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(search_is_behind=True))
    lock = f"search-{blog.id}"
    return jobs.add(IndexWords(), "Index for search", lock=lock, blog=blog, once=True, quiet=True)


def catch_up(job: Job, params: IndexWords) -> None:
    blog = Blog.get(job.blog_id)
    stale = (Post.blog_id == blog.id) & (Post.searched_sha != Post.sha)
    ids = list(db.session.scalars(select(Post.id).where(stale).order_by(Post.id)))
    texts = select(Post.id, Post.sha, Post.title, Post.tags, PostText.content, PostText.body_start).join(PostText)
    for start in range(0, len(ids), BATCH_POSTS):
        posts = db.session.execute(texts.where(Post.id.in_(ids[start : start + BATCH_POSTS]))).all()
        if posts:
            search.store([(p.id, " ".join([p.title, *p.tags]), p.content.decode()[p.body_start :]) for p in posts])
            update_rows(Post, [{"id": post.id, "searched_sha": post.sha} for post in posts])
        transaction.commit()
        jobs.report(job, start, len(ids))
        if start + BATCH_POSTS < len(ids):
            time.sleep(PAUSE_SECONDS)
    behind = select(func.count()).where(stale).scalar_subquery() > 0
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(search_is_behind=behind))
    transaction.commit(blog)
