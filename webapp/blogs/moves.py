"""Following a blog's posts through one sync: which stayed, which moved, which left and which came back."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from sqlalchemy import select

from webapp.blogs import deleted, identity, indexed
from webapp.blogs.rows import ParsedFile
from webapp.content.likeness import likeness
from webapp.models import Blog, Commit, DeletedPost, Post, PostText, db
from webapp.models.deleted_post import Traits

BARELY_CHANGED = 0.9
RECENT_COMMITS = 10  # A pull request may be merged after later commits were made.


@dataclass
class Moves:
    """What became of the posts in question. A file that is in neither mapping is a new post."""

    kept: dict[str, int] = field(default_factory=dict)  # The id of the indexed post that each file is.
    moved: dict[str, int] = field(default_factory=dict)  # Those of `kept` that had another path.
    restored: dict[str, DeletedPost] = field(default_factory=dict)
    removed: dict[int, Traits] = field(default_factory=dict)


class Tracker:
    """Sorts changed files into those whose post is plain at once, and those that have to wait for the whole picture."""

    def __init__(self, blog: Blog, changed: Mapping[str, int], to_read: Collection[str]) -> None:
        """`changed` has the id of each indexed post whose file is gone or differs. `to_read` has the files to come."""
        self.blog = blog
        self.changed = changed
        self.to_read = to_read
        self.paths_changed = changed.keys() != set(to_read)
        self.unsettled = set(changed.values())
        self.waiting: list[Traits] = []  # Not whole files, since a whole blog may move at once.
        self.all_are_new = not changed and not deleted.any_of(blog)

    def settle(self, files: list[ParsedFile]) -> list[ParsedFile]:
        """Return the files that are plainly new, or plainly the post that was at their path. Hold back the others."""
        if self.all_are_new:
            return files
        in_place = self._plainly_in_place([file for file in files if file.path in self.changed])
        self.unsettled -= {self.changed[path] for path in in_place}
        for file in files:
            if file.path not in in_place:
                sketch = indexed.sketch_of(file.content)
                self.waiting.append(identity.traits_of(file.path, file.blob, file.reading, sketch))
        return [file for file in files if file.path in in_place]

    def conclude(self) -> Moves:
        """Decide about all that were held back, once every changed file has been seen."""
        if not self.waiting and not self.unsettled:
            return Moves()
        leaving = indexed.traits_by_id(sorted(self.unsettled))
        earlier = deleted.of(self.blog) if self.waiting else []
        owners: list[int | DeletedPost] = [*leaving, *earlier]
        matched = identity.match(list(leaving.values()), self.waiting, self.template, [post.traits for post in earlier])

        if any(traits.path not in self.to_read for traits in leaving.values()) and self.waiting:
            ours = self._moved_by_us(list(leaving))
            matched = {new: old for new, old in matched.items() if old not in ours.values()} | ours

        moves = Moves(removed=leaving)
        for new, old in matched.items():
            path, owner = self.waiting[new].path, owners[old]
            if isinstance(owner, DeletedPost):
                moves.restored[path] = owner
                continue
            moves.kept[path] = owner
            if moves.removed.pop(owner).path != path:
                moves.moved[path] = owner
        return moves

    @cached_property
    def template(self) -> set[int]:
        return indexed.template_of(self.blog)

    def _moved_by_us(self, leaving: list[int]) -> dict[int, int]:
        """Pair the files with the posts that a commit of ours moved there, however much it rewrote them."""
        posts = {post_id: old for old, post_id in enumerate(leaving)}
        latest = select(Commit.files).where(Commit.blog_id == self.blog.id).order_by(Commit.id.desc())
        pairs = {}
        for files in db.session.scalars(latest.limit(RECENT_COMMITS)):
            for new, file in enumerate(self.waiting):
                made = files.get(file.path)
                if made and (made.before, made.after) == (None, file.blob) and made.post_id in posts:
                    pairs[new] = posts.pop(made.post_id)
        return pairs

    def _plainly_in_place(self, files: Iterable[ParsedFile]) -> set[str]:
        """Return the paths of those that kept their title and date, and their text too if any path came or went."""
        by_id = {self.changed[file.path]: file for file in files}
        labelled = db.session.execute(select(Post.id, Post.title, Post.day).where(Post.id.in_(by_id)))
        ids = [post.id for post in labelled if (post.title, post.day) == _label(by_id[post.id])]
        if self.paths_changed:
            texts = db.session.execute(select(PostText.post_id, PostText.content).where(PostText.post_id.in_(ids)))
            ids = [post_id for post_id, content in texts if _is_barely_changed(content, by_id[post_id])]
        return {by_id[post_id].path for post_id in ids}


def _label(file: ParsedFile) -> tuple[str, date | None]:
    return file.reading.title, file.reading.date.date() if file.reading.date else None


def _is_barely_changed(content: bytes, file: ParsedFile) -> bool:
    return content == file.content or likeness(content.decode(), file.reading.text) >= BARELY_CHANGED
