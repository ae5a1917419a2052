"""The guard on public URLs. Every commit passes it, and every preview asks it, so the two agree."""

from collections.abc import Callable
from functools import cached_property

from sqlalchemy import select

from webapp.blogs.cached import IndexedFiles
from webapp.blogs.change import Change
from webapp.blogs.mentions import may_alias, mentions
from webapp.blogs.url_plan import UrlMove, UrlPlan
from webapp.blogs.url_watch import UrlWatch
from webapp.content.moving.keeping import Keeper, keep_urls, redirect_deleted
from webapp.content.moving.overlay import Overlay
from webapp.content.moving.records import Keeping, Move, Way
from webapp.content.moving.relinking import Relinker
from webapp.content.moving.terms import keep_term_urls
from webapp.content.site import MAX_POST_BYTES
from webapp.content.site_settings import Taxonomy
from webapp.content.urls.matching import loose
from webapp.errors import PermanentError, TransientError
from webapp.git.committing import TreeEntry
from webapp.models import Blog, Commit, Post, PostTerm, db

UNKNOWN = "The URL of {} may move, and cannot be kept working, because it is not known."


def guard(change: Change) -> UrlPlan:
    """Add to a change what keeps its posts' old URLs working, and return what that was.

    A post that would break a URL unasked, or take another's, fails: by itself in a batch, and else with the change.
    """
    while objections := (plan := plan_for(change)).objections(change.may_break):
        # Half an Undo could leave links to a URL that it did not bring back.
        if change.undoes or not all(map(change.outcomes.is_done, objections)):
            plan.require(change.may_break)
        for path, reason in objections.items():
            change.take_back(path)
            change.outcomes.by_path[path] = reason
        change.renamed_terms = {}  # These posts still have the old names, so their pages stay.
    for path, content in plan.files.items():
        change.write(path, content)
    return plan


def plan_for(change: Change) -> UrlPlan:
    """Return what a change does to URLs, and the files that keep the old ones working."""
    return _Planner(change).plan()


def foresee(
    post: Post | None, text: str, path: str | None = None, *, blog: Blog | None = None, may_pin: bool = True
) -> UrlPlan:
    """Return what the guard would do if a post became `text`, at `path`. A new post needs `path` and `blog`."""

    def edit(change: Change) -> None:
        change.may_pin = may_pin
        if post and path:
            change.move_post(post.path, path)
        change.write(path or (post.path if post else ""), text.encode())

    owner = post.blog if post else blog
    return foresee_change(owner, edit) if owner else UrlPlan()


def foresee_change(blog: Blog, edit: Callable[[Change], object]) -> UrlPlan:
    """Return what the guard would do with a change to the blog as it is indexed. This never waits for git."""
    change = Change(blog, IndexedFiles(blog))
    try:
        edit(change)
        return _Planner(change, is_preview=True).plan()
    except TransientError as error:
        return UrlPlan(notes=[f"What becomes of its URLs cannot be shown yet. {error} None will break unasked."])
    except PermanentError as error:
        return UrlPlan(clashes={"": str(error)})


