"""Bringing the index to one commit, reading only what differs."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import NamedTuple

from sqlalchemy import select, update

from webapp import jobs
from webapp.blogs import deleted, fulltext, other_terms, rows, urls
from webapp.blogs.left_out import LeftOutChanges
from webapp.blogs.moves import Moves, Tracker
from webapp.blogs.rows import ParsedFile
from webapp.blogs.snapshot import Snapshot
from webapp.content.paths import is_markdown
from webapp.content.site import MAX_POST_BYTES, Role, Site, detect
from webapp.git.mirror import Changes, Mirror
from webapp.messaging import transaction
from webapp.messaging.events import PostChanges, posts_changed
from webapp.models import Blog, Job, LeftOutFile, Post, db
from webapp.models.bulk import expect_many_rows, in_chunks, new_ids, update_rows

# Each batch is one transaction, short enough not to keep other writers waiting.
BATCH_POSTS = 1000


class IndexWork(NamedTuple):
    """How the index differs from a commit. Both go by path."""

    to_read: dict[str, str]  # The blob of each file that the index does not have as it is.
    outdated: dict[str, int]  # The id of each post or page whose file is gone or differs.
    content: dict[str, str]  # The blob of each content file that was compared.


class Indexer:
    def __init__(self, job: Job, blog: Blog, mirror: Mirror, commit: str) -> None:
        self.job = job
        self.blog = blog
        self.mirror = mirror
        self.commit = commit
        self.files = Snapshot(mirror, commit)
        self.baseline = False
        self.done = 0
        self.total = 0
        self.touched: Counter[Role] = Counter()
        self.without_news: set[str] = set()  # The paths of edits that say nothing new about URLs.

    def run(self, changes: Changes | None = None) -> Counter[Role]:
        """Index the commit, and return how many posts and pages changed.

        A caller that knows what changed since the indexed commit may say so.
        """
        blog = self.blog
        if blog.indexed_commit == self.commit and blog.detected_with == blog.overrides:
            return self.touched
        if not changes or not blog.indexed_commit:
            changes = self._changes()
        if self._detect_if_needed(changes):
            changes = None
        left_out = LeftOutChanges(blog, changes)
        site = blog.site  # It remembers its verdicts.
        to_read, outdated, content = self._compare(site, changes, left_out)
        self.total = len(to_read)
        if self.total > BATCH_POSTS:
            expect_many_rows()

        tracker = Tracker(blog, outdated, to_read)
        in_place = Moves(kept=outdated)
        for batch in self._in_batches(site, to_read):
            listed = left_out.take_from(batch)
            self.total -= len(batch) - len(listed)
            self._store(tracker.settle(listed), in_place, left_out)
            listed.clear()  # Otherwise its files would stay in memory while the next batch is read.
        moves = tracker.conclude()
        urls.follow_moves(blog, moves.moved, moves.removed)
        self._remove(moves, tracker)
        rows.move(moves.moved)
        for batch in self._in_batches(blog.site, {file.path: file.blob for file in tracker.waiting}):
            self._store(batch, moves, left_out)
        if left_out.save(content):
            self._revise()
        urls.review(blog, to_read.keys() - self.without_news, has_removed=bool(moves.removed))

        blog.indexed_commit = self.commit
        if self.touched:
            fulltext.catch_up_later(blog)
        transaction.commit(blog)
        return self.touched

    def _changes(self) -> Changes | None:
        """Return what changed since the indexed commit, or None if every file has to be compared."""
        old = self.blog.indexed_commit
        if old and self.mirror.descends(self.commit, old):
            return self.mirror.changes(old, self.commit)
        self.baseline = True
        return None

    def _detect_if_needed(self, changes: Changes | None) -> bool:
        """Detect the site again if it may have changed. Say whether it has, so that every file is to be compared."""
        blog = self.blog
        if changes is not None and blog.detected_with == blog.overrides and not _bear_on(blog.site, changes):
            return False
        # An upgrade clears `detected_with` to have every file read anew.
        old = blog.site if blog.detected and blog.detected_with else None
        if not blog.detected:
            self.mirror.expect(blob for path, blob in self.files.blobs.items() if _may_be_a_post(path))
        new = detect(self.files, blog.overrides)
        has_changed = old is None or old.settings != new.settings
        blog.detected_with = blog.overrides
        if has_changed:
            self._forget_readings(old, new)
            blog.detected = new.settings
            blog.indexed_commit = None
            self._revise()
            self.baseline = True
        transaction.commit()
        return has_changed

    def _forget_readings(self, old: Site | None, new: Site) -> None:
        """Take the blob from each file that the new settings may read otherwise, so that it is read again."""
        for table in (Post, LeftOutFile):
            own = table.blog_id == self.blog.id
            if old and old.differs_by_folder(new):
                files = db.session.execute(select(table.id, table.path).where(own)).all()
                update_rows(table, [{"id": key, "sha": ""} for key, path in files if not old.reads_like(new, path)])
            else:
                db.session.execute(update(table).where(own).values(sha=""))

    def _compare(self, site: Site, changes: Changes | None, left_out: LeftOutChanges) -> IndexWork:
        indexed = select(Post.path, Post.id, Post.sha).where(Post.blog_id == self.blog.id)
        if changes is None:
            blobs = self.files.blobs
            posts = list(db.session.execute(indexed))
        else:
            blobs = {path: blob for path, (_, blob) in changes.items() if blob}
            chunks = (indexed.where(Post.path.in_(paths)) for paths in in_chunks(changes))
            posts = [post for chunk in chunks for post in db.session.execute(chunk)]
        wanted = {path: blob for path, blob in blobs.items() if site.verdict_on(path)}
        stored = left_out.stored | {path: blob for path, _, blob in posts}
        return IndexWork(
            to_read={path: blob for path, blob in wanted.items() if stored.get(path) != blob},
            outdated={path: post_id for path, post_id, blob in posts if wanted.get(path) != blob},
            content=wanted,
        )

    def _in_batches(self, site: Site, blobs: Mapping[str, str]) -> Iterator[list[ParsedFile]]:
        """Yield the files in batches. The disk takes in what was stored of one while the next is being read."""
        batches = in_chunks(self._read(site, blobs), BATCH_POSTS)
        batch = next(batches, None)
        with ThreadPoolExecutor(1) as saver:
            while batch:
                yield batch
                batch.clear()
                # After the first file, reading asks nothing of the session, so the thread has that to itself.
                saving = saver.submit(copy_context().run, self._save_progress)
                batch = next(batches, None)
                saving.result()

    def _save_progress(self) -> None:
        if self.done >= self.total:
            return
        if self.done:
            # A sync that is cut short here must compare every file next time.
            self.blog.indexed_commit = None
            transaction.commit(self.blog)
        jobs.report(self.job, self.done, self.total)

    def _read(self, site: Site, blobs: Mapping[str, str]) -> Iterator[ParsedFile]:
        paths = defaultdict(list)
        for path, blob in blobs.items():
            paths[blob].append(path)
        for blob, content in self.mirror.blob_starts(paths, MAX_POST_BYTES + 1):
            for path in paths[blob]:
                yield ParsedFile(path, blob, rows.storable(site.read(path, content)), content)

    def _store(self, files: list[ParsedFile], moves: Moves, left_out: LeftOutChanges) -> None:
        if not files:
            return
        self._revise()
        changed = {moves.kept[file.path]: file for file in files if file.path in moves.kept}
        returning = [(moves.restored[file.path], file) for file in files if file.path in moves.restored]
        new = [file for file in files if file.path not in moves.kept and file.path not in moves.restored]
        fresh_ids = iter(new_ids(Post, len(new) + len(returning)))
        added = {next(fresh_ids): file for file in new}
        restored = {post.post_id or next(fresh_ids): file for post, file in returning}

        were_pages = rows.pages_among(changed)
        promoted = [
            post_id
            for post_id, file in (added | changed | restored).items()
            if (post_id in were_pages or left_out.held(file)) and file.reading.verdict.role is Role.POST
        ]

        if not self.baseline:
            self.without_news |= urls.without_news(changed)
        rows.replace(self.blog, changed)
        rows.insert(self.blog, added | restored)
        other_terms.store(self.blog, changed | added | restored)
        for post_id, (post, _) in zip(restored, returning, strict=True):
            deleted.restore(post, post_id)
        self._announce(PostChanges(list(added), [*changed, *restored], restored=list(restored), promoted=promoted))

        self.touched.update(file.reading.verdict.role for file in files)
        self.done += len(files)

    def _remove(self, moves: Moves, tracker: Tracker) -> None:
        if not moves.removed:
            return
        self._revise()
        if heirs := deleted.pass_on(self.blog, moves.removed, tracker.template):
            self._announce(PostChanges(changed=heirs))
        for ids in in_chunks(moves.removed):
            pages = rows.pages_among(ids)
            self.touched.update(Role.PAGE if post_id in pages else Role.POST for post_id in ids)
            rows.note_public(ids)
            self._announce(PostChanges(removed=ids))
            deleted.remove(self.blog, {post_id: moves.removed[post_id] for post_id in ids})

    def _revise(self) -> None:
        """Give the index a new revision. On SQLite, writing that also takes the lock that `new_ids` needs."""
        self.blog.revision = secrets.token_hex(8)
        db.session.flush()

    def _announce(self, changes: PostChanges) -> None:
        db.session.flush()
        db.session.expire_all()  # Rows were written past the session.
        changes.baseline = self.baseline
        posts_changed.send(self.blog, changes=changes)


def _may_be_a_post(path: str) -> bool:
    return is_markdown(path) and "node_modules/" not in path


def _bear_on(site: Site, changes: Changes) -> bool:
    """Say whether these changes could alter what is detected."""
    return any(site.depends_on(path, in_place=all(blobs)) for path, blobs in changes.items())
