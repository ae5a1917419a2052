"""What the owner types about a blog, and the checks on it that need no repository."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import msgspec
from sqlalchemy import select

from webapp.content.site_settings import Overrides
from webapp.errors import PermanentError
from webapp.git.authors import AUTHOR, configured_author
from webapp.git.remote import Remote
from webapp.models import Blog, Post, PostText, db

NAME = re.compile(r"\w[\w. -]{0,59}")
POSTS_TO_CHECK = 200  # For a front matter key that a permalink pattern names.


@dataclass
class Details:
    """The fields of the Add and Settings forms. Whatever is left empty is found out, or stays as it was."""

    repository: str
    name: str = ""
    branch: str = ""
    token: str = field(default="", repr=False)
    forget_token: bool = False
    author: str = ""
    opens_pull_requests: bool = False
    generator: str = ""
    root: str = ""
    post_folders: list[str] = field(default_factory=list)
    site_url: str = ""
    permalink: str = ""

    @classmethod
    def of(cls, blog: Blog) -> Self:
        overrides = blog.overrides
        return cls(
            repository=blog.url,
            name=blog.name,
            branch=blog.branch,
            author=blog.author,
            opens_pull_requests=blog.opens_pull_requests,
            generator=overrides.generator,
            root="/" if overrides.root == "" else overrides.root or "",
            post_folders=overrides.post_folders,
            site_url=overrides.site_url,
            permalink=overrides.permalink,
        )

    def remote(self, blog: Blog | None = None) -> Remote:
        """Return the repository that was typed, with the blog's stored token if no other was."""
        if blog and self.repository.strip() == blog.url and Remote(blog.url).folder:
            return Remote(blog.url)  # The other settings can be saved while the folder is away.
        remote = Remote.parse(self.repository, self.token)
        # A stored token never goes to a host that it was not given for.
        if blog and not remote.token and not self.forget_token and remote.origin == Remote(blog.url).origin:
            return Remote(remote.url, blog.token or "")
        return remote

    def checked_name(self) -> str:
        name = self.name.strip()
        if name and not NAME.fullmatch(name):
            raise PermanentError("A blog's name is up to 60 letters, digits, spaces, dots and hyphens.")
        return name

    def checked_author(self, remote: Remote) -> str:
        """Return who to commit as. If that is "", the next sync takes the author of the latest commit."""
        folder = remote.folder if remote.folder and remote.folder.is_dir() else None
        author = self.author.strip() or configured_author(folder)
        if author and not AUTHOR.fullmatch(author):
            raise PermanentError("Write the author as: Name <email>.")
        return author

    def checked_overrides(self, blog: Blog | None = None) -> Overrides:
        # Commands that only list posts start faster without the parsers.
        from webapp.content.site import GENERATORS, check_permalink

        if self.generator and self.generator not in GENERATORS:
            raise PermanentError(f"“{self.generator}” is not a known generator. Choose from: {', '.join(GENERATORS)}.")
        site = blog.site if blog and blog.detected else None
        check_permalink(self.permalink, site, _latest_files(blog) if blog else (), self.generator)
        return msgspec.structs.replace(
            blog.overrides if blog else Overrides(),
            generator=self.generator,
            root=checked_folder(self.root) if self.root.strip() else None,
            post_folders=[checked_folder(folder) for folder in self.post_folders if folder.strip()],
            site_url=_site_url(self.site_url.strip()),
            permalink=self.permalink.strip(),
        )


def _latest_files(blog: Blog) -> Iterator[tuple[str, bytes]]:
    files = select(Post.path, PostText.content).join(PostText).where(Post.blog_id == blog.id, ~Post.is_page)
    yield from db.session.execute(files.order_by(Post.sort_date.desc()).limit(POSTS_TO_CHECK)).all()


def checked_folder(typed: str) -> str:
    parts = [part for part in typed.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts:
        raise PermanentError("A folder must lie inside the repository.")
    return "/".join(parts)


def _site_url(typed: str) -> str:
    if not typed:
        return ""
    url = typed if "://" in typed else f"https://{typed}"
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url, re.IGNORECASE) or not url.isprintable():
        raise PermanentError("The site's URL should look like https://example.org.")
    return url.rstrip("/")
