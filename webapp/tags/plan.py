"""Work out which posts some operations touch, and what becomes of each. Previews and commits both come from here."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select

from webapp.blogs.change import Change
from webapp.blogs.counts import page_ids
from webapp.content.site import Site, Taxonomy
from webapp.errors import PermanentError
from webapp.jobs.outcomes import untouched_lines
from webapp.models import Blog, Post, PostTerm, PostText, db
from webapp.models.bulk import in_chunks
from webapp.models.tag_batch import TagOperation
from webapp.tags.operation import NOUNS, describe
from webapp.tags.untouched import front_matter_in, mentions, untouched_by
from webapp.wording import counted, posts_and_pages, with_controls_spelt


@dataclass(frozen=True)
class PlannedPost:
    id: int
    path: str
    content: bytes
    unreadable: str | None  # Why, if it is.


@dataclass(frozen=True)
class Step:
    """An operation, and what it meets once those before it are done."""

    operation: TagOperation
    post_ids: set[int]  # The posts that it changes.
    unused: list[str]  # Those of its old names that no post has by then.
    title: str


class TagPlan:
    def __init__(self, blog: Blog, operations: Sequence[TagOperation]) -> None:
        self.blog = blog
        self.pages = page_ids(blog)
        self.unreadable = _unreadable_front_matter(blog)
        having = _posts_by_name(blog, operations)
        self.steps = [self._take_step(operation, having) for operation in operations]
        self.post_ids = sorted(set().union(*(step.post_ids for step in self.steps)))

    def title(self, among: Collection[int] | None = None) -> str:
        """Return the first step that changes a post, and how many more do. `among` limits which posts count."""
        titles = self.titles(among) or [describe(self.steps[0].operation, 0)]
        return titles[0] if len(titles) == 1 else f"{titles[0]}, and {counted(len(titles) - 1, 'more change')}"

    def titles(self, among: Collection[int] | None = None) -> list[str]:
        changed = [step.post_ids if among is None else step.post_ids.intersection(among) for step in self.steps]
        return [
            describe(step.operation, *self._tally(ids)) for step, ids in zip(self.steps, changed, strict=True) if ids
        ]

    def counted(self, post_ids: Collection[int]) -> str:
        return posts_and_pages(*self._tally(post_ids))

    @cached_property
    def untouched(self) -> dict[str, str]:
        return untouched_by(self.blog, [step.operation for step in self.steps])

    def notes(self) -> list[str]:
        """Return a sentence for each step, or name in a step, that changes nothing."""
        notes = []
        for number, step in enumerate(self.steps, 1):
            if step.post_ids:
                notes += [f"No post had {_quoted(name)}." for name in step.unused]
            elif len(self.steps) > 1:
                notes.append(f"Step {number} changed no post: {step.title}.")
        return notes

    def require_posts(self) -> None:
        """Raise if a single operation's old names are nowhere to be found, which is likely a slip."""
        operation = self.steps[0].operation
        if not self.post_ids and len(self.steps) == 1 and operation.old:
            posts = "post" if operation.post_ids is None else "chosen post"
            names = " or ".join(map(_quoted, operation.old))
            refusal = f"No {posts} in the branch {self.blog.branch} has the {NOUNS[operation.taxonomy]} {names}."
            raise PermanentError("\n".join([refusal, *untouched_lines(self.untouched)]))

    def posts(self, post_ids: Sequence[int]) -> Iterator[PlannedPost]:
        columns = select(Post.id, Post.path, PostText.content, Post.readable, Post.problem)
        for ids in in_chunks(post_ids, 500):
            for row in db.session.execute(columns.join(PostText).where(Post.id.in_(ids)).order_by(Post.id)).all():
                yield PlannedPost(row.id, row.path, row.content, None if row.readable else row.problem)

    def apply(self, post: PlannedPost) -> bytes:
        """Return the post's file after every step."""
        if post.unreadable:
            raise PermanentError(f"It could not be read, and was left alone. {post.unreadable}")
        content = post.content
        for step in self.steps:
            if post.id in step.post_ids:
                operation = step.operation
                added = [operation.new] if operation.new and not operation.old else []
                renamed = dict.fromkeys(operation.old, operation.new)
                content = self.site.retag(post.path, content, operation.taxonomy, rename=renamed, add=added)
        return content

    @cached_property
    def site(self) -> Site:
        return self.blog.site

    @cached_property
    def may_move_urls(self) -> bool:
        return bool(self.post_ids) and any(
            urls_may_depend_on(self.site, step.operation.taxonomy) for step in self.steps
        )

    @cached_property
    def renamed(self) -> dict[Taxonomy, dict[str, str]]:
        """What each name that no post has any more has become by the last step, unless it was deleted."""
        renamed: dict[Taxonomy, dict[str, str]] = {}
        for step in self.steps:
            operation = step.operation
            names = renamed.setdefault(operation.taxonomy, {})
            if operation.post_ids is None:
                became = {old: operation.new for old in operation.old if old not in step.unused}
                followed = became | {old: became.get(new, new) for old, new in names.items()}
                names = {old: new for old, new in followed.items() if new}
            if step.post_ids:
                names.pop(operation.new or "", None)  # It is in use again.
            renamed[operation.taxonomy] = names
        return {taxonomy: names for taxonomy, names in renamed.items() if names}

    def tell_of_urls(self, change: Change, keeps_pages: bool) -> None:
        """Tell a change which URLs to look after."""
        change.may_move_urls = self.may_move_urls
        # A post that failed still has the old name, and so that name still has its page.
        change.renamed_terms = self.renamed if keeps_pages and not change.outcomes.failures else {}

    def _take_step(self, operation: TagOperation, having: defaultdict[tuple[str, str], set[int]]) -> Step:
        """Find the posts that an operation changes, and update `having` as the operation would."""
        old = {name: having[operation.taxonomy, name] | self._mentioning(name) for name in operation.old}
        if operation.old:
            post_ids: set[int] = set().union(*old.values())
            if operation.post_ids is not None:
                post_ids &= set(operation.post_ids)
        else:
            post_ids = self._existing(operation.post_ids or []) - having[operation.taxonomy, str(operation.new)]
        for name in operation.old:
            having[operation.taxonomy, name] -= post_ids
        if operation.new:
            having[operation.taxonomy, operation.new] |= post_ids
        unused = [name for name, ids in old.items() if not ids]
        return Step(operation, post_ids, unused, describe(operation, *self._tally(post_ids)))

    def _tally(self, post_ids: Collection[int]) -> tuple[int, int]:
        """Return how many of these are posts, and how many are pages."""
        pages = len(self.pages.intersection(post_ids))
        return len(post_ids) - pages, pages

    def _mentioning(self, name: str) -> set[int]:
        """Return the unreadable posts that mention a name. They may have it, so they must not pass in silence."""
        return {post_id for post_id, front_matter in self.unreadable.items() if mentions(front_matter, name)}

    def _existing(self, post_ids: list[int]) -> set[int]:
        own = select(Post.id).where(Post.blog_id == self.blog.id)
        return {found for ids in in_chunks(post_ids) for found in db.session.scalars(own.where(Post.id.in_(ids)))}


