"""The files that have a tag, or may have it, and that a change to the tag cannot reach."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from webapp.models import Blog, LeftOutFile, db

FENCED = re.compile(rb"\A[\x80-\xff]{0,3}\s*(?:---|\+\+\+|;;;).*?\n(?:---|\+\+\+|;;;)", re.DOTALL)
UNFENCED_FRONT_MATTER_BYTES = 4096


def untouched_by(blog: Blog, names: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Return the reason for each left-out file that has one of the (taxonomy, name), and for each submodule."""
    if not names:
        return {}
    terms = (LeftOutFile.tags, LeftOutFile.categories, LeftOutFile.other_terms)
    columns = (LeftOutFile.path, LeftOutFile.reason, LeftOutFile.opening, *terms)
    reasons = {}
    for file in db.session.execute(select(*columns).where(LeftOutFile.blog_id == blog.id).order_by(LeftOutFile.path)):
        main = {"tags": file.tags, "categories": file.categories}
        if any(name in main.get(taxonomy, ()) or f"{taxonomy}:{name}" in file.other_terms for taxonomy, name in names):
            reasons[file.path] = f"It is left out, because {file.reason}."
        elif file.opening and any(mentions(front_matter_in(file.opening), name) for _, name in names):
            reasons[file.path] = f"It mentions the name, and is left out, because {file.reason}."
    submodules = blog.detected.submodules if blog.detected else []
    return reasons | dict.fromkeys(submodules, "It is a submodule, so its files were not looked at.")


def front_matter_in(opening: bytes) -> bytes:
    """Return what would be the front matter of a file that cannot be read."""
    start = opening.replace(b"\0", b"")  # Dropping NULs finds names in UTF-16 too.
    fenced = FENCED.match(start)
    return fenced[0] if fenced else start[:UNFENCED_FRONT_MATTER_BYTES]


def mentions(front_matter: bytes, name: str) -> bool:
    return bool(re.search(rb"(?<![\w-])%s(?![\w-])" % re.escape(name.encode()), front_matter))
