"""A translation that lives in another folder than its original needs the files beside that."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from sqlalchemy import select

from webapp.blogs.commit_log import post_ids_at
from webapp.blogs.write import Change
from webapp.content.paths import folder_of, join, within
from webapp.editing.edit import Edit
from webapp.git.committing import PLAIN_FILE, TreeEntry
from webapp.models import Post, db

# Whatever may name a file: in Markdown, HTML, an import or front matter. Only names of files that exist count.
_WORD = re.compile(r"""[^\s"'`()<>\[\]{},=#?]++""")
_ENCLOSED = re.compile(r"""(?<=["'<])[^"'<>\n#?]++""")


def original_of(edit: Edit) -> Post | None:
    """Return the post in another folder that a new post translates."""
    if not edit.is_new:
        return None
    reading = edit.site.read(edit.path, edit.base.text.encode())
    family = select(Post).where(Post.blog_id == edit.blog.id, Post.family == reading.family)
    others = db.session.scalars(family.where(Post.locale != reading.locale).order_by(Post.id))
    elsewhere = [post for post in others if folder_of(post.path) != folder_of(edit.path)]
    return min(elsewhere, key=lambda post: post.locale != edit.site.default_locale, default=None)


def files_to_copy(edit: Edit, text: str, paths: Collection[str]) -> dict[str, str]:
    """Return each file that the text expects beside the translation, with the file beside the original that it is."""
    original = original_of(edit)
    if not original:
        return {}
    copies = {}
    for reference in _relative_references(text):
        source = join(folder_of(original.path), reference)
        target = join(folder_of(edit.path), reference)
        if source in paths and target not in paths and not within(target, ".."):
            copies[target] = source
    posts = post_ids_at(edit.blog, copies.values())
    return {target: source for target, source in copies.items() if source not in posts}


def copy_files(change: Change, edit: Edit, text: str) -> None:
    for target, source in files_to_copy(edit, text, change.files.paths).items():
        change.write(target, TreeEntry(PLAIN_FILE, change.files.blobs[source]))


def _relative_references(text: str) -> Iterator[str]:
    for found in sorted({*_WORD.findall(text), *_ENCLOSED.findall(text)}):
        if "." in found and not found.startswith("/"):
            yield unquote(found)
