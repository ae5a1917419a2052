"""What may be posts and is not among them, which the blog says until the owner has settled it."""

from typing import NamedTuple

from webapp.blogs.folders import folders_of
from webapp.content.paths import within
from webapp.content.roles import Role
from webapp.models import Blog
from webapp.models.blog import Settled
from webapp.wording import counted

SUBMODULE = "it is a submodule"


class Omission(NamedTuple):
    folder: str
    reason: str
    sentence: str
    movable: bool = False


def unsettled(blog: Blog) -> list[Omission]:
    """Return the submodules that hold content, and the folders of left-out files that look like posts."""
    return [
        each
        for each in [*_submodules(blog), *_folders(blog)]
        if not any(each.reason == done.reason and within(each.folder, done.folder) for done in blog.settled)
    ]


def settle(blog: Blog, folder: str | None = None) -> None:
    """Take the owner's word that what is left out in this folder, or anywhere, is rightly so."""
    meant = [Settled(each.folder, each.reason) for each in unsettled(blog) if folder in (None, each.folder)]
    blog.settled = [*blog.settled, *meant]


def _submodules(blog: Blog) -> list[Omission]:
    advice = "is a submodule, whose files cannot be read or changed from here. Add its repository as a blog of its own."
    return (
        [Omission(path, SUBMODULE, f"{path}/ {advice}") for path in blog.detected.submodules] if blog.detected else []
    )


def _folders(blog: Blog) -> list[Omission]:
    chosen = blog.overrides.folder_roles
    found = []
    for folder in sorted(folders_of(blog, Role.LEFT_OUT), key=lambda each: -each.like_posts):
        if folder.like_posts and folder.path not in chosen:
            example = next(file.path for file in folder.files if file.looks_like_post)
            sentence = f"{example} looks like a post, but is left out, because {folder.reason}."
            if others := folder.like_posts - 1:
                place = f"{folder.path}/" if folder.path else "the top folder"
                sentence += f" The same goes for {counted(others, 'more file')} in {place}."
            found.append(Omission(folder.path, folder.reason, sentence, folder.movable))
    return found
