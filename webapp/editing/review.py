"""What the editor tells the author about work in progress."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz, process

from webapp.content.diff import diff_lines
from webapp.content.words import fold, space_out
from webapp.editing import pasted
from webapp.editing.autosaves import Edit
from webapp.editing.fields import tags_as_text
from webapp.editing.line_ends import as_typed
from webapp.errors import PermanentError
from webapp.models import PostFields
from webapp.tags.duplicates import find_duplicates

_WORD = re.compile(r"[^\W_]\S*+")


@dataclass(frozen=True)
class Review:
    """What a commit would do, or why it cannot be made."""

    diff: list[str] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    problem: str | None = None
    moves_to: str | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self.diff or self.moves_to)


def review(edit: Edit) -> Review:
    try:
        text = edit.text()
    except PermanentError as error:
        return Review(problem=str(error))
    before = "" if edit.is_new or edit.is_deleted else edit.current.text
    images = list(pasted.used_in(edit.autosave, text)) if edit.autosave else []
    return Review(
        diff_lines(as_typed(before), as_typed(text)),
        images,
        None,
        edit.destination if edit.destination != edit.path else None,
    )


def problem(edit: Edit) -> str | None:
    """What is wrong with the fields themselves, whatever has happened in the repository."""
    # This runs as the author types, and the body has no bearing on a header that was found.
    fields = replace(edit.fields, body=edit.base.fields.body) if edit.base.layout.format else edit.fields
    try:
        text = edit.base.edited(fields)
    except PermanentError as error:
        return str(error)
    return edit.site.read(edit.path, text.encode()).problem


def against_saved(edit: Edit) -> list[str]:
    """From what another tab has saved to what this one holds."""
    saved = Edit.open(edit.blog, edit.path).fields
    return diff_lines(_as_text(saved), _as_text(edit.fields))


def word_count(body: str) -> int:
    """Each Chinese or Japanese character counts as one. Bare markup, such as `##` or `-`, does not."""
    return len(_WORD.findall(space_out(body)))


def usual_spelling(tag: str, counts: Mapping[str, int]) -> str | None:
    """The blog's own tag that the workbench would offer to merge this one into."""
    nearest = process.extract(tag, list(counts), scorer=fuzz.ratio, processor=fold, limit=10)
    groups = find_duplicates({name: counts[name] for name, _, _ in nearest} | {tag: 0})
    return next((group.keep for group in groups if tag in group.others), None)


def _as_text(fields: PostFields) -> str:
    facts = [fields.title, fields.description, fields.date, "Draft" * fields.draft, tags_as_text(fields.tags)]
    return "\n".join([*facts, fields.front_matter, fields.body])