def urls_may_depend_on(site: Site, taxonomy: Taxonomy) -> bool:
    """Say whether changing these terms can move any URL. If not, no post needs to be read to find out."""
    # Categories can be in a generator's default pattern, or in one post's own.
    return taxonomy == "categories" or "tag" in (site.permalink or "")


def _posts_by_name(blog: Blog, operations: Sequence[TagOperation]) -> defaultdict[tuple[str, str], set[int]]:
    """Return the posts that have each name that the operations look for, by taxonomy and name."""
    names: defaultdict[str, set[str]] = defaultdict(set)
    for operation in operations:
        names[operation.taxonomy].update(operation.old or [str(operation.new)])
    having: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for taxonomy, wanted in names.items():
        terms = select(PostTerm.name, PostTerm.post_id).where(
            PostTerm.blog_id == blog.id, PostTerm.taxonomy == taxonomy
        )
        for some in in_chunks(wanted):
            for name, post_id in db.session.execute(terms.where(PostTerm.name.in_(some))):
                having[taxonomy, name].add(post_id)
    return having


def _unreadable_front_matter(blog: Blog) -> dict[int, bytes]:
    unreadable = (Post.blog_id == blog.id, Post.problem.is_not(None), ~Post.readable)
    openings = db.session.execute(select(Post.id, PostText.opening).join(PostText).where(*unreadable))
    return {post_id: front_matter_in(opening) for post_id, opening in openings}


def _quoted(name: str) -> str:
    return f"“{with_controls_spelt(name)}”"
