"""Adding, changing and removing a blog. None of it touches the repository."""

import re
import secrets
import shutil
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import delete, select

from webapp import jobs
from webapp.blogs.sync import sync_later
from webapp.errors import PermanentError
from webapp.git.remote import Remote
from webapp.messaging import transaction
from webapp.messaging.live import broadcast_everything
from webapp.models import Blog, Job, Post, db, search

NAME = re.compile(r"\w[\w. -]{0,59}")
AUTHOR = re.compile(r"[^<>\n]+ <[^<>\s]+>")


@dataclass
class Details:
    """What the owner typed. Whatever is left empty is found out, or stays as it was."""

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
    def of(cls, blog: Blog) -> "Details":
        said = {name: value for name, value in blog.overrides.items() if name in cls.__dataclass_fields__}
        return cls(
            blog.url, blog.name, blog.branch, author=blog.author, opens_pull_requests=blog.opens_pull_requests, **said
        )


def add(details: Details) -> tuple[Blog, Job]:
    blog = Blog()
    _apply(details, blog, Remote.parse(details.repository, details.token))
    db.session.add(blog)
    db.session.flush()
    return blog, _sync(blog)


def update(blog: Blog, details: Details) -> Job:
    remote = Remote.parse(details.repository, details.token)
    # A stored token never goes to a host that it was not given for.
    if not remote.token and not details.forget_token and remote.origin == Remote(blog.url).origin:
        remote = Remote(remote.url, blog.token or "")
    _apply(details, blog, remote)
    return _sync(blog)


def remove(blog: Blog) -> None:
    folder = blog.mirror_folder.parent
    jobs.withdraw_all(Job.blog_id == blog.id)
    search.forget(select(Post.id).where(Post.blog_id == blog.id))
    db.session.execute(delete(Blog).where(Blog.id == blog.id))
    transaction.commit()
    shutil.rmtree(folder, ignore_errors=True)
    broadcast_everything()


def renew_webhook_secret(blog: Blog) -> str:
    blog.webhook_secret = secret = secrets.token_hex(24)
    transaction.commit()
    return secret


def _apply(details: Details, blog: Blog, remote: Remote) -> None:
    name = details.name.strip() or blog.name or _free_name(remote)
    if not NAME.fullmatch(name):
        raise PermanentError("A blog's name is up to 60 letters, digits, spaces, dots and hyphens.")
    author = details.author.strip() or remote.usual_author()
    if not AUTHOR.fullmatch(author) or "\0" in author:
        raise PermanentError("Write the author as: Name <address>.")
    overrides = {name: value for name, value in ((blog.overrides or {}) | _overrides(details)).items() if value}
    if any(other.name == name for other in Blog.all() if other is not blog):
        raise PermanentError(f"There is already a blog named “{name}”.")
    blog.branch = remote.choose_branch(details.branch.strip())
    blog.name, blog.url, blog.token, blog.author = name, remote.url, remote.token or None, author
    blog.opens_pull_requests, blog.overrides = details.opens_pull_requests, overrides


def _overrides(details: Details) -> dict[str, Any]:
    from webapp.content.site import GENERATORS

    if details.generator and details.generator not in GENERATORS:
        raise PermanentError(f"“{details.generator}” is not a known generator. Choose from: {', '.join(GENERATORS)}.")
    return {
        "generator": details.generator,
        "root": _folder(details.root),
        "post_folders": [_folder(folder) for folder in details.post_folders if folder.strip()],
        "site_url": _site_url(details.site_url.strip()),
        "permalink": details.permalink.strip(),
    }


def _folder(typed: str) -> str:
    parts = [part for part in typed.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts:
        raise PermanentError("A folder must lie inside the repository.")
    return "/".join(parts)


def _site_url(typed: str) -> str:
    if not typed:
        return ""
    url = typed if "://" in typed else f"https://{typed}"
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url, re.IGNORECASE) or not url.isprintable():
        raise PermanentError("The site's address should look like https://example.org.")
    return url.rstrip("/")


def _free_name(remote: Remote) -> str:
    stem = re.sub(r"[^\w.-]+", "-", remote.name or urlsplit(remote.url).netloc).strip(".-")[:50] or "blog"
    taken = {blog.name for blog in Blog.all()}
    return next(name for name in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if name not in taken)


def _sync(blog: Blog) -> Job:
    job = sync_later(blog)
    transaction.commit(blog)
    return job
