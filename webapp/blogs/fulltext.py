"""Filling the search index and the index of keys, behind the sync, so that posts and tags can be browsed sooner."""

import time

from sqlalchemy import func, select, update

from webapp import jobs
from webapp.blogs import key_index, keys
from webapp.blogs.rows import UNSTORABLE
from webapp.content.searchable import front_matter_lines, unparsed_words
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
    for start in range(0, len(ids), BATCH_POSTS):
        _index(blog, ids[start : start + BATCH_POSTS])
        transaction.commit()
        jobs.report(job, start, len(ids))
        if start + BATCH_POSTS < len(ids):
            time.sleep(PAUSE_SECONDS)
    behind = select(func.count()).where(stale).scalar_subquery() > 0
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(search_is_behind=behind))
    transaction.commit(blog)


def _index(blog: Blog, ids: list[int]) -> None:
    columns = (Post.id, Post.sha, Post.title, Post.tags, Post.readable, PostText.content, PostText.body_start)
    posts = db.session.execute(select(*columns).join(PostText).where(Post.id.in_(ids))).all()
    if not posts:
        return
    heads = keys.heads(blog).where(Post.id.in_(ids), Post.readable).order_by(None)
    front_matters = dict(keys.front_matters(blog, heads))
    texts = []
    for post in posts:
        body, front_matter = post.content.decode()[post.body_start :], front_matters.get(post.id)
        rest = " ".join([*front_matter_lines(front_matter), body]) if front_matter else unparsed_words(body)
        texts.append((post.id, " ".join([post.title, *post.tags]), UNSTORABLE.sub(" ", rest)))
    search.store(texts)
    # Writing to the posts holds them, so none is deleted before its keys are stored.
    update_rows(Post, [{"id": post.id, "searched_sha": post.sha} for post in posts])
    remaining = set(db.session.scalars(select(Post.id).where(Post.id.in_(ids))))
    key_index.store(blog, ids, (each for each in front_matters.items() if each[0] in remaining))
