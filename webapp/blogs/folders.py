"""A blog's content files by folder and role, and the owner's choice of a folder's role."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from webapp.blogs.details import checked_folder
from webapp.content.paths import below, folder_of, join, name_of, parents, within
from webapp.content.roles import Role
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, Job, LeftOutFile, Post, db

LABELS = {Role.POST: "Posts", Role.PAGE: "Pages", Role.LEFT_OUT: "Left out"}


class ContentFile(NamedTuple):
    path: str
    role: Role
    reason: str = ""  # Why it is left out. It follows "because".
    movable: bool = True  # Whether a choice for its folder would change its role.
    looks_like_post: bool = False  # Said only of one that is left out.


@dataclass(frozen=True)
class Folder:
    """The files of a folder that have one role, for one reason."""

    path: str
    role: Role
    reason: str
    files: Sequence[ContentFile]

    @property
    def label(self) -> str:
        return label_of(self.path)

    @cached_property
    def movable(self) -> bool:
        return any(file.movable for file in self.files)

    @cached_property
    def like_posts(self) -> int:
        return sum(file.looks_like_post for file in self.files)


def label_of(folder: str) -> str:
    return f"{folder}/" if folder else "The top folder"


def files_of(blog: Blog, role: Role) -> Sequence[ContentFile]:
    """Return the files that have this role, in the order of their paths."""
    return _files(blog.id, blog.revision, role)


def folders_of(blog: Blog, role: Role) -> Sequence[Folder]:
    """Return the files that have this role, gathered into few folders."""
    return _folders(blog.id, blog.revision, role)


def contents(blog: Blog, top: str) -> tuple[list[Folder], list[ContentFile]]:
    """Return the folders that are directly in `top`, and the files. A post's own folder counts as that file."""
    folders: defaultdict[tuple[str, Role, str], list[ContentFile]] = defaultdict(list)
    own = []
    for role in Role:
        for file in files_of(blog, role):
            if not within(file.path, top):
                continue
            home = _home(file.path)
            if len(home) > len(top):
                folders[_next_below(top, home), role, file.reason].append(file)
            else:
                own.append(file)
    return [Folder(*key, files) for key, files in sorted(folders.items())], sorted(own)


def choose(blog: Blog, typed_folder: str, role: Role | None) -> Job:
    """Give a folder's files a role, or with None leave that to detection again, and ask for the sync that does it."""
    from webapp.blogs.sync import sync_later  # It is slow to import, and listing the folders does without it.

    folder = checked_folder(typed_folder)
    db.session.refresh(blog, ["overrides"], with_for_update=True)  # The owner may be clicking down the list.
    roles = dict(blog.overrides.folder_roles)
    if role is None:
        roles.pop(folder, None)
    else:
        _require_movable(blog, folder)
        roles[folder] = role
    blog.overrides = msgspec.structs.replace(blog.overrides, folder_roles=roles)
    job = sync_later(blog)
    transaction.commit(blog)
    return job


def _require_movable(blog: Blog, folder: str) -> None:
    files = [file for role in Role for file in files_of(blog, role) if within(folder_of(file.path), folder)]
    if not files:
        raise PermanentError(f"{blog.name} has no content files in {label_of(folder)}.")
    if all(file.reason and not file.movable for file in files):
        raise PermanentError(f"{files[0].path} stays left out whatever its folder holds, because {files[0].reason}.")


@lru_cache(maxsize=24)
def _files(blog_id: int, revision: str, role: Role) -> Sequence[ContentFile]:
    if role is Role.LEFT_OUT:
        columns = select(LeftOutFile.path, LeftOutFile.reason, LeftOutFile.movable, LeftOutFile.looks_like_post)
        rows = db.session.execute(columns.where(LeftOutFile.blog_id == blog_id))
        return sorted(ContentFile(row.path, role, row.reason, row.movable, row.looks_like_post) for row in rows)
    # Each index lacks the other's column, and reading the rows themselves is slow.
    pages = select(Post.id).where(Post.blog_id == blog_id, Post.is_page)
    is_listed = Post.id.in_(pages) if role is Role.PAGE else Post.id.not_in(pages)
    listed = select(Post.path).where(Post.blog_id == blog_id, is_listed)
    paths = sorted(db.session.connection().scalars(listed).all())
    if role is Role.POST or not paths:
        return [ContentFile(path, role) for path in paths]
    verdicts = map(Blog.get(blog_id).site.verdict_on, paths)
    return [
        ContentFile(path, role, movable=not verdict or verdict.movable)
        for path, verdict in zip(paths, verdicts, strict=True)
    ]


@lru_cache(maxsize=24)
def _folders(blog_id: int, revision: str, role: Role) -> Sequence[Folder]:
    site = Blog.get(blog_id).detected
    if site is None:
        return []
    whole = {*site.post_folders, *site.folder_roles}
    ruled = {"", site.root, *whole, *site.page_folders, *site.mixed_folders}

    @cache
    def branch_of(home: str) -> str:
        top = next(folder for folder in [home, *parents(home)] if folder in ruled)
        return top if top == home or (top in whole and role is not Role.LEFT_OUT) else _next_below(top, home)

    gathered: defaultdict[tuple[str, str], list[ContentFile]] = defaultdict(list)
    for file in _files(blog_id, revision, role):
        own = folder_of(file.path)
        gathered[branch_of(own if own in ruled else _home(file.path)), file.reason].append(file)
    return [
        Folder(branch if branch in ruled else _narrowed(branch, files), role, reason, files)
        for (branch, reason), files in sorted(gathered.items())
    ]


def _home(path: str) -> str:
    """Return the folder that a file belongs to. That of `posts/kiln/index.md` is `posts`."""
    folder, _, name = path.rpartition("/")
    return folder_of(folder) if name.startswith(("index.", "+page.")) and "/" in folder else folder


def _next_below(top: str, folder: str) -> str:
    return join(top, below(folder, top).partition("/")[0])


def _narrowed(branch: str, files: Iterable[ContentFile]) -> str:
    """Return the innermost folder that holds all these files, short of those that are named for a date."""
    folder = posixpath.commonpath({_home(file.path) for file in files})
    while folder != branch and name_of(folder).replace("-", "").isdigit():
        folder = folder_of(folder)
    return folder