class _Planner:
    def __init__(self, change: Change, *, is_preview: bool = False) -> None:
        self.change = change
        self.is_preview = is_preview
        self.watch = UrlWatch(change)
        self.result = UrlPlan()
        self.new_urls: dict[str, str] = {}  # For links, by the old URL.

    def plan(self) -> UrlPlan:
        change, result = self.change, self.result
        self._keep_posts()
        for taxonomy, names in change.renamed_terms.items():
            changed = [path for path in change.written if path in change.files.paths]
            leaving = self._left_without_posts(taxonomy, names) if change.undoes else names
            self._note(keep_term_urls(self.watch.site, self._files(), taxonomy, leaving, change.files, changed))
        for path, target in change.redirects.items():
            post = Post.at(change.blog, path)
            move = Move(str(post.url_path), target.url, target.path)
            keeping = redirect_deleted(self.watch.site, self._files(), path, post.source.content, move)
            self._note(keeping, [path], relinks=False)
        pinned = {move.path for move in result.moves if move.way is Way.PIN}
        result.clashes = self.watch.clashes(pinned)
        self._make_way([each.url_path for each in self.watch.arrivals if each.old_path not in pinned])
        if self.new_urls or self.watch.moved:
            self._relink()
        return result

    def _keep_posts(self) -> None:
        known = [each for each in self.watch.shifts if each.old]
        self.result.moves += [
            UrlMove(each.old_path, None, each.new, Way.NONE, UNKNOWN.format(each.old_path))
            for each in self.watch.shifts
            if not each.old
        ]
        if not known:
            return
        moves = [
            Move(
                str(each.old),
                each.new or "",
                each.path,
                each.old_path if each.old_path != each.path else "",
                may_pin=self.change.may_pin and not each.is_meant,
            )
            for each in known
        ]
        taken = {each.url_path for each in self.watch.arrivals}
        keeping = keep_urls(self.watch.site, self._files(), moves, taken=taken)
        self._note(keeping, [each.old_path for each in known])

    def _left_without_posts(self, taxonomy: Taxonomy, names: dict[str, str]) -> dict[str, str]:
        """Return the renames of the terms that lose their last post. One that others were merged into stays."""
        holders = select(Post.path, PostTerm.name).join(PostTerm)
        wanted = (PostTerm.blog_id == self.change.blog.id, PostTerm.taxonomy == taxonomy, PostTerm.name.in_(names))
        staying = set()
        for path, name in db.session.execute(holders.where(*wanted)):
            if name in staying:
                continue
            after = self.watch.site.read(path, self._written.get(path) or b"")
            terms = self.watch.site.terms.read(after.facts, after.written, taxonomy) if after.facts else []
            if path not in self._written or name in terms:
                staying.add(name)
        return {old: new for old, new in names.items() if old not in staying}

    def _make_way(self, urls: list[str]) -> None:
        """Take from other posts their aliases at these URLs, which would hide the posts that are there now."""
        names = {loose(url).rpartition("/")[2].lower() for url in urls} - {""}
        others = sorted(may_alias(self.change.blog, names) - self.watch.leaving - self.change.uncommitted)
        if others and self.change.undoes:
            others = self._changed_since_undone(others)
        if others:
            keeper = Keeper(self.watch.site, self._files(), [Move(url, url) for url in urls], others=others)
            edits = keeper.finish([]).edits
            self.result.files |= edits
            self.result.notes += [f"{path} loses a redirect from a URL that another post now has." for path in edits]

    def _changed_since_undone(self, paths: list[str]) -> list[str]:
        """Return those that have changed since before the undone commit. The others had their aliases then too."""
        files, parent = self.change.files, Commit.get(min(self.change.undoes or ())).parent
        if not files.mirror.descends(files.commit, parent, deepen=False):
            return paths
        changes = files.mirror.changes(parent, files.commit)
        return [path for path in paths if path in changes]

    def _note(self, keeping: Keeping, paths: list[str] | None = None, *, relinks: bool = True) -> None:
        """Take in how some URLs are kept. `paths` has the post of each, if they are posts' URLs."""
        self.result.files |= keeping.edits
        for path, kept in zip(paths or [""] * len(keeping.kept), keeping.kept, strict=True):
            move = kept.move
            self.result.moves.append(UrlMove(path, move.old_url, move.new_url or None, kept.way, kept.sentence))
            if relinks and move.new_url and kept.way is not Way.PIN:
                self.new_urls[move.old_url] = move.new_url

    def _relink(self) -> None:
        change, result, moved = self.change, self.result, self.watch.moved
        owners = {move.old: move.path for move in result.moves if move.old and move.path}
        relinker = Relinker(self.watch.site, change.files.paths, self.new_urls, moved, owners)
        texts = {}
        for each in mentions(change.blog, relinker.needles, quickly=self.is_preview):
            if each.is_whole:
                texts[moved.get(each.path, each.path)] = each.content
            elif each.path not in change.written:
                result.stuck[each.path] = "It may link to what moved, and cannot be read, so it was left alone."
        site = self.watch.site
        unread = [path for path in moved.values() if site.may_list(path) and path not in texts]
        texts |= self._files().read(unread)
        # Undo has already put back the links that a moved post had at its old place.
        done = {*self._arrived, *(each.path for each in self.watch.shifts)} if change.undoes else set()
        for path, content in (texts | self._written | result.files).items():
            if content is None or path in done or not site.may_list(path):
                continue
            relinked = relinker.rewrite(path, content)
            if relinked.data == content:
                continue
            if path in change.uncommitted:
                result.stuck[path] = "Its links were not updated, as it has uncommitted edits in the local checkout."
            else:
                result.files[path] = relinked.data
                result.relinked[path] = relinked.count

    def _files(self) -> Overlay:
        """Return the files as the change, and the plan so far, leave them."""
        return Overlay(self.change.files, self._written | self.result.files, self.watch.moved)

    @cached_property
    def _arrived(self) -> dict[str, str]:
        return {new: old for old, new in self.watch.moved.items()}

    @cached_property
    def _written(self) -> dict[str, bytes | None]:
        """What the change writes, but for the files that only move."""
        files, written = self.change.files, self.change.written
        blobs = {
            path: new.blob
            for path, new in written.items()
            if isinstance(new, TreeEntry) and files.blobs.get(self._arrived.get(path, path)) != new.blob
        }
        read = dict(files.mirror.blob_starts(set(blobs.values()), MAX_POST_BYTES + 1)) if blobs else {}
        plain = {path: new for path, new in written.items() if not isinstance(new, TreeEntry)}
        return plain | {path: read[blob] for path, blob in blobs.items()}
