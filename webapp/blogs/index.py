"""Bringing the index to one commit, reading only what differs."""

import secrets
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sqlalchemy import delete, select, update

from webapp import jobs
from webapp.blogs import fulltext
from webapp.blogs.moves import Departures
from webapp.blogs.rows import row_of, storable
from webapp.blogs.snapshot import Snapshot
from webapp.content.site import MAX_POST_BYTES, Reading, Site, detect
from webapp.git.mirror import Changes, Mirror
from webapp.messaging import transaction
from webapp.messaging.events import PostChanges, posts_changed
from webapp.models import Blog, Job, Post, PostTerm, PostText, db, search
from webapp.models.bulk import in_chunks, insert_rows, new_ids, update_rows

# Each batch is one transaction, short enough not to keep other writers waiting.
BATCH_POSTS = 2000
OPENING_BYTES = 256 * 1024

Entry = tuple[str, str, Reading, bytes]  # Path, blob, what it says, and its bytes.


class Indexer:
    def __init__(self, job: Job, blog: Blog, mirror: Mirror, commit: str) -> None:
        self.job, self.blog, self.mirror, self.commit = job, blog, mirror, commit
        self.files = Snapshot(mirror, commit)
        self.baseline = False

    def run(self, changes: Changes | None = None) -> int:
        """Returns how many posts changed. A caller that knows what changed since the indexed commit may say so."""
        blog = self.blog
        if blog.indexed_commit == self.commit and blog.detected_with == blog.overrides:
            return 0
        site, wanted, known = self._compare(changes if changes and blog.indexed_commit else self._changes())
        to_read = {path: blob for path, blob in wanted.items() if path not in known or known[path][1] != blob}
        departures = Departures([post_id for path, (post_id, _) in known.items() if path not in wanted])
        count = len(to_read)

        entries, done = self._read(site, to_read), 0
        while batch := list(islice(entries, BATCH_POSTS)):
            self._store(batch, known, departures)
            done += len(batch)
            if done < count:
                # A sync that is cut short here must compare every file next time.
                blog.indexed_commit = None
                transaction.commit(blog)
                jobs.report(self.job, done, count)
        count += self._remove(departures.unclaimed())

        blog.indexed_commit = self.commit
        if count:
            fulltext.catch_up_later(blog)
        transaction.commit(blog)
        return count

    def _changes(self) -> Changes | None:
        old = self.blog.indexed_commit
        if old and self.mirror.descends(self.commit, old):
            return self.mirror.changes(old, self.commit)
        self.baseline = True
        return None

    def _compare(self, changes: Changes | None) -> tuple[Site, dict[str, str], dict[str, tuple[int, str]]]:
        """The site; the blob that each post in question should have; and the id and blob that the index has for it."""
        blog = self.blog
        if changes is None or blog.detected_with != blog.overrides or any(map(blog.site.depends_on, changes)):
            detected = detect(self.files, blog.overrides).to_json()
            blog.detected_with = blog.overrides
            if detected != blog.detected:
                db.session.execute(update(Post).where(Post.blog_id == blog.id).values(sha=""))
                blog.detected, blog.indexed_commit, blog.revision = detected, None, secrets.token_hex(8)
                changes, self.baseline = None, True
            transaction.commit()
        site = blog.site
        indexed = select(Post.path, Post.id, Post.sha).where(Post.blog_id == blog.id)
        if changes is None:
            blobs, rows = self.files.blobs, list(db.session.execute(indexed))
        else:
            blobs = {path: blob for path, (_, blob) in changes.items() if blob}
            rows = [
                row for paths in in_chunks(changes) for row in db.session.execute(indexed.where(Post.path.in_(paths)))
            ]
        wanted = {path: blob for path, blob in blobs.items() if site.is_post(path)}
        return site, wanted, {path: (post_id, sha) for path, post_id, sha in rows}

    def _read(self, site: Site, blobs: dict[str, str]) -> Iterator[Entry]:
        paths = defaultdict(list)
        for path, blob in blobs.items():
            paths[blob].append(path)
        for blob, content in self.mirror.blob_starts(paths, MAX_POST_BYTES + 1):
            for path in paths[blob]:
                yield path, blob, storable(site.read(path, content)), content

    def _store(self, batch: list[Entry], known: dict[str, tuple[int, str]], departures: Departures) -> None:
        blog_id = self.blog.id
        self.blog.revision = secrets.token_hex(8)
        db.session.flush()
        ids = [known[path][0] if path in known else departures.claim(path, blob, post) for path, blob, post, _ in batch]
        changed = [post_id for post_id in ids if post_id]
        added = new_ids(Post, len(ids) - len(changed))
        fresh = iter(added)
        new_rows: list[dict[str, Any]] = []
        changed_rows: list[dict[str, Any]] = []
        texts, terms = [], []
        for old_id, (path, blob, post, content) in zip(ids, batch, strict=True):
            post_id = old_id or next(fresh)
            (changed_rows if old_id else new_rows).append(row_of(post_id, blog_id, path, blob, post))
            texts.append(
                {
                    "post_id": post_id,
                    "body_start": post.body_start,
                    "content": content if post.text else b"",
                    "opening": b"" if post.readable else content[:OPENING_BYTES],
                }
            )
            terms += [
                {"post_id": post_id, "taxonomy": taxonomy, "name": name, "blog_id": blog_id}
                for taxonomy, names in (("tags", post.tags), ("categories", post.categories))
                for name in names
            ]
        for table in (PostText, PostTerm):
            if changed:
                db.session.execute(delete(table).where(table.post_id.in_(changed)))
        update_rows(Post, changed_rows)
        insert_rows(Post, new_rows)
        insert_rows(PostText, texts)
        insert_rows(PostTerm, terms)
        db.session.expire_all()
        posts_changed.send(self.blog, changes=PostChanges(added=added, changed=changed, baseline=self.baseline))

    def _remove(self, post_ids: list[int]) -> int:
        for chunk in in_chunks(post_ids):
            posts_changed.send(self.blog, changes=PostChanges(removed=chunk, baseline=self.baseline))
            self.blog.revision = secrets.token_hex(8)
            search.forget(chunk)
            db.session.execute(delete(Post).where(Post.id.in_(chunk)))
        return len(post_ids)
