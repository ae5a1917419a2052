"""Work out which files some steps touch, and what becomes of each. Previews and commits both come from here."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from sqlalchemy import select

from webapp.blogs.cached import IndexedFiles
from webapp.blogs.counts import page_ids
from webapp.blogs.snapshot import Snapshot
from webapp.bulk.step import Step
from webapp.content.site import Site
from webapp.errors import PermanentError
from webapp.jobs.outcomes import untouched_lines
from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.wording import counted, listed, posts_and_pages

T = TypeVar("T")
Key = int | str  # A post's id, or the path of a file that is no post.


class Source(NamedTuple):
    """A file before any step."""

    key: Key
    path: str
    content: bytes
    body_start: int = 0
    unreadable: str | None = None  # Why, if it is.


class Plan:
    def __init__(
        self, blog: Blog, steps: Sequence[Step], files: Snapshot | None = None, *, keeps_pages: bool = False
    ) -> None:
        """Without `files` the plan is for a page, where reading the repository may raise `StillFetching`."""
        self.blog = blog
        self.steps = list(steps)
        self.keeps_pages = keeps_pages  # The pages of renamed tags are to keep working.
        self.pages = page_ids(blog)
        self._files = files
        self.worked_out: dict[object, object] = {}  # For `shared` and `Step.once`.

    @cached_property
    def site(self) -> Site:
        return self.blog.site

    @cached_property
    def files(self) -> Snapshot:
        return self._files or IndexedFiles(self.blog)

    @cached_property
    def all_ids(self) -> set[int]:
        return set(db.session.connection().scalars(select(Post.id).where(Post.blog_id == self.blog.id)))

    @cached_property
    def drafts(self) -> set[int]:
        return set(db.session.scalars(select(Post.id).where(Post.blog_id == self.blog.id, Post.draft)))

    def shared(self, make: Callable[["Plan"], T]) -> T:
        """Return `make(self)`, which is worked out once for all of the plan's steps and files."""
        if make not in self.worked_out:
            self.worked_out[make] = make(self)
        return cast(T, self.worked_out[make])

    @cached_property
    def chosen(self) -> list[set[int] | None]:
        return [None if step.post_ids is None else self.all_ids.intersection(step.post_ids) for step in self.steps]

    @cached_property
    def reaches(self) -> list[set[Key]]:
        """The files that each step may touch."""
        reaches: list[set[Key]] = []
        for step, chosen in zip(self.steps, self.chosen, strict=True):
            post_ids = step.reach(self) if chosen is None else chosen.intersection(step.reach(self))
            reaches.append({*post_ids, *step.other_paths(self)})
        return reaches

    @cached_property
    def keys(self) -> list[Key]:
        """Every file that a step may touch, the posts first."""
        reached: set[Key] = set().union(*self.reaches)
        return [
            *sorted(key for key in reached if isinstance(key, int)),
            *sorted(key for key in reached if isinstance(key, str)),
        ]

    @cached_property
    def is_exact(self) -> bool:
        """Whether `reaches` are just the files that change, unless one fails."""
        return all(step.is_exact and not step.skipped for step in self.steps)

    @cached_property
    def may_move_urls(self) -> bool:
        return any(step.may_move_urls(self) for step in self.steps)

    @cached_property
    def untouched(self) -> dict[str, str]:
        return {path: reason for step in self.steps for path, reason in step.untouched(self).items()}

    @cached_property
    def effects(self) -> list[str]:
        return [sentence for step in self.steps for sentence in step.effects(self)]

    @cached_property
    def unreadable(self) -> set[int]:
        own = (Post.blog_id == self.blog.id, Post.problem.is_not(None), ~Post.readable)
        return set(db.session.scalars(select(Post.id).where(*own)))

    def sources(self, keys: Sequence[Key]) -> Iterator[Source]:
        columns = select(Post.id, Post.path, PostText.content, PostText.body_start, Post.readable, Post.problem)
        for ids in in_chunks((key for key in keys if isinstance(key, int)), 500):
            rows = db.session.connection().execute(columns.join(PostText).where(Post.id.in_(ids)).order_by(Post.id))
            for post_id, path, content, body_start, readable, problem in rows.all():
                yield Source(post_id, path, content, body_start, None if readable else problem)
        if paths := [key for key in keys if isinstance(key, str)]:
            for path, content in self.files.read(paths).items():
                yield Source(path, path, content)

    @cached_property
    def at_a_glance(self) -> list[Collection[Key]]:
        return [step.at_a_glance(self) for step in self.steps]

    def step_titles(self, changed: Sequence[Collection[Key]]) -> list[str]:
        """Return each step's title, given the files that each changes."""
        return [step.title(*self.tally(keys)) for step, keys in zip(self.steps, changed, strict=True)]

    def titles(self, changed: Sequence[Collection[Key]]) -> list[str]:
        """Return the titles of the steps that do something."""
        each = zip(self.steps, self.step_titles(changed), changed, strict=True)
        return [title for step, title, keys in each if keys or step.effects(self)]

    def title(self, changed: Sequence[Collection[Key]]) -> str:
        """Return the first step that does something, and how many more do."""
        titles = self.titles(changed) or self.step_titles(changed)[:1]
        return titles[0] if len(titles) == 1 else f"{titles[0]}, and {counted(len(titles) - 1, 'more change')}"

    def counted(self, keys: Collection[Key]) -> str:
        posts, pages = self.tally(keys)
        others = len(keys) - posts - pages
        if not others:
            return posts_and_pages(posts, pages)
        kinds = ((posts, "post"), (pages, "page"), (others, "other file" if posts or pages else "file"))
        return listed([counted(number, noun) for number, noun in kinds if number])

    def notes(self, changed: Sequence[Collection[Key]]) -> list[str]:
        """Return what the steps have to add to the result, and a sentence for each that changed nothing."""
        notes = []
        for number, (step, keys) in enumerate(zip(self.steps, changed, strict=True), 1):
            if keys or len(self.steps) == 1 or step.effects(self):
                notes += step.notes(self)
            else:
                notes.append(f"Step {number} changed no post: {step.title(0, 0)}.")
        return notes

    def refuse_if_a_slip(self) -> None:
        """Raise for a single step that has found nothing to do, if it takes that for a mistake."""
        if len(self.steps) == 1 and (refusal := self.steps[0].refusal(self)):
            raise PermanentError("\n".join([refusal, *untouched_lines(self.untouched)]))

    def tally(self, keys: Collection[Key]) -> tuple[int, int]:
        """Return how many of these are posts, and how many are pages."""
        pages = len(self.pages.intersection(keys))
        return sum(isinstance(key, int) for key in keys) - pages, pages
