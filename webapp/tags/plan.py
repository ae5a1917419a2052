"""Which posts some operations touch, and what becomes of each. Previews and commits both come from here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from webapp.blogs.listing import posts_with
from webapp.errors import PermanentError
from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.tags.operation import NOUNS, Operation

FENCED = re.compile(rb"\A[\x80-\xff]{0,3}\s*(?:---|\+\+\+|;;;).*?\n(?:---|\+\+\+|;;;)", re.DOTALL)
UNFENCED_HEADER_BYTES = 4096


@dataclass(frozen=True)
class Target:
    id: int
    path: str
    content: bytes
    url_path: str | None
    unreadable: str | None


class Plan:
    def __init__(self, blog: Blog, operations: Sequence[Operation]) -> None:
        self.blog, self.site, self.operations = blog, blog.site, operations
        self._scopes = [None if each.post_ids is None else set(each.post_ids) for each in operations]
        ids: set[int] = set()
        for operation in operations:
            having = set(db.session.scalars(posts_with(blog, operation.taxonomy, operation.old)))
            chosen = having if operation.post_ids is None else set(operation.post_ids)
            ids |= chosen & having if operation.old else chosen
            if not operation.old and len(operations) == 1:
                ids -= set(db.session.scalars(posts_with(blog, operation.taxonomy, [str(operation.new)])))
        self.post_ids = sorted(ids | self._suspects())

    def require_posts(self) -> None:
        names = " or ".join(f"“{name}”" for operation in self.operations for name in operation.old)
        if not self.post_ids and names:
            raise PermanentError(
                f"No {'chosen ' * (self._scopes[0] is not None)}post in the branch {self.blog.branch} "
                f"has the {NOUNS[self.operations[0].taxonomy]} {names}."
            )

    def unused_names(self) -> list[str]:
        """Names that no post has, and that no earlier operation makes."""
        made = {operation.new for operation in self.operations}
        return [
            name
            for operation in self.operations
            for name in operation.old
            if name not in made and not db.session.scalar(posts_with(self.blog, operation.taxonomy, [name]).limit(1))
        ]

    def targets(self, post_ids: Sequence[int] | None = None) -> Iterator[Target]:
        columns = select(Post.id, Post.path, PostText.content, Post.url_path, Post.readable, Post.problem).join(
            PostText
        )
        for ids in in_chunks(self.post_ids if post_ids is None else post_ids, 500):
            for post in db.session.execute(columns.where(Post.id.in_(ids)).order_by(Post.id)).all():
                yield Target(post.id, post.path, post.content, post.url_path, None if post.readable else post.problem)

    def apply(self, post: Target) -> bytes:
        if post.unreadable:
            raise PermanentError(f"It could not be read, and was left alone. {post.unreadable}")
        content = post.content
        for operation, scope in zip(self.operations, self._scopes, strict=True):
            if scope is None or post.id in scope:
                added = [operation.new] if operation.new and not operation.old else []
                renamed = dict.fromkeys(operation.old, operation.new)
                content = self.site.retag(post.path, content, operation.taxonomy, rename=renamed, add=added)
        return content

    @property
    def may_move_posts(self) -> bool:
        in_urls = "tag" in (self.site.permalink or "")
        return in_urls or any(operation.taxonomy == "categories" for operation in self.operations)

    def new_address(self, post: Target, content: bytes) -> str | None:
        """Where the post would be afterwards, if that is somewhere else."""
        address = self.site.read(post.path, content).url_path if self.may_move_posts else post.url_path
        return address if address != post.url_path else None

    def _suspects(self) -> set[int]:
        """Posts whose header cannot be read but mentions a name: they may have it, so they must not pass in silence."""
        names = [re.escape(name.encode()) for each in self.operations if each.post_ids is None for name in each.old]
        if not names:
            return set()
        mention = re.compile(rb"(?<![\w-])(?:%s)(?![\w-])" % b"|".join(names))
        unreadable = select(Post.id, PostText.opening).join(PostText)
        suspects = set()
        where = (Post.blog_id == self.blog.id, Post.problem.is_not(None), ~Post.readable)
        for post_id, opening in db.session.execute(unreadable.where(*where)):
            start = opening.replace(b"\0", b"")  # Dropping NULs finds names in UTF-16 too.
            if mention.search(found[0] if (found := FENCED.match(start)) else start[:UNFENCED_HEADER_BYTES]):
                suspects.add(post_id)
        return suspects
