"""A blog: one branch of one repository, with what is known about its site."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from webapp import settings
from webapp.content.site_settings import Overrides, SiteSettings
from webapp.content.urls.learnt import PATTERN_QUESTION, LearntUrls
from webapp.errors import PermanentError, RecordGone
from webapp.git.mirror import Mirror
from webapp.git.remote import Remote
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, Secret, db
from webapp.models.batch import BatchStep
from webapp.models.columns import Typed

if TYPE_CHECKING:
    from webapp.content.site import Site


class Settled(Struct, frozen=True):
    """The owner has agreed that the files in this folder are left out for this reason, though they look like posts."""

    folder: str
    reason: str


class LinkPlace(Struct, frozen=True):
    """Where in a post's front matter the links to its copies are written, and how."""

    shape: str  # One of `syndication.shapes.SHAPES`.
    key: str  # With dots between nested keys.


class Blog(Live, Record):
    __tablename__ = "blogs"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    url: Mapped[str]
    branch: Mapped[str]
    token: Mapped[str | None] = mapped_column(Secret, deferred=True)
    webhook_secret: Mapped[str | None] = mapped_column(Secret, deferred=True)
    deploy_hook: Mapped[str | None] = mapped_column(Secret, deferred=True)
    rebuilt_at: Mapped[datetime | None]  # The hook has seen to posts dated up to here. None without a hook.
    author: Mapped[str]  # Empty until a sync has taken that of the latest commit.
    opens_pull_requests: Mapped[bool] = mapped_column(default=False)
    overrides: Mapped[Overrides] = mapped_column(Typed(Overrides), default=Overrides())  # They beat what is detected.
    batch: Mapped[list[BatchStep]] = mapped_column(Typed(list[BatchStep]), default=list)
    # By taxonomy, the groups of names that the owner says are no duplicates.
    not_duplicates: Mapped[dict[str, list[list[str]]]] = mapped_column(
        Typed(dict[str, list[list[str]]]), default=dict, server_default="{}"
    )
    settled: Mapped[list[Settled]] = mapped_column(Typed(list[Settled]), default=list, server_default="[]")
    # None until the owner turns links back on.
    link_places: Mapped[list[LinkPlace] | None] = mapped_column(Typed(list[LinkPlace]))

    # What the index reflects. `indexed_commit` is None while a sync must compare every file.
    detected: Mapped[SiteSettings | None] = mapped_column(Typed(SiteSettings))
    detected_with: Mapped[Overrides | None] = mapped_column(Typed(Overrides))  # The overrides at the time.
    learnt_urls: Mapped[LearntUrls] = mapped_column(
        Typed(LearntUrls), default=LearntUrls(), server_default="{}", deferred=True
    )
    url_questions: Mapped[list[str] | None] = mapped_column(Typed(list[str]))  # In place of detection's, if not None.
    indexed_commit: Mapped[str | None]
    revision: Mapped[str] = mapped_column(default="")  # New whenever a post changes, which makes it a cache key.
    search_is_behind: Mapped[bool] = mapped_column(default=False)
    synced_at: Mapped[datetime | None]
    sync_error: Mapped[str] = mapped_column(default="", server_default="")  # Why the latest try failed, if it did.

    @classmethod
    def named(cls, name: str) -> Self:
        blog = db.session.scalar(select(cls).where(cls.name == name))
        if blog is None:
            names = ", ".join(blog.name for blog in cls.all())
            advice = f"There is: {names}." if names else "Add one first."
            raise RecordGone(f"There is no blog named “{name}”. {advice}")
        return blog

    @classmethod
    def all(cls) -> list[Self]:
        return list(db.session.scalars(select(cls).order_by(cls.name)))

    @property
    def lock(self) -> str:
        """Held by every job that touches this blog's repository, whatever its kind."""
        return f"blog-{self.id}"

    @property
    def topics(self) -> list[str]:
        return ["blogs", self.dom_id]

    @property
    def is_half_synced(self) -> bool:
        """Whether a sync has begun to change the index and has not finished."""
        return self.detected is not None and self.indexed_commit is None

    @property
    def site(self) -> "Site":
        # Commands that only list posts start faster without the parsers.
        from webapp.content.site import Site

        if self.detected is None:
            raise PermanentError(f"{self.name} has not been synced yet.")
        return Site.of(self.detected, lambda: self.learnt_urls)

    @property
    def questions(self) -> list[str]:
        """What the owner is asked about the site."""
        asked = self.detected.questions if self.detected else []
        if self.url_questions is None:
            return asked
        return [question for question in asked if question != PATTERN_QUESTION] + self.url_questions

    @property
    def has_token(self) -> bool:
        """Whether a token is stored. It is not decrypted, so that Settings opens when the key has changed."""
        return bool(db.session.scalar(select(Blog.token.is_not(None)).where(Blog.id == self.id)))

    @property
    def has_deploy_hook(self) -> bool:
        return self.rebuilt_at is not None

    @property
    def remote(self) -> Remote:
        return Remote(self.url, self.token or "")

    @property
    def mirror(self) -> Mirror:
        return Mirror(self.mirror_folder, self.remote, self.branch)

    @property
    def mirror_folder(self) -> Path:
        # A new URL or branch gets a new mirror, on every machine and without being told.
        source = hashlib.sha256(f"{self.url}\0{self.branch}".encode()).hexdigest()[:12]
        return settings.home() / "mirrors" / str(self.id) / f"{source}.git"
