"""Which posts have which names as a plan's changes to tags go by, from the index alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import select

from webapp.bulk.plan import Plan
from webapp.content.site_settings import Taxonomy
from webapp.models import Blog, Post, PostTerm, PostText, db
from webapp.models.bulk import in_chunks
from webapp.tags.untouched import front_matter_in, mentions, untouched_by

if TYPE_CHECKING:
    from webapp.tags.operation import TagOperation


class Entry(NamedTuple):
    """What an operation meets once those before it are done."""

    post_ids: set[int]  # The posts that it changes.
    unused: list[str]  # Those of its old names that no post has by then.


class Ledger:
    def __init__(self, plan: Plan, operations: Sequence["TagOperation"]) -> None:
        self.plan = plan
        self.operations = operations
        self._unreadable = _unreadable_front_matter(plan.blog)
        self._having = _posts_by_name(plan.blog, operations)
        # By identity, as a batch may hold the same operation twice.
        self._entries = {id(operation): self._enter(operation) for operation in operations}

    def __getitem__(self, operation: "TagOperation") -> Entry:
        return self._entries[id(operation)]

    @cached_property
    def untouched(self) -> dict[str, str]:
        everywhere = (each for each in self.operations if each.post_ids is None)
        return untouched_by(self.plan.blog, [(each.taxonomy, name) for each in everywhere for name in each.old])

    @cached_property
    def renamed(self) -> dict[Taxonomy, dict[str, str]]:
        """What each name that no post has any more has become by the last step, unless it was deleted."""
        renamed: dict[Taxonomy, dict[str, str]] = {}
        for operation in self.operations:
            names = renamed.setdefault(operation.taxonomy, {})
            if operation.post_ids is None and not operation.skipped:
                became = {old: operation.new for old in operation.old if old not in self[operation].unused}
                followed = became | {old: became.get(new, new) for old, new in names.items()}
                names = {old: new for old, new in followed.items() if new}
            if self[operation].post_ids:
                names.pop(operation.new or "", None)  # It is in use again.
            renamed[operation.taxonomy] = names
        return {taxonomy: names for taxonomy, names in renamed.items() if names}

    def _enter(self, operation: "TagOperation") -> Entry:
        """Find the posts that an operation changes, and note who has which name afterwards."""
        having = self._having
        old = {name: having[operation.taxonomy, name] | self._mentioning(name) for name in operation.old}
        if operation.old:
            post_ids: set[int] = set().union(*old.values())
            if operation.post_ids is not None:
                post_ids &= set(operation.post_ids)
        else:
            chosen = self.plan.all_ids.intersection(operation.post_ids or [])
            post_ids = chosen - having[operation.taxonomy, str(operation.new)]
        for name in operation.old:
            having[operation.taxonomy, name] -= post_ids
        if operation.new:
            having[operation.taxonomy, operation.new] |= post_ids
        return Entry(post_ids, [name for name, ids in old.items() if not ids])

    def _mentioning(self, name: str) -> set[int]:
        """Return the unreadable posts that mention a name. They may have it, so they must not pass in silence."""
        return {post_id for post_id, front_matter in self._unreadable.items() if mentions(front_matter, name)}


def _posts_by_name(blog: Blog, operations: Sequence["TagOperation"]) -> defaultdict[tuple[str, str], set[int]]:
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
