"""What every kind of step in a bulk change has in common."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar, cast

import msgspec

from webapp.blogs.change import Change
from webapp.content.site import Reading, Site

if TYPE_CHECKING:
    from webapp.bulk.plan import Plan

T = TypeVar("T")


class Hit(NamedTuple):
    """One edit, which can be unticked by itself: `text[start:end]` becomes `new`."""

    start: int
    end: int
    new: str
    note: str = ""  # Shown beside it, such as "In a link".
    as_lines: bool = False  # Shown as a diff of whole lines.


@dataclass(slots=True)
class File:
    """A file's text as the steps before this one leave it, with its BOM and its line ends."""

    site: Site
    path: str
    text: str
    post_id: int | None = None  # None for a file that is neither post nor page, such as a layout.
    body_start: int = 0
    _reading: Reading | None = None

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = self.site.read(self.path, self.text.encode())
        return self._reading

    def becomes(self, text: str, note: str = "") -> list[Hit]:
        """Return the one hit that turns the file into `text`, or none if it is that already."""
        return [] if text == self.text else [Hit(0, len(self.text), text, note, as_lines=True)]


class Step(msgspec.Struct, frozen=True, kw_only=True):
    """One thing to do to many posts. A kind is a subclass, listed in `kinds.KINDS`, whose fields are stored."""

    kind: ClassVar[str]
    # `reach` holds just the posts that change, and the step checks its own edits. A preview need not try them all.
    is_exact: ClassVar[bool] = False
    # It means the same whatever else a post holds, so it also applies to one that has changed since the preview.
    follows_changes: ClassVar[bool] = False
    # Half of it would break the site, as with a file's move. No hit can be unticked, and one failure stops the commit.
    is_indivisible: ClassVar[bool] = False
    # It has `other_paths`, and so is also asked about such a file that an earlier step changed.
    edits_any_file: ClassVar[bool] = False

    post_ids: list[int] | None = None  # The chosen posts. None is every post and page.
    skipped: list[str] = []  # The keys of the hits that were unticked.

    def title(self, posts: int, pages: int) -> str:
        """Return the step as a commit's subject, given how many posts and pages it changes."""
        raise NotImplementedError

    def reach(self, plan: "Plan") -> Iterable[int]:
        """Return the ids of the posts that it may touch, by the index. The plan keeps those that were chosen.

        A post that an earlier step changed is tried as well. One that cannot be read fails by name.
        """
        return plan.all_ids

    def at_a_glance(self, plan: "Plan") -> Collection[int]:
        """Return the posts that its title counts before any is tried."""
        return set(self.reach(plan)) if self.is_exact else self.post_ids or ()

    def foreseen(self, plan: "Plan") -> Collection[int] | None:
        """Return the posts that it changes, if the index can tell and neither a URL nor a draft is at stake.

        A preview then tries only those that it shows. Unless the step is exact, some of them may not change.
        """
        return set(self.reach(plan)) if self.is_exact and not self.may_move_urls(plan) else None

    def other_paths(self, plan: "Plan") -> Iterable[str]:
        """Return the text files besides posts and pages that `hits` is to be asked about."""
        return ()

    def hits(self, plan: "Plan", file: File) -> Sequence[Hit]:
        """Return the edits to one file, in order and without overlap. Raising a `Failure` fails that file alone."""
        return ()

    def finish(self, plan: "Plan", change: Change) -> None:
        """Move, write or delete whole files, once the hits are in `change`.

        Wrap each in `change.outcomes.post(path)` and skip those that are done, as a retry comes here again.
        A page's preview comes here only if the plan may move URLs.
        """

    def effects(self, plan: "Plan") -> list[str]:
        """Return a sentence for each thing that `finish` does, for the preview."""
        return []

    def warnings(self, plan: "Plan", changed: Collection[int | str]) -> list[str]:
        """Return what the owner should know beforehand, given the ids of the posts that it would change."""
        return []

    def choices(self, plan: "Plan") -> dict[str, str]:
        """Return a label for each file that `finish` changes and that can be unticked, by its key in `skipped`."""
        return {}

    def pictures(self, plan: "Plan") -> dict[str, tuple[str, str]]:
        """Return the path and the blob of each of the `choices` that is an image, by its key."""
        return {}

    def may_move_urls(self, plan: "Plan") -> bool:
        """Say whether a post's URL may depend on what it changes. If not, no post is read again to find out."""
        return True

    def untouched(self, plan: "Plan") -> dict[str, str]:
        """Return the reason for each file that it concerns and cannot reach, such as one that is left out."""
        return {}

    def notes(self, plan: "Plan") -> list[str]:
        """Return sentences for the job's result."""
        return []

    def refusal(self, plan: "Plan") -> str | None:
        """Return why it is an error that the step, by itself, finds nothing to do. None if it is no error."""
        return None

    def once(self, plan: "Plan", work: Callable[["Plan"], T]) -> T:
        """Return `work(plan)`, which is one of this step's methods and is worked out once for the plan."""
        key = id(self), work.__name__
        if key not in plan.worked_out:
            plan.worked_out[key] = work(plan)
        return cast(T, plan.worked_out[key])

    def sought(self) -> object:
        """Return what decides where its hits are. Hits stay unticked while the owner changes anything else."""
        return msgspec.structs.replace(self, skipped=[])


def with_hits(text: str, hits: Iterable[Hit]) -> str:
    pieces: list[str] = []
    position = 0
    for hit in hits:
        if hit.start < position:
            raise ValueError("Hits overlap.")
        pieces += (text[position : hit.start], hit.new)
        position = hit.end
    return "".join([*pieces, text[position:]])
