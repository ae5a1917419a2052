"""What the editor tells the author about work in progress."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz, process

from webapp.blogs.url_plan import UrlPlan
from webapp.content.comparison import Comparison, compare
from webapp.content.words import fold, space_out
from webapp.editing import addresses, pasted
from webapp.editing.edit import Edit
from webapp.editing.effects import result_of
from webapp.editing.line_ends import as_typed
from webapp.editing.post_file import PostFile
from webapp.editing.tag_field import tags_as_text
from webapp.errors import PermanentError
from webapp.models import PostFields
from webapp.tags.duplicates import find_duplicates

_WORD = re.compile(r"[^\W_]\S*+")
_AUTHOR_KEYS = [(*table, name) for table in ((), ("extra",), ("params",)) for name in ("author", "authors")]


@dataclass(frozen=True)
class Review:
    """What a commit would do, or why it cannot be made."""

    comparison: Comparison | None = None
    images: list[str] = field(default_factory=list)
    problem: str | None = None
    moves_to: str | None = None
    urls: UrlPlan | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self.comparison or self.moves_to)

    @property
    def needs_a_look(self) -> bool:
        """Whether the author has to see this before the commit is asked for."""
        return bool(self.problem or (self.urls and (self.urls.moves or self.urls.clashes)))


def review(edit: Edit) -> Review:
    try:
        destination, text = result_of(edit)
        urls = addresses.foresee(edit, text, destination)
    except PermanentError as error:
        return Review(problem=str(error))
    before = edit.current.text if edit.post else ""
    return Review(
        comparison=compare(as_typed(before), as_typed(text), edit.site.dialect),
        images=list(pasted.used_in(edit.autosave, text)) if edit.autosave else [],
        moves_to=destination if destination != edit.path else None,
        urls=urls,
    )


def problem(edit: Edit) -> str | None:
    """Return what is wrong with the fields themselves. A fault that the repository has mended is none."""
    if edit.refused_path is not None and (objection := edit.objection_to(edit.refused_path)):
        return objection
    # This runs as the author types, and the body has no bearing on front matter that was found.
    fields = replace(edit.fields, body=edit.base.fields.body) if edit.base.layout.format else edit.fields
    try:
        text = edit.current.edited(edit.merged().fields) if edit.was_mended_meanwhile else edit.base.edited(fields)
    except PermanentError as error:
        return str(error)
    return edit.site.read(edit.path, text.encode()).problem


def against_saved(edit: Edit) -> Comparison:
    """Return the difference from what another tab has saved to what this one holds."""
    other = Edit.of(edit.autosave) if edit.autosave else Edit.open(edit.blog, edit.path)
    return _against(other.base, other.fields, edit)


def against_occupant(edit: Edit) -> Comparison:
    """Return the difference from the post that has taken this one's file name to what has been typed."""
    return _against(edit.current, edit.current.fields, edit)


def authors_of(edit: Edit) -> list[str]:
    """Return whom the front matter names as the post's authors."""
    found: object = next(filter(None, map(edit.front_matter.get, _AUTHOR_KEYS)), [])
    authors = found if isinstance(found, list) else [found]
    names = [author.get("name") if isinstance(author, dict) else author for author in authors]
    return [name for name in names if isinstance(name, str)]


def word_count(body: str) -> int:
    """Count the words. Each Chinese or Japanese character is one; bare markup, such as `##` or `-`, is none."""
    return len(_WORD.findall(space_out(body)))


def usual_spelling(tag: str, counts: Mapping[str, int]) -> str | None:
    """Return the blog's own tag that the Tags page would offer to merge this one into."""
    nearest = process.extract(tag, list(counts), scorer=fuzz.ratio, processor=fold, limit=10)
    groups = find_duplicates({name: counts[name] for name, _, _ in nearest} | {tag: 0})
    return next((group.keep for group in groups if tag in group.others), None)


def _against(file: PostFile, fields: PostFields, edit: Edit) -> Comparison:
    try:
        return compare(as_typed(file.edited(fields)), as_typed(edit.base.edited(edit.fields)), edit.site.dialect)
    except PermanentError:  # One side makes no valid file.
        return compare(_as_text(fields), _as_text(edit.fields))


def _as_text(fields: PostFields) -> str:
    facts = [fields.title, fields.description, fields.date, "Draft" if fields.draft else "", tags_as_text(fields.tags)]
    return "\n".join([*facts, fields.front_matter, fields.body])
