"""The author's fields together with what has been committed since they were opened."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from webapp.content.merge import Conflict, regions
from webapp.editing.fields import LINES, Fields


@dataclass(frozen=True)
class Clash:
    field: str
    mine: str
    theirs: str

    @property
    def can_keep_both(self) -> bool:
        return self.field == "body"


class Reconciled:
    """`choices` holds "mine", "theirs" or "both" for each clash in turn. Without one, the author's text stays."""

    def __init__(self, base: Fields, mine: Fields, theirs: Fields, choices: Sequence[str] = ()) -> None:
        self.clashes: list[Clash] = []
        self._choices = iter(choices)
        sides = base, mine, theirs
        values: dict[str, Any] = {name: self._line(name, *(getattr(side, name) for side in sides)) for name in LINES}
        self.fields = Fields(
            **values,
            draft=theirs.draft if mine.draft == base.draft else mine.draft,
            tags=_tags(base.tags, mine.tags, theirs.tags),
            header=self._text("header", base.header, mine.header, theirs.header),
            body=self._text("body", base.body, mine.body, theirs.body),
        )

    def _line(self, name: str, base: str, mine: str, theirs: str) -> str:
        if mine in (base, theirs):
            return theirs
        return mine if theirs == base else self._chosen(Clash(name, mine, theirs))

    def _text(self, name: str, base: str, mine: str, theirs: str) -> str:
        return "".join(
            self._chosen(Clash(name, *region)) if isinstance(region, Conflict) else region
            for region in regions(base, mine, theirs)
        )

    def _chosen(self, clash: Clash) -> str:
        self.clashes.append(clash)
        choice = next(self._choices, "mine")
        if choice == "both" and clash.can_keep_both:
            return clash.mine.removesuffix("\n") + "\n" + clash.theirs
        return clash.theirs if choice == "theirs" else clash.mine


def _tags(base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    """Each side's additions and removals count, so tags never clash."""
    if theirs == base:
        return mine
    kept = [tag for tag in theirs if tag in mine or tag not in base]
    return kept + [tag for tag in mine if tag not in base and tag not in kept]
