"""Merging the author's fields with what has been committed since they were opened."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from webapp.content.front_matter import FrontMatter, FrontMatterError
from webapp.content.merge import Conflict, regions
from webapp.content.post_merge import ABSENT, KeyConflict, merge_front_matter, merge_terms
from webapp.editing.line_ends import as_typed
from webapp.editing.post_file import PostFile
from webapp.errors import PermanentError
from webapp.models import PostFields


class Keep(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class FieldConflict:
    """A part of the post that the author and the repository have changed in different ways."""

    place: str  # In the page's words, such as "the title".
    mine: str
    theirs: str
    can_keep_both: bool = False

    @property
    def fingerprint(self) -> str:
        """A choice counts only for the conflict that it was made for."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


class Merge:
    """Both sides' changes. `choices` settle the conflicts in turn; where there is none, the author's text stays."""

    def __init__(
        self,
        base: PostFields,
        mine: PostFields,
        current: PostFile,
        choices: Sequence[Keep] = (),
        *,
        was_mended: bool = False,
    ) -> None:
        self.conflicts: list[FieldConflict] = []
        self._choices = iter(choices)
        self._current = current
        theirs = current.fields
        merge_raw = self._mended_front_matter if was_mended else self._front_matter
        self.fields = PostFields(
            title=self._line("the title", base.title, mine.title, theirs.title),
            description=self._line("the description", base.description, mine.description, theirs.description),
            date=self._line("the date", base.date, mine.date, theirs.date),
            draft=theirs.draft if mine.draft == base.draft else mine.draft,
            tags=merge_terms(base.tags, mine.tags, theirs.tags),
            front_matter=merge_raw(base.front_matter, mine.front_matter, theirs.front_matter),
            body=self._text("the text", base.body, mine.body, theirs.body),
            slug=mine.slug,
            path=mine.path,
        )

    def _line(self, place: str, base: str, mine: str, theirs: str) -> str:
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        return theirs if self._choose(FieldConflict(place, mine, theirs)) is Keep.THEIRS else mine

    def _text(self, place: str, base: str, mine: str, theirs: str) -> str:
        if theirs == base:
            return mine
        parts = regions(base, mine, theirs)
        return "".join(self._lines(place, part) if isinstance(part, Conflict) else part for part in parts)

    def _lines(self, place: str, conflict: Conflict) -> str:
        match self._choose(FieldConflict(place, conflict.ours, conflict.theirs, can_keep_both=True)):
            case Keep.MINE:
                return conflict.ours
            case Keep.THEIRS:
                return conflict.theirs
            case Keep.BOTH:
                return conflict.ours.removesuffix("\n") + "\n" + conflict.theirs

    def _front_matter(self, base: str, mine: str, theirs: str) -> str:
        sides = None if base in (mine, theirs) else self._mergeable_by_key(base, mine, theirs)
        if not sides:
            return self._text("the front matter", base, mine, theirs)
        merged = merge_front_matter(sides[0], sides[1], sides[2], self._value)
        if not merged:
            raise PermanentError("Those choices do not make valid front matter. Choose one side, then edit it.")
        return merged.source

    def _mended_front_matter(self, base: str, mine: str, theirs: str) -> str:
        """Merge with all the lines of a file that can be read again, as the broken base has its title and tags here."""
        whole = _all_lines(self._current)
        merged = self._text("the front matter", base, mine, whole)
        return theirs if merged == whole else merged

    def _mergeable_by_key(self, *texts: str) -> list[FrontMatter] | None:
        """Return the three sides parsed, if merging them key by key works whichever side is chosen."""
        try:
            base, mine, theirs = map(self._current.parse_raw, texts)
        except FrontMatterError:
            return None
        with_mine = merge_front_matter(base, mine, theirs, lambda conflict: conflict.ours)
        with_theirs = merge_front_matter(base, mine, theirs, lambda conflict: conflict.theirs)
        return [base, mine, theirs] if with_mine and with_theirs else None

    def _value(self, conflict: KeyConflict) -> object:
        name = ".".join(conflict.key)
        shown = FieldConflict("the front matter", _as_line(name, conflict.ours), _as_line(name, conflict.theirs))
        return conflict.theirs if self._choose(shown) is Keep.THEIRS else conflict.ours

    def _choose(self, conflict: FieldConflict) -> Keep:
        self.conflicts.append(conflict)
        return next(self._choices, Keep.MINE)


def as_lines(base: PostFile, mine: PostFields, broken: PostFile) -> tuple[PostFields, PostFields]:
    """Return the base and the author's fields in the shape of a file whose front matter cannot be read.

    Such a file has no title or tags to merge with, so what was typed into those fields has to become lines.
    """
    own = PostFile(base.site, base.path, base.edited(mine))
    wishes = PostFields(slug=mine.slug, path=mine.path)
    if not broken.layout.format:
        return PostFields(body=as_typed(base.text)), replace(wishes, body=as_typed(own.text))
    # With no lines in the base the two sides always conflict, which lets the author mend the post.
    return PostFields(body=base.fields.body), replace(wishes, front_matter=_all_lines(own), body=mine.body)


def _all_lines(file: PostFile) -> str:
    return as_typed(file.text[file.layout.start : file.layout.end])


def _as_line(name: str, value: object) -> str:
    if value is ABSENT:
        return ""
    return f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
