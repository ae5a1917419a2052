"""The versions of a post's file that an edit goes by."""

import re

from sqlalchemy import select

from webapp.blogs.cached import mirror_of
from webapp.errors import PermanentError, RecordGone
from webapp.git.committing import blob_id
from webapp.models import Blog, Commit, Post, db


def post_at(blog: Blog, path: str) -> Post | None:
    return db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.path == path))


def sha_of(post: Post) -> str:
    # The index forgets it while a blog is read again under new settings.
    return post.sha or blob_id(post.source.content)


def content_of(post: Post) -> bytes:
    if not post.readable and not post.source.content:
        raise PermanentError(f"{post.path} cannot be edited here. {post.problem}")
    return post.source.content


def base_content(blog: Blog, post: Post | None, sha: str | None) -> bytes:
    """Return the file that an edit started from: the indexed one if that is it, else the repository's."""
    if post and sha in (None, sha_of(post)):
        return content_of(post)
    if sha is None:
        return b""
    if not re.fullmatch("[0-9a-f]{40}", sha):
        raise RecordGone("The editor's page does not say which version of the post it started from.")
    return dict(mirror_of(blog).blobs([sha]))[sha]


def path_after(commit: Commit, path: str) -> str:
    """Return where an edit's commit left the post that was at `path`. It may have changed others that link to it."""
    site = commit.blog.site
    own = commit.files.get(path)
    left = {each: file for each, file in commit.files.items() if file.after and site.may_list(each)}
    same = (each for each, file in left.items() if own and own.post_id and file.post_id == own.post_id)
    added = (each for each, file in left.items() if not file.before)
    return path if path in left else next(same, None) or next(added, None) or next(iter(left), path)
