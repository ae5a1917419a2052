"""What committing an edit would do: which text it writes, where, and whether readers would see it."""

from dataclasses import replace
from datetime import datetime
from enum import Enum

from webapp.content.front_matter import FrontMatter
from webapp.editing import addresses
from webapp.editing.addresses import Placed
from webapp.editing.autosaves import Terms
from webapp.editing.dating import Dating
from webapp.editing.edit import Edit, now_at
from webapp.editing.file_names import require_free
from webapp.editing.neighbours import ends_with_newline
from webapp.editing.post_file import PostFile
from webapp.errors import PermanentError
from webapp.models import PostFields, now


class Effect(Enum):
    """What the editor's main button does."""

    KEEP_IN_APP = "keep"  # The site would show the draft to readers, so it is not committed.
    SAVE_DRAFT = "draft"
    UNPUBLISH = "unpublish"
    PUBLISH = "publish"
    UPDATE = "update"


def effect_of(edit: Edit, terms: Terms | None = None) -> Effect:
    current = edit.current.fields
    is_draft = current.draft if edit.post and edit.fields.draft == edit.base.fields.draft else edit.fields.draft
    if terms and terms.draft is not None:
        is_draft = terms.draft
    if not edit.post:
        if not is_draft:
            return Effect.PUBLISH
        return Effect.KEEP_IN_APP if _shows_drafts(edit) else Effect.SAVE_DRAFT
    if not is_draft:
        is_brought_forward = terms and terms.draft is False and edit.post.is_future
        return Effect.PUBLISH if current.draft or is_brought_forward else Effect.UPDATE
    if current.draft:
        return Effect.UPDATE if _shows_drafts(edit) else Effect.SAVE_DRAFT
    return Effect.KEEP_IN_APP if _shows_drafts(edit) else Effect.UNPUBLISH


def own_text(edit: Edit, terms: Terms | None = None) -> str:
    """Return the file with the author's changes, and without anyone else's."""
    if edit.was_mended_meanwhile:
        return edit.base.spliced(edit.fields)  # Only the merged text has to be valid.
    text = _written(edit, edit.base, edit.fields)
    # Later typing starts from this text. If the post leaves the drafts folder, it must still agree with the fields.
    return edit.base.as_draft(text) if terms and edit.fields.draft else text


def result_of(edit: Edit, terms: Terms | None = None, moment: datetime | None = None) -> Placed:
    """Return the file as it would be committed now, or at `moment`. Raise `PermanentError` if it must not be."""
    fields = _merged_fields(edit)
    if terms and terms.draft is not None:
        fields = replace(fields, draft=terms.draft)
    path, text = addresses.path_of(edit), _written(edit, edit.current, fields)
    # A post that is brought back after it was deleted is no draft, and keeps its date.
    if effect_of(edit, terms) is Effect.PUBLISH and (edit.post or edit.base.fields.draft):
        dating = Dating(edit, path, text, moment or now())
        path, text = dating.apply(terms.date if terms else "", must_be_due=terms is not None)
    path, text = addresses.placed(edit, text, path)
    # A blog that has only drafts has no folder of posts yet, so the index cannot vouch for the path.
    is_first = edit.site.published_path(edit.path, now()) and not edit.site.may_list(path)
    if (not edit.post or path not in (edit.path, edit.fields.path)) and not is_first:
        require_free(edit.blog, path, edit.autosave)

    was_committed_as_draft = edit.post is not None and edit.current.fields.draft
    if edit.site.read(path, text.encode()).draft and _shows_drafts(edit) and not was_committed_as_draft:
        raise PermanentError("This site would show a draft to readers, so it stays in the editor until you publish it.")
    return Placed(path, text)


def checked_result(edit: Edit, terms: Terms | None = None, moment: datetime | None = None) -> Placed:
    """Return `result_of`, and refuse a post that has left the repository or the index as well."""
    if reason := edit.left_out_because:
        raise PermanentError(f"The file is now left out, because {reason}. Your text is kept in the editor.")
    if edit.is_deleted and not edit.occupant:
        raise PermanentError("The post has been deleted from the repository. Your text is kept in the editor.")
    return result_of(edit, terms, moment)


def _merged_fields(edit: Edit) -> PostFields:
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
    return merged.fields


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
