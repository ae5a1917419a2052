from datetime import datetime
from typing import Any, Self

from sqlalchemy import ForeignKey, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.account import Account
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.post import Post


class Rule(Live, Record):
    """Send this blog's new posts to this account. A rule that is off has no row."""

    __tablename__ = "rules"
    __table_args__ = (UniqueConstraint("blog_id", "account_id"), IDS_NEVER_REUSED)
    partial = "automation/_rule.html"

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"))
    since: Mapped[datetime] = mapped_column(default=now)
    tags: Mapped[list[str]] = mapped_column(default=list)  # A post needs any one of them.
    locale: Mapped[str] = mapped_column(default="")
    delay_minutes: Mapped[int] = mapped_column(default=0)
    mails_unasked: Mapped[bool] = mapped_column(default=False)

    recent: Mapped[list[Any]] = mapped_column(default=list)  # When it last sent posts, as timestamps.
    departed: Mapped[list[str]] = mapped_column(default=list)  # Titles of the posts removed most lately.

    blog: Mapped[Blog] = relationship()
    account: Mapped[Account] = relationship()

    @classmethod
    def of(cls, blog: Blog) -> list[Self]:
        return list(db.session.scalars(select(cls).where(cls.blog_id == blog.id).order_by(cls.id)))

    @property
    def topics(self) -> list[str]:
        return ["rules", "attention"]

    def matches(self, post: Post) -> bool:
        tagged = not self.tags or {tag.casefold() for tag in self.tags} & {tag.casefold() for tag in post.tags}
        return bool(tagged) and self.locale in ("", post.locale)


class Candidate(Record):
    """A post that a rule may yet send. A post without such a row is never sent by it, whatever happens to its file."""

    __tablename__ = "rule_candidates"

    rule_id: Mapped[int] = mapped_column(ForeignKey("rules.id", ondelete="CASCADE"), primary_key=True)
    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True, index=True)
    awaited: Mapped[bool] = mapped_column(default=False)  # Seen before it was out, so its date need not prove it new.
    doubtful: Mapped[bool] = mapped_column(default=False)  # It came in a way that old posts also do.
    look_at: Mapped[datetime | None]  # When to look at it again. None while only a change to its file can matter.
    held: Mapped[str] = mapped_column(default="")  # Why it waits for the owner.

    post: Mapped[Post] = relationship()
