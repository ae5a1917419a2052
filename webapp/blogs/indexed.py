"""Indexed posts as `identity` sees them."""

from collections.abc import Iterable

from sqlalchemy import select

from webapp.blogs import identity
from webapp.content.likeness import sketch
from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.models.deleted_post import Traits

TEMPLATE_SAMPLE = 40
TEXTS_AT_ONCE = 500


def traits_by_id(post_ids: Iterable[int]) -> dict[int, Traits]:
    columns = (Post.id, Post.path, Post.sha, Post.title, Post.day, Post.locale, Post.url_path)
    posts = select(*columns, PostText.content, PostText.opening).join(PostText).order_by(Post.id)
    traits = {}
    for ids in in_chunks(post_ids, TEXTS_AT_ONCE):
        for post in db.session.execute(posts.where(Post.id.in_(ids))):
            words = sketch_of(post.content or post.opening)
            traits[post.id] = Traits(post.path, post.sha, post.title, post.day, post.locale, post.url_path, words)
    return traits


def sketch_of(content: bytes) -> list[int]:
    return sketch(content.decode(errors="replace"))


def template_of(blog: Blog) -> set[int]:
    """Return the wording that the blog's latest posts share. Translations of one post count once."""
    latest = select(Post.family, PostText.content).join(PostText).where(Post.blog_id == blog.id, ~Post.is_page)
    posts = db.session.execute(latest.order_by(Post.sort_date.desc(), Post.id.desc()).limit(TEMPLATE_SAMPLE))
    texts = {family: content.decode() for family, content in posts}
    return identity.template_of(texts.values())
