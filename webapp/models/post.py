"""The index of a blog's posts and pages."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Self

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false, func, select, text
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from webapp.content.urls.learnt import UrlSource
from webapp.errors import PermanentError, RecordGone
from webapp.git.names import decode_name, encode_name
from webapp.models.base import IDS_NEVER_REUSED, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Names
from webapp.models.live_page import LivePage

MAX_NAMESAKES = 500
HAS_PROBLEM = text("problem IS NOT NULL")
HAS_ALIASES = text("alias_words <> ''")
FILTERED = ("is_page", "draft", "locale", "published_at", "has_tags", "has_hero")


class Post(Record):
    """What the index knows of one post or page. Its id follows the post, as `blogs/identity.py` decides."""

    __tablename__ = "posts"
    __table_args__ = (
        UniqueConstraint("blog_id", "path"),
        # It holds all that the filters ask about, so that they need not read the rows.
        Index("ix_posts_listed", "blog_id", "sort_date", "id", *FILTERED),
        Index(None, "blog_id", "sort_title"),
        Index(None, "blog_id", "family"),
        Index("ix_posts_problems", "blog_id", sqlite_where=HAS_PROBLEM),  # Partial on PostgreSQL too.
        Index("ix_posts_aliased", "blog_id", sqlite_where=HAS_ALIASES),
        Index("ix_posts_url_path", "url_path"),  # On PostgreSQL a hash, which has room for a URL of any length.
        IDS_NEVER_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    path: Mapped[str]
    sha: Mapped[str]  # The file's blob.
    is_page: Mapped[bool] = mapped_column(server_default=false())  # Such as About: listed apart, and shared by no rule.
    title: Mapped[str]
    titled: Mapped[bool]  # False when the title was made from the file's name.
    description: Mapped[str]
    day: Mapped[date | None]  # As the author wrote it, whatever the time zone.
    published_at: Mapped[datetime | None]
    live_from: Mapped[datetime | None]  # Where front matter sets it apart from the date, as Hugo's publishDate does.
    tags: Mapped[list[str]] = mapped_column(Names)
    categories: Mapped[list[str]] = mapped_column(Names)
    draft: Mapped[bool]
    locale: Mapped[str]
    family: Mapped[str]  # Equal for translations of one post.
    url: Mapped[str | None]
    url_path: Mapped[str | None] = mapped_column()
    url_source: Mapped[UrlSource] = mapped_column(Choice(UrlSource), server_default="unknown")
    alias_words: Mapped[str] = mapped_column(server_default="", deferred=True)  # From `links.url_words`.
    canonical: Mapped[str | None]
    hero: Mapped[str | None]
    problem: Mapped[str | None]
    readable: Mapped[bool]
    was_public: Mapped[bool] = mapped_column(server_default=false())  # Readers could see an earlier version of it.
    # Never null, and in one case, so that every database sorts them alike and by index.
    sort_date: Mapped[str]
    sort_title: Mapped[str]
    has_tags: Mapped[bool]
    has_hero: Mapped[bool]
    searched_sha: Mapped[str] = mapped_column(server_default="")  # The blob that the search index holds.

    # Whether the published site has it. None if it has not been looked for at the URL that it has now.
    live: Mapped[bool | None] = column_property(
        select(LivePage.is_live)
        .where(LivePage.post_id == id, LivePage.stated == func.coalesce(url_path, ""))
        .correlate_except(LivePage)
        .scalar_subquery()
    )

    blog: Mapped[Blog] = relationship()
    source: Mapped["PostText"] = relationship(viewonly=True)

    @classmethod
    def at(cls, blog: Blog, path: str) -> Self:
        post = cls._find(blog, path)
        if post is None:
            raise RecordGone(f"{blog.name} has no post at {path}.")
        return post

    @classmethod
    def named(cls, blog: Blog, name: str, locale: str = "") -> Self:
        """Return a post by its path or its bare name: in `locale` if it has been translated, else the original."""
        name = decode_name(encode_name(name))  # A command line may give a name's very bytes.
        if "/" in name and not locale and (post := cls._find(blog, name)):
            return post
        paths = set(db.session.scalars(select(cls.path).where(cls.blog_id == blog.id)))
        if name in paths and not locale:
            return cls.at(blog, name)
        found = blog.site.find(paths, name, locale)
        if not found and (nested := _in_subfolders(blog, paths, name)):
            found = blog.site.find(paths, nested, locale)
        return cls.at(blog, found or name)

    @classmethod
    def _find(cls, blog: Blog, path: str) -> Self | None:
        return db.session.scalar(select(cls).where(cls.blog_id == blog.id, cls.path == path.removeprefix("./")))

    @property
    def noun(self) -> str:
        return "page" if self.is_page else "post"

    @property
    def has_time(self) -> bool:
        """Whether its date names a time of day. One that does not is read as midnight."""
        return self.published_at is not None and not self.sort_date.endswith("T00:00:00")

    @property
    def is_future(self) -> bool:
        return self.published_at is not None and self.published_at > now()

    @property
    def awaits_its_time(self) -> bool:
        """Whether it is no draft, and a site that leaves out future posts would still leave it out."""
        start = self.live_from or self.published_at
        return not self.draft and not self.live and start is not None and start > now()

    @property
    def translations(self) -> list["Post"]:
        others = select(Post).where(Post.blog_id == self.blog_id, Post.family == self.family, Post.id != self.id)
        return list(db.session.scalars(others.order_by(Post.locale)))


def _in_subfolders(blog: Blog, paths: Iterable[str], name: str) -> str | None:
    """Return the path of the one post that has this name, in any folder and with or without a date before it.

    A page is meant only if no post has the name.
    """
    ending = re.compile(rf"(?:^|/)(?:\d{{4}}-\d\d-\d\d-)?{re.escape(name)}(?:(?:/index)?(?:\.[\w-]+){{1,2}})?$")
    named = [path for path in paths if name in path and ending.search(path)][:MAX_NAMESAKES]
    namesakes = select(Post.path, Post.family, Post.is_page).where(Post.blog_id == blog.id, Post.path.in_(named))
    found = db.session.execute(namesakes).all()
    posts = [post for post in found if not post.is_page] or found
    named = [post.path for post in posts]
    if len({post.family for post in posts}) > 1:
        raise PermanentError(
            f"Several posts are named {name}. Give one of these paths: {', '.join(sorted(named)[:10])}"
        )
    return min(named, key=len, default=None)


class PostText(Record):
    """A post's file, so that pages and sends need no repository. Lists read only `Post`, which stays small."""

    __tablename__ = "post_texts"

    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True)
    body_start: Mapped[int]
    content: Mapped[bytes]  # Empty if the file is too large or not UTF-8.
    # The start of a post that could not be read, which is where its front matter would be.
    opening: Mapped[bytes] = mapped_column(deferred=True)

    @property
    def text(self) -> str:
        return self.content.decode()

    @property
    def body(self) -> str:
        return self.text[self.body_start :]


class PostTerm(Record):
    """One tag, category or other term of one post."""

    __tablename__ = "post_terms"
    __table_args__ = (Index(None, "blog_id", "taxonomy", "name"), {"sqlite_with_rowid": False})

    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True)
    taxonomy: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    blog_id: Mapped[int]


class PostKey(Record):
    """One front matter key of one post. Like the search index, these rows follow a moment behind the sync."""

    __tablename__ = "post_keys"
    __table_args__ = (Index(None, "blog_id", "name", "type"), {"sqlite_with_rowid": False})

    post_id: Mapped[int] = mapped_column(ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)  # With dots between nested keys.
    blog_id: Mapped[int]
    type: Mapped[str]  # A `ValueType`, or "empty".
    value: Mapped[str]  # Its start. Empty for a password.
