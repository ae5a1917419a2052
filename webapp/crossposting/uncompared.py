"""Which cross-posts are to be compared with their posts again."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from webapp.models import Crosspost, Post, db
from webapp.models.crosspost import Status

COMPARED = (Status.PUBLISHED, Status.SCHEDULED)
SCHEDULED_DIGEST = Crosspost.digest_key.is_not(None) & (Crosspost.status == Status.SCHEDULED)


def uncompared(*conditions: ColumnElement[bool]) -> Sequence[Crosspost]:
    """Return the cross-posts whose posts have changed since they were last compared, and the scheduled digests."""
    has_changed = Crosspost.status.in_(COMPARED) & (Crosspost.compared_sha != Post.sha)
    changed = select(Crosspost).outerjoin(Post).where(has_changed | SCHEDULED_DIGEST)
    return db.session.scalars(changed.where(*conditions)).all()
