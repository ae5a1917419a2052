"""What committing an edit would do: which text it writes, where, and whether readers would see it."""

from dataclasses import replace
from enum import Enum

from webapp.content.front_matter import FrontMatter, Plain
from webapp.editing.edit import Edit, now_at
from webapp.editing.file_names import require_free
from webapp.editing.neighbours import ends_with_newline
from webapp.editing.post_file import PostFile
from webapp.errors import PermanentError
from webapp.models import PostFields


class Effect(Enum):
    """What the editor's main button does."""

    KEEP_IN_APP = "keep"  # The site would show the draft to readers, so it is not committed.
    SAVE_DRAFT = "draft"
    UNPUBLISH = "unpublish"
    PUBLISH = "publish"
    UPDATE = "update"


def effect_of(edit: Edit) -> Effect:
    current = edit.current.fields
    is_draft = current.draft if edit.fields.draft == edit.base.fields.draft else edit.fields.draft
    if not edit.post:
        if not edit.fields.draft:
            return Effect.PUBLISH
        return Effect.KEEP_IN_APP if _shows_drafts(edit) else Effect.SAVE_DRAFT
    if not is_draft:
        return Effect.PUBLISH if current.draft else Effect.UPDATE
    if current.draft:
        return Effect.UPDATE if _shows_drafts(edit) else Effect.SAVE_DRAFT
    return Effect.KEEP_IN_APP if _shows_drafts(edit) else Effect.UNPUBLISH


def destination_of(edit: Edit) -> str:
    """Return where a commit would put the post: a draft that is published leaves the drafts folder."""
    if edit.fields.draft or not edit.base.fields.draft:
        return edit.path
    date = edit.site.read(edit.path, edit.base.edited(edit.fields).encode()).date
    return edit.site.published_path(edit.path, date or now_at(edit.site)) or edit.path


def own_text(edit: Edit) -> str:
    """Return the file with the author's changes, and without anyone else's."""
    if edit.was_mended_meanwhile:
        return edit.base.spliced(edit.fields)  # Only the merged text has to be valid.
    return _written(edit, edit.base, edit.fields)


def text_to_commit(edit: Edit) -> str:
    """Return the file as it would be committed. Raise `PermanentError` if it must not be."""
    if edit.refused_path is not None:
        raise PermanentError(edit.objection_to(edit.refused_path) or "The new file name is not saved yet. Try again.")
    if edit.occupant:
        raise PermanentError(
            f"{edit.path} already exists in the repository. Your text is kept: "
            "merge the two in the editor, or give yours another file name."
        )
    merged = edit.merged()
    if merged.conflicts:
        raise PermanentError(
            "The same lines have been changed in the repository since you started. Your text is kept: "
            "choose between the two in the editor."
        )
    text, destination = _written(edit, edit.current, merged.fields), destination_of(edit)
    if not edit.post or destination != edit.path:
        require_free(edit.blog, destination, edit.autosave)

    reading = edit.site.read(destination, text.encode())
    was_committed_as_draft = edit.post is not None and edit.current.fields.draft
    if reading.draft and _shows_drafts(edit) and not was_committed_as_draft:
        raise PermanentError("This site would show a draft to readers, so it stays in the editor until you publish it.")
    if destination != edit.path and not reading.date:
        # Otherwise it would be dated afresh by every build.
        front_matter = FrontMatter.parse(text, edit.site.dialect)
        return front_matter.set(edit.site.key_for(front_matter, "date"), Plain(f"{now_at(edit.site):%Y-%m-%d}")).text
    return text


def _written(edit: Edit, file: PostFile, fields: PostFields) -> str:
    if not edit.is_new:
        return file.edited(fields)
    if fields.body and not fields.body.endswith("\n") and _wants_final_newline(edit):
        fields = replace(fields, body=fields.body + "\n")
    text = file.edited(fields)
    if edit.site.ignores_drafts and file.fields.draft and not fields.draft:
        # The flag only marked the post while it waited here, and a strict schema would refuse it.
        return FrontMatter.parse(text, edit.site.dialect).remove(("draft",)).text
    return text


def _wants_final_newline(edit: Edit) -> bool:
    started_as = edit.base.fields.body  # A translation, or a post that is brought back, has a text to go by.
    return started_as.endswith("\n") if started_as.strip() else ends_with_newline(edit.blog)


def _shows_drafts(edit: Edit) -> bool:
    """Say whether the site would build this post even as a draft. None builds its drafts folder."""
    return edit.site.ignores_drafts and not edit.site.published_path(edit.path, now_at(edit.site))
