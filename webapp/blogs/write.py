"""The one write path: fetch, apply a function to the files at the tip, make one commit, fast-forward, index."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import select

from webapp import jobs
from webapp.blogs import landing
from webapp.blogs.index import Indexer
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.sync import catch_up
from webapp.errors import PermanentError
from webapp.git.command import LostRace
from webapp.git.committing import Content, Tree, make_commit, read_tree
from webapp.git.mirror import Changes, Mirror
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, Post, db
from webapp.models.bulk import in_chunks
from webapp.models.commit import FileChange

MAX_RACES = 10


@dataclass
class Change:
    """What an edit fills in. The index is at the same commit as `files`, so it can be asked which posts to touch."""

    blog: Blog
    files: Snapshot
    outcomes: Outcomes  # For an edit of many posts: wrap each in `outcomes.post(path)`, and skip those that are done.
    uncommitted: set[str]
    message: str = ""
    # Names a run of changes of which each holds all the earlier ones, such as the commits of one autosave.
    # In a pull request that waits, a change replaces the earlier ones of its series.
    series: str | None = None
    undoes: Commit | None = None
    written: dict[str, Content] = field(default_factory=dict)

    def write(self, path: str, content: Content) -> None:
        """Set a file to new bytes or to a `TreeEntry` that git already has, or with None delete it."""
        if path in self.uncommitted:
            raise PermanentError(f"{path} has uncommitted edits in the local checkout. Commit or discard them first.")
        self.written[path] = content

    def move(self, old: str, new: str) -> None:
        """Move a file with its mode, without reading it. Nothing is overwritten."""
        if self.written.get(new, self._tree.get(new)) is not None:
            raise PermanentError(f"{new} already exists, so {old} cannot be moved there.")
        content = self.written.get(old, self._tree.get(old))
        if content is None:
            raise PermanentError(f"{old} is no longer in the repository.")
        self.write(old, None)
        self.write(new, content)

    @cached_property
    def _tree(self) -> Tree:
        return read_tree(self.files.mirror, self.files.commit)


def write_later(params: jobs.RepositoryParams, title: str, blog: Blog, *, once: bool = False) -> Job:
    """Ask for a job that calls `write`. A blog's changes apply in the order in which they were asked for."""
    return jobs.add(params, title, blog=blog, ordered=True, once=once)


def write(job: Job, edit: Callable[[Change], None]) -> Commit | None:
    """Returns the commit, or None if nothing differed. Raises a summary, after committing, if some posts failed.

    `edit` may be called again on a newer tip, and is not called at all if this job's commit has already landed.
    """
    blog = Blog.get(job.blog_id)
    mirror = blog.mirror
    for race in range(MAX_RACES):
        tip, _ = catch_up(job, blog, mirror)
        earlier = landing.latest_of(job, mirror)
        outcomes = Outcomes(earlier.outcomes if earlier else None)
        if earlier and outcomes.by_path == earlier.outcomes:
            jobs.record_outcomes(job, outcomes)
            return earlier
        uncommitted = mirror.checkout.uncommitted_paths() if mirror.checkout else set()
        change = Change(blog, Snapshot(mirror, tip), outcomes, uncommitted)
        edit(change)
        try:
            commit = _commit_and_push(job, change, mirror)
        except LostRace:
            time.sleep(random.uniform(0, 0.03 * race))
            continue
        jobs.record_outcomes(job, outcomes)
        transaction.commit()
        outcomes.conclude()
        return commit or earlier
    raise LostRace("Others kept pushing to the branch first.")


def _commit_and_push(job: Job, change: Change, mirror: Mirror) -> Commit | None:
    if not change.written:
        return None
    blog, parent = change.blog, change.files.commit
    sha = make_commit(mirror, parent, change.written, change.message, blog.author)
    changes = mirror.changes(parent, sha)
    if not changes:
        return None
    jobs.stop_if_cancelled(job)
    commit = Commit(
        blog_id=blog.id,
        job_id=job.id,
        sha=sha,
        parent=parent,
        message=change.message,
        files=_with_post_ids(blog, changes),
        outcomes=change.outcomes.by_path,
        undoes=[change.undoes.id] if change.undoes else None,
        branch=f"blog-manager/{job.id}-{sha[:8]}" if blog.opens_pull_requests else None,
    )
    db.session.add(commit)
    transaction.commit()
    try:
        mirror.push(sha, commit.branch)
    except PermanentError:
        db.session.delete(commit)  # A refusal leaves no doubt.
        transaction.commit()
        raise
    if commit.branch:
        landing.propose(commit)
    else:
        landing.mark_landed(commit)
        Indexer(job, blog, mirror, sha).run(changes)
    return commit


def _with_post_ids(blog: Blog, changes: Changes) -> dict[str, FileChange]:
    posts = select(Post.path, Post.id).where(Post.blog_id == blog.id)
    ids = {p.path: p.id for paths in in_chunks(changes) for p in db.session.execute(posts.where(Post.path.in_(paths)))}
    return {path: FileChange(before, after, ids.get(path)) for path, (before, after) in changes.items()}
