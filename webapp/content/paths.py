"""Paths in a repository. They have no leading slash, and the top is ""."""

import posixpath
import re

from webapp.content.markup import MARKUPS

MARKDOWN = frozenset(extension for extension, markup in MARKUPS.items() if markup.is_markdown)
PROSE = frozenset(extension for extension, markup in MARKUPS.items() if markup.is_prose)

# Two-letter codes that are also common folder names or suffixes (ai, go, js, ml, my, os, so...) are left out.
_LANGUAGES = (
    "af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl gu he hi hr hu hy id is it ja ka kk km kn ko "
    "lt lv mk mn mr ms nb ne nl nn no pa pl pt ro ru sk sl sq sr sv sw ta te th tl tr uk ur uz vi zh"
)
LOCALE = re.compile(rf"(?:{_LANGUAGES.replace(' ', '|')})(?:[-_](?:[A-Za-z]{{2}}|[Hh]an[st]))?")


def join(*parts: str) -> str:
    """Return a tidy repository path; it starts with `..` only if it leaves the repository."""
    path = posixpath.normpath("/".join(part for part in parts if part).lstrip("/"))
    return "" if path == "." else path


def within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def below(path: str, folder: str) -> str:
    return path[len(folder) + 1 :] if folder else path


def parents(path: str) -> list[str]:
    """Return the folders that hold `path`, from its own to the top."""
    folders = []
    while path:
        path = path.rpartition("/")[0]
        folders.append(path)
    return folders


def is_markdown(path: str) -> bool:
    return path.rpartition(".")[2].lower() in MARKDOWN


def is_content(path: str) -> bool:
    """Return whether a file is of a kind that posts and pages are written in."""
    return path.rpartition(".")[2].lower() in MARKUPS


def is_prose(path: str) -> bool:
    return path.rpartition(".")[2].lower() in PROSE


def stem_of(path: str) -> str:
    """Return a content file's path without its extension."""
    return path.rpartition(".")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def from_post(post_path: str, file: str) -> str:
    """Return the way from a post to a file, which starts with ./ or ../."""
    path = posixpath.relpath("/" + file, "/" + folder_of(post_path))
    return path if path.startswith("../") else "./" + path


def in_media_folder(folder: str, reference: str) -> str:
    """Return a reference as a theme completes it for a post that names a folder for its images."""
    return f"{folder}/{reference.lstrip('/')}" if folder and ":" not in reference else reference
