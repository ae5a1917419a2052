"""Renaming or moving an image, with every reference to it. What cannot be updated stops it, or is named."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from webapp.blogs.change import Change
from webapp.blogs.commit_log import post_ids_at
from webapp.blogs.file_use import read_texts, waiting_texts
from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit
from webapp.content.lfs import lfs_rule
from webapp.content.media.renaming import Renamer, check_destination
from webapp.content.media.text import may_be_text
from webapp.content.paths import folder_of, name_of
from webapp.errors import PermanentError
from webapp.media.judging import shared_texts
from webapp.media.listing import files_at
from webapp.media.step import MediaStep, Stock, posts_naming


@dataclass
class _Users:
    posts: list[int] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    left: dict[str, str] = field(default_factory=dict)  # Why a file keeps the old name.


class MoveImage(MediaStep, frozen=True):
    """Moving an image onto one with the same bytes keeps only that one."""

    kind = "move_image"
    is_indivisible = True
    edits_any_file = True

    old: str
    new: str

    def title(self, posts: int, pages: int) -> str:
        if folder_of(self.old) == folder_of(self.new):
            return f"Rename {self.old} to {name_of(self.new)}"
        return f"Move {self.old} to {self.new}"

    def reach(self, plan: Plan) -> Iterable[int]:
        return self.once(plan, self._users).posts

    def other_paths(self, plan: Plan) -> Iterable[str]:
        return self.once(plan, self._users).others

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        return [Hit(*each) for each in self.once(plan, self._renamer).rewrite(file.path, file.text).splices]

    def untouched(self, plan: Plan) -> dict[str, str]:
        return self.once(plan, self._users).left

    def effects(self, plan: Plan) -> list[str]:
        self.once(plan, self._users)
        is_merge = self.new in plan.files.paths
        done = f"Deletes {self.old}, as {self.new} is the same." if is_merge else f"Moves {self.old} to {self.new}."
        return [done, "A link from another site to its old URL will break.", *self.notes(plan)]

    def notes(self, plan: Plan) -> list[str]:
        file = files_at(plan.blog, [self.old]).get(self.old)
        return [f"It may also be found in a way that cannot be updated. {file.doubt}"] if file and file.doubt else []

    def finish(self, plan: Plan, change: Change) -> None:
        with change.outcomes.post(self.old):
            if self.new in plan.files.paths and self.new not in change.written:
                change.write(self.old, None)
            else:
                change.move(self.old, self.new)

    def _renamer(self, plan: Plan) -> Renamer:
        stock = plan.shared(Stock)
        return Renamer(plan.site, stock.images, stock.bundles, self.old, self.new)

    def _users(self, plan: Plan) -> _Users:
        self._check(plan)
        renamer, files = self.once(plan, self._renamer), plan.files
        checkout = files.mirror.checkout
        change = Change(plan.blog, files, uncommitted=checkout.uncommitted_paths() if checkout else set())
        for each in waiting_texts(change, may_be_text):
            if renamer.names(each.path, each.text):
                raise PermanentError(f"{each.path} names it in {each.waits_in}. Commit or discard that first.")
        users = _Users()
        if any(renamer.names(each.path, each.text) for each in shared_texts(plan.blog)):
            users.left["Cross-posts"] = (
                "They load it from its old URL until you update them, and a sent mail always will."
            )

        def names(path: str, text: str) -> bool:
            try:
                renamed = renamer.rewrite(path, text)
            except PermanentError as error:
                raise PermanentError(f"{self.old} cannot be moved there. In {path}: {error}") from None
            if renamed.left:
                users.left[path] = renamed.left
            return bool(renamed.splices)

        users.posts = posts_naming(plan, [self.old], names)
        texts = set(filter(may_be_text, files.paths)) - {self.old}
        post_ids = post_ids_at(plan.blog, texts)
        # The index has only the start of a post that cannot be read.
        unindexed = texts - {path for path, post_id in post_ids.items() if post_id not in plan.unreadable}
        for each in read_texts(change, {path: files.blobs[path] for path in unindexed}):
            if not names(each.path, each.text):
                continue
            if each.path in post_ids:
                users.posts.append(post_ids[each.path])
            else:
                users.others.append(each.path)
        return users

    def _check(self, plan: Plan) -> None:
        blobs, images = plan.files.blobs, plan.shared(Stock).images
        if self.old not in images:
            raise PermanentError(f"The repository has no image at {self.old}.")
        if self.new == self.old or blobs.get(self.new) != blobs[self.old]:
            check_destination(self.old, self.new)
            # Two names that differ only in case cannot both be checked out on a Mac.
            if taken := next((path for path in images - {self.old} if path.lower() == self.new.lower()), None):
                raise PermanentError(f"{taken} already exists.")
        if bool(lfs_rule(plan.files, self.old)) != bool(lfs_rule(plan.files, self.new)):
            raise PermanentError("Git LFS tracks only one of the two paths, so move this image with git.")
        file = files_at(plan.blog, [self.old]).get(self.old)
        if file and file.is_doubtful:
            raise PermanentError(f"{self.old} may be found in a way that cannot be updated. {file.doubt}")
