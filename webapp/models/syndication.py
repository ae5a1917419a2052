"""The links to a post's copies: those that the owner pasted, and those that were written back to the blog.

Neither has a foreign key to its post. A deleted post that returns gets its id back, and so its links.
"""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Record, now
from webapp.models.blog import Blog


class HandShare(Record):
    """The link to what the owner has shared on a site through its own form."""

    __tablename__ = "hand_shares"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), index=True)
    post_id: Mapped[int] = mapped_column(index=True)
    site: Mapped[str]
    url: Mapped[str]
    kept_at: Mapped[datetime] = mapped_column(default=now)

    blog: Mapped[Blog] = relationship()


class LinkBack(Record):
    """A link that a job was given to write. That happens once, so that what is undone or deleted stays away."""

    __tablename__ = "links_back"

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), index=True)
    post_id: Mapped[int] = mapped_column(index=True)
    shape: Mapped[str]
    key: Mapped[str]
    site: Mapped[str]  # A platform, or a site that is shared to by hand.
    url: Mapped[str]
    crosspost_id: Mapped[int | None] = mapped_column(ForeignKey("crossposts.id", ondelete="SET NULL"), index=True)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    is_ours: Mapped[bool] = mapped_column(default=False)  # The post did not have it. Only then is it ever taken out.
    is_withdrawn: Mapped[bool] = mapped_column(default=False)  # The copy is gone, so the job is to take it out.
