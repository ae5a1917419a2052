"""The recent posts from which a new one takes its habits."""

from sqlalchemy import select

from webapp.models import Blog, Post, PostText, db

EXAMPLES = 10


def recent_posts(blog: Blog, limit: int = EXAMPLES) -> dict[str, str]:
    """Return each post's text by its path, the newest first, in the blog's main language if it has posts in that."""
    texts = select(Post.path, PostText.content).join(PostText).where(Post.blog_id == blog.id, Post.readable)
    texts = texts.where(~Post.is_page).order_by(Post.sort_date.desc()).limit(limit)
    rows = db.session.execute(texts.where(Post.locale == blog.site.default_locale)).all()
    return {path: content.decode() for path, content in rows or db.session.execute(texts).all()}


def ends_with_newline(blog: Blog) -> bool:
    """Say whether the blog's files usually end their last line."""
    texts = recent_posts(blog).values()
    return sum(text.endswith(("\n", "\r")) for text in texts) * 2 >= len(texts)
