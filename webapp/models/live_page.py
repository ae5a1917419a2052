"""What the published site showed of each post."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record


class LivePage(Record):
    """The last look for one post on the site."""

    __tablename__ = "live_pages"

    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True)
    blog_id: Mapped[int] = mapped_column(index=True)
    stated: Mapped[str]  # The post's `url_path` at the time, or "". Once it has another, this row says nothing of it.
    url_path: Mapped[str]  # Where it was found, or looked for in vain.
    is_live: Mapped[bool]
    is_listed: Mapped[bool]  # A sitemap had it.
    etag: Mapped[str]
    looked_at: Mapped[datetime]
    # Where a commit moved it from, and when. The site goes on showing it there until the deploy lands.
    left: Mapped[str]
    left_at: Mapped[datetime | None]
