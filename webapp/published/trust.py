"""Whether a blog's site is asked in passing, by a check or a preview."""

from sqlalchemy import select

from webapp.models import Blog, LivePage, Post, db


def is_vouched_for(blog: Blog) -> bool:
    """Say whether the site URL is more than a line in a config file, which is often a theme's or a placeholder."""
    if blog.overrides.site_url:
        return True
    live = select(Post.id).join(LivePage).where(LivePage.blog_id == blog.id, Post.live.is_(True))
    return db.session.scalar(live.limit(1)) is not None
