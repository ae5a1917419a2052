"""What a sync does to publications that wait. Every sync imports this, so it stays apart from `upkeep`."""

from sqlalchemy import select

from webapp.messaging.events import PostChanges
from webapp.models import Blog, Post, Publication, db
from webapp.models.publication import Stage
from webapp.publishing import lifecycle

POST_GONE = "The post has been deleted from the blog, or left out."


def follow_posts(blog: Blog, changes: PostChanges) -> None:
    """Keep a waiting publication with its post, when that is moved or deleted, or comes back."""
    if not (changes.changed or changes.removed):
        return
    is_waiting = Publication.stage.in_((Stage.SCHEDULED, Stage.FAILED)) & Publication.committed_at.is_(None)
    for publication in Publication.where(is_waiting, Publication.blog_id == blog.id):
        if publication.post_id in changes.removed:
            lifecycle.explain(publication, error=POST_GONE)
        elif publication.post:
            publication.path = publication.post.path
        elif changes.restored and publication.autosave_id is None:
            same = select(Post).where(Post.blog_id == blog.id, Post.path == publication.path)
            post = db.session.scalar(same)
            if post and post.id in changes.restored:
                publication.post = post
                lifecycle.explain(publication, error="" if publication.stage is Stage.SCHEDULED else publication.error)
