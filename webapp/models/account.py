from datetime import datetime
from typing import Any, Self

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp import platforms
from webapp.errors import PermanentError
from webapp.models.base import IDS_NEVER_REUSED, Record, Secret, db
from webapp.models.blog import Blog
from webapp.platforms.base import Ability, Platform


class Account(Record):
    """The owner's account on a platform. It serves every blog that has none of its own there."""

    __tablename__ = "accounts"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    settings: Mapped[dict[str, Any]] = mapped_column(default=dict)
    blog_settings: Mapped[dict[str, Any]] = mapped_column(default=dict)  # By blog id: where a blog differs.
    secrets: Mapped[dict[str, str] | None] = mapped_column(Secret, deferred=True)
    session: Mapped[dict[str, str] | None] = mapped_column(Secret, deferred=True)
    updates_itself: Mapped[bool] = mapped_column(default=False)

    # What its last test found.
    name: Mapped[str] = mapped_column(default="")
    facts: Mapped[dict[str, Any]] = mapped_column(default=dict)
    choices: Mapped[dict[str, Any]] = mapped_column(default=dict)
    problem: Mapped[str] = mapped_column(default="")

    calls: Mapped[dict[str, Any]] = mapped_column(default=dict, deferred=True)  # By limit: the times of recent calls.
    held_until: Mapped[datetime | None]
    refreshed_at: Mapped[datetime | None]

    blog: Mapped[Blog | None] = relationship()

    @classmethod
    def all(cls) -> list[Self]:
        found = db.session.scalars(select(cls).order_by(cls.id))
        return sorted(found, key=lambda account: (platforms.NAMES.index(account.platform), bool(account.blog_id)))

    @classmethod
    def for_blog(cls, blog: Blog) -> list[Self]:
        """One for each connected platform."""
        return list({each.platform: each for each in cls.all() if each.blog_id in (None, blog.id)}.values())

    @classmethod
    def owned_by(cls, blog: Blog | None, platform: str) -> Self | None:
        """The blog's own account there or, given no blog, the shared one."""
        return db.session.scalar(select(cls).where(cls.platform == platform, cls.blog_id == (blog and blog.id)))

    @classmethod
    def serving(cls, blog: Blog, platform: str) -> Self:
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
