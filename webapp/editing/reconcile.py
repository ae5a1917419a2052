"""The author's fields together with what has been committed since they were opened."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from webapp.content.merge import Conflict, regions
from webapp.editing.fields import LINES
from webapp.models import PostFields


@dataclass(frozen=True)
class FieldConflict:
    field: str
    mine: str
    theirs: str

    @property
    def can_keep_both(self) -> bool:
        return self.field == "body"


class Reconciled:
    """`choices` holds "mine", "theirs" or "both" for each conflict in turn. Without one, the author's text stays."""

    def __init__(self, base: PostFields, mine: PostFields, theirs: PostFields, choices: Sequence[str] = ()) -> None:
        self.conflicts: list[FieldConflict] = []
        self._choices = iter(choices)
        sides = base, mine, theirs
        values: dict[str, Any] = {name: self._line(name, *(getattr(side, name) for side in sides)) for name in LINES}
        self.fields = PostFields(
            **values,
            draft=theirs.draft if mine.draft == base.draft else mine.draft,
            tags=_tags(base.tags, mine.tags, theirs.tags),
            front_matter=self._text("front_matter", base.front_matter, mine.front_matter, theirs.front_matter),
            body=self._text("body", base.body, mine.body, theirs.body),
        )

    def _line(self, name: str, base: str, mine: str, theirs: str) -> str:
        if mine in (base, theirs):
            return theirs
        return mine if theirs == base else self._chosen(FieldConflict(name, mine, theirs))

    def _text(self, name: str, base: str, mine: str, theirs: str) -> str:
        return "".join(
            self._chosen(FieldConflict(name, *region)) if isinstance(region, Conflict) else region
            for region in regions(base, mine, theirs)
        )

    def _chosen(self, conflict: FieldConflict) -> str:
        self.conflicts.append(conflict)
        choice = next(self._choices, "mine")
        if choice == "both" and conflict.can_keep_both:
            return conflict.mine.removesuffix("\n") + "\n" + conflict.theirs
        return conflict.theirs if choice == "theirs" else conflict.mine


def _tags(base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    """Each side's additions and removals count, so tags never conflict."""
    if theirs == base:
        return mine
    kept = [tag for tag in theirs if tag in mine or tag not in base]
    return kept + [tag for tag in mine if tag not in base and tag not in kept]
