"""Which file names a new post may have."""

from sqlalchemy import select

from webapp.content.paths import is_content, join, parents, within
from webapp.editing.autosaves import autosave_for
from webapp.editing.line_ends import on_one_line
from webapp.errors import PermanentError
from webapp.models import Autosave, Blog, LeftOutFile, Post, db

MAX_NAME_BYTES = 255  # Git would take a longer name, and then no disk could check the repository out.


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
