"""Notice which posts a change takes from their public URLs, and which it brings to new ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from urllib.parse import unquote

from msgspec.structs import replace
from sqlalchemy import select

from webapp.blogs import identity, indexed
from webapp.blogs.change import Change
from webapp.content.site import MAX_POST_BYTES, Reading, Role, Site
from webapp.git.committing import TreeEntry
from webapp.models import Blog, Post, PostText, db, now
from webapp.models.bulk import in_chunks
from webapp.models.live_page import LivePage

LATELY = timedelta(minutes=10)


@dataclass(frozen=True)
class Shift:
    """A public post whose URL is not the one that it had, or may not be."""

    old_path: str
    path: str
    old: str | None  # None if it is not known.
    new: str | None
    is_meant: bool  # Its own slug or URL was changed, so the owner wants it at the new one.


@dataclass(frozen=True)
class Arrival:
    """A post that becomes public at a URL."""

    old_path: str
    url_path: str
    url: str | None


@dataclass(frozen=True)
class _Before:
    id: int
    path: str
    sha: str
    url_path: str | None
    is_public: bool


class UrlWatch:
    """Reads each post that a change writes, once, and compares it with the index."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.shifts: list[Shift] = []
        self.arrivals: list[Arrival] = []
        self.leaving: set[str] = set()  # The posts that give up their URL, by their paths before the change.
        self.moved = dict(change.moved)
        self._site = change.blog.site
        if change.may_move_urls:
            self._watch()

    @cached_property
    def site(self) -> Site:
        return site_after(self.change.blog, self.moved)

    def clashes(self, pinned: set[str]) -> dict[str, str]:
        """Return the reason for each post that would get another's URL. Those in `pinned` stay where they were."""
        arrivals = [each for each in self.arrivals if each.old_path not in pinned]
        spellings = {bare + end for each in arrivals for bare in [each.url_path.rstrip("/")] for end in ("", "/")}
        # The blog is compared here, as SQLite would otherwise go through all of its posts.
        posts = select(Post.blog_id, Post.path, Post.url, Post.url_path, Post.draft)
        holders = {
            _place(post.url or post.url_path): post.path
            for some in in_chunks(spellings)
            for post in db.session.execute(posts.where(Post.url_path.in_(some)))
            if post.blog_id == self.change.blog.id
            if self._is_built(post.path, post.draft) and post.path not in self.leaving - pinned
        }
        reasons = {}
        for each in arrivals:
            holder = holders.setdefault(_place(each.url or each.url_path), each.old_path)
            if holder != each.old_path:
                url = unquote(each.url_path)
                reasons[each.old_path] = f"{url} is already the URL of {holder}. Give one of the two another."
        return reasons

    def _watch(self) -> None:
        written = self.change.written
        before = {post.path: post for post in self._posts_before()}
        contents = self._contents(before)
        self._pair_up(before, contents)
        origins = {new: old for old, new in self.moved.items()}
        self.leaving = {path for path in before if written[path] is None or path in self.moved}
        for path, content in contents.items():
            old = before.get(origins.get(path, path))
            self._compare(old, path, self.site.read(path, content))

    def _compare(self, old: _Before | None, path: str, new: Reading) -> None:
        old_path = old.path if old else path
        if new.verdict.role is Role.LEFT_OUT or not new.readable or not self._is_built(path, new.draft):
            self.leaving.add(old_path)
            return
        was_public = old is not None and old.is_public
        if old and was_public and old.url_path and _place(old.url_path) == _place(new.url_path or ""):
            self.leaving.discard(old_path)
            return
        # Undo may bring back a post that shared its URL, as it did before.
        if new.url_path and (old or not self.change.undoes):
            self.arrivals.append(Arrival(old_path, new.url_path, new.url))
        self.leaving.add(old_path)
        if old is None or not was_public:
            return
        earlier = self._site.read_by_settings(old.path, PostText.get(old.id).content)
        is_meant = self._own_url(earlier) != self._own_url(new)
        if old.url_path or is_meant or self._may_differ(earlier, new):
            self.shifts.append(Shift(old.path, path, old.url_path, new.url_path, is_meant))

    def _may_differ(self, earlier: Reading, new: Reading) -> bool:
        """Say whether there is reason to think that a post whose URL is not known has moved."""
        if not (earlier.facts and new.facts):
            return False
        by_settings = self._site.read_by_settings(new.facts.path, new.text.encode()).url_path
        is_renamed = earlier.facts.stem != new.facts.stem and not any(self._own_url(new))
        return is_renamed or (earlier.url_path is not None and earlier.url_path != by_settings)

    def _own_url(self, post: Reading) -> list[str]:
        return [post.facts.get(key) if post.facts and key else "" for key in ("slug", self._site.rules.url_key)]

    def _is_built(self, path: str, is_draft: bool) -> bool:
        return not is_draft or (self._site.ignores_drafts and not self._site.published_path(path, now()))

    def _posts_before(self) -> Iterator[_Before]:
        change = self.change
        columns = (Post.id, Post.path, Post.sha, Post.url_path, Post.draft, Post.readable, Post.published_at, Post.live)
        own = select(*columns, LivePage.looked_at).outerjoin(LivePage).where(Post.blog_id == change.blog.id)
        moment = now()
        for paths in in_chunks(change.written):
            for post in db.session.execute(own.where(Post.path.in_(paths))):
                # Many generators build a post before its date, and a move may have gone live since the last look.
                is_future = post.published_at is not None and post.published_at > moment
                is_absent = post.live is False and (is_future or (change.undoes and post.looked_at > moment - LATELY))
                is_public = post.live or (self._is_built(post.path, post.draft) and not is_absent)
                yield _Before(post.id, post.path, post.sha, post.url_path, bool(is_public and post.readable))

    def _contents(self, before: Mapping[str, _Before]) -> dict[str, bytes]:
        """Return what the change leaves in each file that can be a post or a page."""
        listed = {path: new for path, new in self.change.written.items() if new and self._site.may_list(path)}
        contents = {path: new for path, new in listed.items() if isinstance(new, bytes)}
        blobs = {path: new.blob for path, new in listed.items() if isinstance(new, TreeEntry)}
        indexed_blobs = {post.sha: post.id for post in before.values()}
        missing = set(blobs.values()).difference(indexed_blobs)
        read = dict(self.change.files.mirror.blob_starts(missing, MAX_POST_BYTES + 1)) if missing else {}
        for path, blob in blobs.items():
            contents[path] = read[blob] if blob in read else PostText.get(indexed_blobs[blob]).content
        return contents

    def _pair_up(self, before: Mapping[str, _Before], contents: Mapping[str, bytes]) -> None:
        """Find the posts that are moved by deleting one file and writing another, as the index is going to."""
        gone = [post for path, post in before.items() if self.change.written[path] is None and path not in self.moved]
        added = sorted(contents.keys() - before.keys() - set(self.moved.values()))
        if not (gone and added):
            return
        old = list(indexed.traits_by_id(post.id for post in gone).values())
        new = [
            identity.traits_of(path, "", self._site.read(path, contents[path]), indexed.sketch_of(contents[path]))
            for path in added
        ]
        self.moved |= {old[was].path: added[now_is] for now_is, was in identity.match(old, new).items()}


def site_after(blog: Blog, moved: Mapping[str, str]) -> Site:
    """Return the site as it will be once these files have moved: a kept URL goes where its post goes."""
    if not moved or not (learnt := blog.learnt_urls).kept:
        return blog.site
    kept = {moved.get(path, path): url for path, url in learnt.kept.items()}
    return Site.of(blog.site.settings, lambda: replace(learnt, kept=kept))


def _place(url: str) -> str:
    """Return what is equal for the spellings of a URL that every host takes for one another."""
    return unquote(url).rstrip("/") + "/" if url else ""
