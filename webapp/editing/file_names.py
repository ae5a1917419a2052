"""Which file names a post may have."""

from collections.abc import Iterable

from sqlalchemy import select

from webapp.content.moving.slugs import set_slug
from webapp.content.paths import is_content, join, parents, within
from webapp.content.site import Role, Site
from webapp.editing.autosaves import autosave_for
from webapp.editing.line_ends import on_one_line
from webapp.errors import PermanentError
from webapp.models import Autosave, Blog, LeftOutFile, Post, db, now

MAX_NAME_BYTES = 255  # Git would take a longer name, and then no disk could check the repository out.


class _Alone:
    """A repository of one post, since a request may not wait for the real one."""

    def __init__(self, path: str, data: bytes) -> None:
        self.paths = {path: data}

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        return {path: self.paths[path] for path in paths if path in self.paths}

    def read_starts(self, paths: Iterable[str], size: int, /) -> dict[str, bytes]:
        return {path: data[:size] for path, data in self.read(paths).items()}


def tidy_path(typed: str) -> str:
    return join(on_one_line(typed).replace("\\", "/"))


def require_free(blog: Blog, path: str, own: Autosave | None = None) -> None:
    """Raise unless the site would read a post at `path`, and neither a post nor another autosave is in its way."""
    site = blog.site
    if any(len(name.encode()) > MAX_NAME_BYTES for name in path.split("/")) or len(path) > 1000:
        raise PermanentError("That file name is too long.")
    if not is_content(path) or within(path, "..") or (site.post_folders and not site.may_list(path)):
        folders = " or ".join(folder or "the top folder" for folder in site.post_folders[:3]) or "the repository"
        raise PermanentError(f"{site.label} would not read {path} as a post. Name it like the others in {folders}.")
    taken = db.session.scalar(select(Post.path).where(Post.blog_id == blog.id, Post.path.in_([path, *parents(path)])))
    left_out = select(LeftOutFile.id).where(LeftOutFile.blog_id == blog.id, LeftOutFile.path == path)
    if taken == path or db.session.scalar(left_out):
        raise PermanentError(f"{path} already exists. Choose another file name.")
    if taken:
        raise PermanentError(f"{taken} is a post, so it cannot be a folder too. Choose another file name.")
    if autosave_for(blog, path, None) not in (None, own):
        raise PermanentError(f"You have already started {path}. Carry on with that, or choose another file name.")


def require_renamable(post: Post, path: str, own: Autosave | None = None) -> None:
    """Raise unless a post's file can go to `path` and be the same kind of thing there."""
    site = post.blog.site
    require_free(post.blog, path, own)
    if bool(site.published_path(path, now())) != bool(site.published_path(post.path, now())):
        raise PermanentError("That would move it into or out of the drafts folder. Publish or unpublish it instead.")
    verdict = site.read(path, post.source.content).verdict
    if verdict.role is Role.LEFT_OUT:
        raise PermanentError(f"{path} would be left out, because {verdict.reason}.")


def with_slug(site: Site, path: str, data: bytes, slug: str) -> tuple[str, bytes]:
    """Return the path and the content that give a post this slug. The commit finds the files that move with it."""
    slugged = set_slug(site, _Alone(path, data), path, data, slug)
    return slugged.path, slugged.data
