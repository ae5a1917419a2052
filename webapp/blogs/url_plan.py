"""What a change does to public URLs, and what is done about that, in the words that pages and commands show."""

from dataclasses import dataclass, field

from webapp.content.moving.records import Way
from webapp.errors import PermanentError, Remedy
from webapp.wording import counted


class UrlWouldBreak(PermanentError):
    """A change would move a URL that cannot be kept working, and the owner has not agreed to that."""

    remedy = Remedy.BREAK_URL


@dataclass(frozen=True)
class UrlMove:
    path: str  # The post's file before the change; "" for a tag's page.
    old: str | None  # None where it is not known.
    new: str | None
    way: Way
    sentence: str  # How the old URL is kept working, or why it cannot be.

    @property
    def breaks(self) -> bool:
        return self.way is Way.NONE


@dataclass
class UrlPlan:
    moves: list[UrlMove] = field(default_factory=list)
    clashes: dict[str, str] = field(default_factory=dict)  # By path: why a post cannot have the URL that it would get.
    files: dict[str, bytes | None] = field(default_factory=dict)  # What the commit writes besides, or instead.
    relinked: dict[str, int] = field(default_factory=dict)  # How many links are updated in each file.
    stuck: dict[str, str] = field(default_factory=dict)  # Why each of these files keeps its old links.
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.moves or self.clashes or self.relinked or self.stuck or self.notes)

    @property
    def breaking(self) -> list[UrlMove]:
        return [move for move in self.moves if move.breaks and move.path]

    @property
    def pages(self) -> list[UrlMove]:
        """The moves of tags' pages. Their redirects are an offer, so none of them needs a yes."""
        return [move for move in self.moves if not move.path]

    @property
    def needs_yes(self) -> bool:
        return bool(self.breaking)

    @property
    def refusal(self) -> str | None:
        return next(iter(self.clashes.values()), None)

    @property
    def links_sentence(self) -> str:
        links = sum(self.relinked.values())
        verb = "is" if links == 1 else "are"
        return f"{counted(links, 'link')} in {counted(len(self.relinked), 'file')} {verb} updated."

    def objections(self, may_break: bool) -> dict[str, str]:
        """Return why each post that must not be changed this way must not, by its path before the change."""
        unasked = [] if may_break else self.breaking
        return {move.path: f"{move.sentence} That was not confirmed." for move in unasked} | self.clashes

    def require(self, may_break: bool) -> None:
        """Raise what the write path would, so that a request is refused before it becomes a job."""
        if objections := self.objections(may_break):
            raise (PermanentError if self.clashes else UrlWouldBreak)("\n".join(objections.values()))

    def lines(self) -> list[str]:
        return [
            *(move.sentence for move in self.moves),
            *([self.links_sentence] if self.relinked else []),
            *(f"{path}: {reason}" for path, reason in (self.stuck | self.clashes).items()),
            *self.notes,
        ]
