"""A tab that was open during an Undo may still use an image that the Undo deleted."""

import re

from sqlalchemy import select

from webapp.blogs.images import is_image
from webapp.blogs.write import Change
from webapp.editing.edit import Edit
from webapp.git.committing import TreeEntry
from webapp.models import Commit, db
from webapp.models.commit import CommitState

_WORD = re.compile(r"""[^\s"'`()<>\[\]{},=:]++""")


def bring_back(change: Change, edit: Edit, text: str) -> None:
    """Write again each image that an Undo deleted and that this text comes to use."""
    missing: set[str] = set()
    for reference in _references(text) - _references(edit.current.text if edit.post else ""):
        places = edit.site.file_candidates(edit.path, reference)
        if not any(path in change.files.paths or path in change.written for path in places):
            missing.update(places)
    if not missing:
        return
    undos = select(Commit.files).where(
        Commit.blog_id == change.blog.id, Commit.state == CommitState.LANDED, Commit.undoes.is_not(None)
    )
    for files in db.session.scalars(undos.order_by(Commit.id)):
        for path in missing & files.keys():
            file = files[path]
            if file.before and not file.after:
                change.write(path, TreeEntry(file.mode, file.before))


def _references(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if is_image(word)}
