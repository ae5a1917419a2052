"""A post that is started without a title. Its file name follows the title until it is first committed."""

import re
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from webapp.content.front_matter import FrontMatterError
from webapp.editing import new, starter
from webapp.editing.autosaves import BLANK
from webapp.editing.edit import Edit, now_at
from webapp.editing.file_names import require_free
from webapp.editing.neighbours import recent_posts
from webapp.errors import PermanentError
from webapp.models import Autosave, Blog, db

UNTITLED = "Untitled"
MAX_BLANKS = 5  # Each may be open in a tab.
MAX_NAMESAKES = 100


def start(blog: Blog) -> Autosave:
    """Start a post to write in. No list shows it until something has been typed."""
    blanks = select(Autosave).where(Autosave.blog_id == blog.id, Autosave.version == BLANK, Autosave.job_id.is_(None))
    for blank in db.session.scalars(blanks.order_by(Autosave.id.desc()).offset(MAX_BLANKS - 1)).all():
        db.session.delete(blank)
    path = starter.new_path(blog.site, list(recent_posts(blog)), UNTITLED, now_at(blog.site))
    autosave = new.start_post(blog, UNTITLED, _renamed(blog, path, UNTITLED, UNTITLED) or path)
    autosave.version = BLANK
    return autosave


def is_one(edit: Edit) -> bool:
    return edit.is_new and edit.base.fields.title == UNTITLED


def follow_title(edit: Edit, saved_title: str, drawn_title: str) -> None:
    """Name the file, and a `slug` key, after the title. One that the author has named otherwise stays.

    The file has the name of the title that was last saved, and the form's slug that of the one it was drawn with.
    """
    title = edit.fields.title or UNTITLED
    edit.fields = replace(edit.fields, title=title)
    if path := _renamed(edit.blog, edit.path, saved_title, title, edit.autosave):
        edit.rename(path)
    with suppress(FrontMatterError):
        raw = edit.base.parse_raw(edit.fields.front_matter)
        if raw.get(("slug",)) == starter.slug_of(drawn_title):
            edit.fields = replace(edit.fields, front_matter=raw.set(("slug",), starter.slug_of(title)).source)


def _renamed(blog: Blog, path: str, old: str, title: str, own: Autosave | None = None) -> str | None:
    """Return a free path with the new title's name for the old one's. None if the path is not named for that."""
    name = re.escape(starter.slug_of(old))
    named = re.fullmatch(rf"((?:.*/)?(?:[\d_-]+[-_ ])??){name}(?:-\d+)?((?:/[^/.]+)?(?:\.[\w-]+)+)", path)
    if not named:
        return None
    for number in range(1, MAX_NAMESAKES):
        candidate = named[1] + starter.slug_of(title) + (f"-{number}" if number > 1 else "") + named[2]
        with suppress(PermanentError):
            require_free(blog, candidate, own)
            return candidate
    return None
