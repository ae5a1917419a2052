"""Auto-share's rules, and the posts that each may yet send."""

from datetime import datetime
from enum import StrEnum
from typing import Self

from sqlalchemy import ForeignKey, UniqueConstraint, select
from sqlalchemy.orm import Mapped, declared_attr, mapped_column, relationship

from webapp import platforms
from webapp.models.account import Account
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.models.post import Post


class BaseRule(Live, Record):
    """A standing order for a blog's new posts and one platform. A rule that is off has no row."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    platform: Mapped[str]
    # The account that the owner turned it on for. It never sends to another.
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id", ondelete="SET NULL"))
    since: Mapped[datetime] = mapped_column(default=now)
    tags: Mapped[list[str]] = mapped_column(default=list)  # A post needs any one of them.
    locale: Mapped[str] = mapped_column(default="")
    # The lists that it may mail without asking. With None, each mail waits for the owner's approval.
    approved_lists: Mapped[tuple[int, ...] | None] = mapped_column(Typed(tuple[int, ...]))

    restored_at: Mapped[datetime | None]  # When it last came back from a backup.

    @declared_attr
    def blog(cls) -> Mapped[Blog]:
        return relationship()

    @declared_attr
    def account(cls) -> Mapped[Account | None]:
        return relationship()

    @classmethod
    def all(cls) -> list[Self]:
        return list(db.session.scalars(select(cls).order_by(cls.id)))

    @classmethod
    def of(cls, blog: Blog) -> list[Self]:
        return list(db.session.scalars(select(cls).where(cls.blog_id == blog.id).order_by(cls.id)))

    @property
    def label(self) -> str:
        return platforms.platform(self.platform).label

    @property
    def active_account(self) -> Account | None:
        """The account to send to. It is None, and the rule is paused, once the blog no longer uses that account."""
        return self.account if self.account in Account.for_blog(self.blog) else None

    def matches(self, post: Post) -> bool:
        if self.locale and self.locale != post.locale:
            return False
        wanted = {tag.casefold() for tag in self.tags}
        return not wanted or any(tag.casefold() in wanted for tag in post.tags)


class Rule(BaseRule):
    """Auto-share: send each new post by itself."""

    __tablename__ = "rules"
    __table_args__ = (UniqueConstraint("blog_id", "platform"), IDS_NEVER_REUSED)

    delay_minutes: Mapped[int] = mapped_column(default=0)
    recent_sends: Mapped[list[datetime]] = mapped_column(Typed(list[datetime]), default=list)

    @property
    def topics(self) -> list[str]:
        return ["rules", "attention"]


class Doubt(StrEnum):
    """Why a post that looks new may not be."""

    BASELINE = "baseline"  # A first sync, changed settings or a rewritten history brought it.
    RETURNED = "returned"  # It was deleted, and is back.
    RESTORED = "restored"  # The app's data is from a backup, and the post may have been sent since.


class Candidate(Record):
    """A post that a rule may yet send. A post without such a row is never sent by it, whatever happens to its file."""

    __tablename__ = "rule_candidates"

    rule_id: Mapped[int] = mapped_column(ForeignKey("rules.id", ondelete="CASCADE"), primary_key=True)
    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True, index=True)
    awaited_since: Mapped[datetime | None]  # When it was first seen unpublished.
    doubt: Mapped[Doubt | None] = mapped_column(Choice(Doubt))
    look_at: Mapped[datetime | None]  # When to look at it again. None while only a change to its file can matter.
    held_because: Mapped[str | None]  # Set while it waits for the owner's answer.
    awaits_url: Mapped[bool] = mapped_column(default=False)  # It is held, and is judged again once it has a URL.

    post: Mapped[Post] = relationship()
