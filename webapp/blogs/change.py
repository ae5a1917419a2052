"""What a feature wants committed. The write path commits it, and a preview only looks at it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import select

from webapp.blogs.commit_log import post_ids_at
from webapp.blogs.snapshot import Snapshot
from webapp.content.paths import below, folder_of, join, stem_of, within
from webapp.content.site_settings import Taxonomy
from webapp.content.urls.matching import without_date
from webapp.errors import PermanentError
from webapp.git.committing import Content
from webapp.jobs.outcomes import Outcomes
from webapp.models import Blog, Post, db


class Target(NamedTuple):
    """Where the readers of a deleted post are sent."""

    url: str  # A path from the host's top, or a whole URL on another site.
    path: str = ""  # The post that is there, if one is.


@dataclass
class Change:
    """What an edit fills in. The index is at the same commit as `files`, so it can be asked which posts to touch."""

    blog: Blog
    files: Snapshot
    # For an edit of many posts: wrap each in `outcomes.post(path)`, and skip those that are done.
    outcomes: Outcomes = field(default_factory=Outcomes)
    uncommitted: set[str] = field(default_factory=set)
    message: str = ""
    # Names a run of changes of which each holds all the earlier ones, such as the commits of one autosave.
    # In a pull request that waits, a change replaces the earlier ones of its series.
    series: str | None = None
    undoes: list[int] | None = None  # The ids of the commits that it takes back.
    written: dict[str, Content] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)  # The new path of each file that moves, by its old one.

    may_break: bool = False  # The owner has agreed that a URL may move even if the old one cannot be kept working.
    may_pin: bool = True  # False when the new URL is the point of the change.
    may_move_urls: bool = True  # False saves reading the posts, for an edit that knows that no URL depends on it.
    renamed_terms: dict[Taxonomy, dict[str, str]] = field(default_factory=dict)  # Their pages are to keep working.
    redirects: dict[str, Target] = field(default_factory=dict)  # By the path of a post that it deletes.

    def write(self, path: str, content: Content) -> None:
        """Set a file to new bytes or to a `TreeEntry` that git already has, or with None delete it."""
        self._require_committed(path)
        self.written[path] = content

    def move(self, old: str, new: str) -> None:
        """Move a file with its mode, without reading it. Nothing is overwritten."""
        if self.written.get(new, self.files.tree.get(new)) is not None:
            raise PermanentError(f"{new} already exists, so {old} cannot be moved there.")
        content = self.written.get(old, self.files.tree.get(old))
        if content is None:
            raise PermanentError(f"{old} is no longer in the repository.")
        self._require_committed(old)
        self.write(new, content)
        self.write(old, None)
        if old in self.files.tree:
            self.moved[old] = new

    def move_post(self, old: str, new: str) -> None:
        """Move a post with its bundle or its own folder, and with the translations that go by its name.

        A post that is not in the repository yet has only its files moved.
        """
        if old == new:
            return
        for each, destination in {old: new, **self._translations(old, new)}.items():
            for path, target in self._belongings(each, destination).items():
                self.move(path, target)
            if self._has(each):
                self.move(each, destination)

    def take_back(self, path: str) -> None:
        """Leave a file as it was."""
        self.written.pop(path, None)
        if path in self.moved:
            del self.written[self.moved.pop(path)]

    def mode_of(self, path: str) -> str | None:
        """Return the mode that a file has before this change, or None if there is no such file."""
        return self.files.tree[path].mode if path in self.files.tree else None

    def _has(self, path: str) -> bool:
        return self.written[path] is not None if path in self.written else path in self.files.paths

    def _belongings(self, old: str, new: str) -> dict[str, str]:
        """Return the new place of each file in a post's bundle, or in the folder that is named for it."""
        site = self.blog.site
        was_bundled = site.locate(old).bundled
        source = folder_of(old) if was_bundled else stem_of(old)
        inside = set(filter(self._has, _within((*self.files.paths, *self.written), source)))
        # Other posts in there stay where they are, and so do their own bundles.
        posts = post_ids_at(self.blog, inside).keys() | {old}
        nested = [folder_of(post) for post in posts if folder_of(post) != source and site.locate(post).bundled]
        own = sorted(path for path in inside - posts if not any(within(path, folder) for folder in nested))
        is_bundled = site.locate(new).bundled
        if own and was_bundled and not is_bundled:
            raise PermanentError(f"The post has files beside it, such as {own[0]}. Rename its folder instead.")
        target = folder_of(new) if is_bundled else stem_of(new)
        if source == target:
            return {}
        if is_bundled and _within(self.files.paths, target):
            raise PermanentError(f"The folder {target} already exists.")
        return {path: join(target, below(path, source)) for path in own}

    def _translations(self, old: str, new: str) -> dict[str, str]:
        """Return the new path of each translation that only its name ties to the post."""
        site = self.blog.site
        post = db.session.scalar(select(Post).where(Post.blog_id == self.blog.id, Post.path == old))
        if post is None:
            return {}
        was, now_is = site.locate(old), site.locate(new)
        # Dating a file, or renaming one translation, is no reason to move the others. Sharing a folder is.
        is_renamed = without_date(was.name) != without_date(now_is.name) and post.locale in ("", site.default_locale)
        bundle = folder_of(old) if was.bundled and folder_of(old) != folder_of(new) else None
        places = set(site.locales_for(old)).intersection(site.locales_for(new))
        others = (other for other in post.translations if other.locale in places - {post.locale})
        tied = (other for other in others if site.translation_path(old, other.locale) == other.path)
        return {
            other.path: site.translation_path(new, other.locale)
            for other in tied
            if is_renamed or folder_of(other.path) == bundle
        }

    def _require_committed(self, path: str) -> None:
        if path in self.uncommitted:
            raise PermanentError(f"{path} has uncommitted edits in the local checkout. Commit or discard them first.")


def _within(paths: Iterable[str], folder: str) -> list[str]:
    return [path for path in paths if folder in path and within(path, folder)]  # The first test is far quicker.
