"""The owner's accounts on platforms."""

from datetime import datetime
from typing import Self

from sqlalchemy import ForeignKey, Index, select, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp import platforms
from webapp.errors import PermanentError, Remedy
from webapp.models.base import IDS_NEVER_REUSED, Record, Secret, db
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.platforms.base import Ability, Platform
from webapp.platforms.values import Value

Values = dict[str, Value]
IS_SHARED = text("blog_id IS NULL")


class Account(Record):
    """The owner's account on a platform. It serves every blog that has none of its own there."""

    __tablename__ = "accounts"
    __table_args__ = (
        Index("ix_accounts_own", "platform", "blog_id", unique=True),
        # The index above takes no two nulls for equal.
        # It is partial on PostgreSQL too. Saying so here would have every command import that dialect.
        Index("ix_accounts_shared", "platform", unique=True, sqlite_where=IS_SHARED),
        IDS_NEVER_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    settings: Mapped[Values] = mapped_column(Typed(Values), default=dict)
    # By blog id: where a blog differs.
    blog_settings: Mapped[dict[str, Values]] = mapped_column(Typed(dict[str, Values]), default=dict)
    secrets: Mapped[dict[str, str] | None] = mapped_column(Secret, deferred=True)
    session: Mapped[dict[str, str] | None] = mapped_column(Secret, deferred=True)
    updates_itself: Mapped[bool] = mapped_column(default=False)

    # What its last test found.
    name: Mapped[str] = mapped_column(default="")
    facts: Mapped[Values] = mapped_column(Typed(Values), default=dict)
    # By field: each value's label.
    choices: Mapped[dict[str, dict[str, str]]] = mapped_column(Typed(dict[str, dict[str, str]]), default=dict)

    # Why it did not work when it was last tried.
    problem: Mapped[str] = mapped_column(default="")
    remedy: Mapped[Remedy | None] = mapped_column(Choice(Remedy))

    # By rate limit: the timestamps of recent calls.
    calls: Mapped[dict[str, list[float]]] = mapped_column(Typed(dict[str, list[float]]), default=dict, deferred=True)
    held_until: Mapped[datetime | None]
    refreshed_at: Mapped[datetime | None]

    blog: Mapped[Blog | None] = relationship()

    @classmethod
    def all(cls) -> list[Self]:
        found = db.session.scalars(select(cls).order_by(cls.id))
        return sorted(found, key=lambda account: (platforms.NAMES.index(account.platform), bool(account.blog_id)))

    @classmethod
    def for_blog(cls, blog: Blog) -> list[Self]:
        """Return the account that the blog uses on each connected platform: its own, or else the shared one."""
        return list({each.platform: each for each in cls.all() if each.blog_id in (None, blog.id)}.values())

    @classmethod
    def owned_by(cls, blog: Blog | None, platform: str) -> Self | None:
        """Return the blog's own account there or, given no blog, the shared one."""
        return db.session.scalar(select(cls).where(cls.platform == platform, cls.blog_id == (blog and blog.id)))

    @classmethod
    def serving(cls, blog: Blog, platform: str) -> Self:
        """Return the account that the blog uses on this platform."""
        label = platforms.platform(platform).label
        for account in cls.for_blog(blog):
            if account.platform == platform:
                return account
        raise PermanentError(f"No {label} account is connected. Add one in Settings, or run: connect {platform}")

    @property
    def platform_class(self) -> type[Platform]:
        return platforms.platform(self.platform)

    @property
    def label(self) -> str:
        return self.platform_class.label

    @property
    def lock(self) -> str:
        """An account's jobs run one at a time, which is what makes looking before sending safe."""
        return f"account-{self.id}"

    def can(self, ability: Ability) -> bool:
        return Ability(ability) in self.platform_class.abilities
