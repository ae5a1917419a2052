"""The one write path: fetch, apply a function to the files at the tip, make one commit, fast-forward, index."""

import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import select

from webapp import jobs
from webapp.blogs import follow_ups, lost_pushes, pull_requests
from webapp.blogs.commit_log import link_added_posts, mark_landed, post_ids_at
from webapp.blogs.index import Indexer
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.sync import catch_up
from webapp.errors import PermanentError
from webapp.git.committing import PLAIN_FILE, Content, Tree, make_commit, read_tree
from webapp.git.diagnosis import LostRace
from webapp.git.mirror import Changes, Mirror
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, db
from webapp.models.commit import FileChange
from webapp.wording import with_controls_spelt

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
    undoes: list[int] | None = None  # The ids of the commits that it takes back.
    written: dict[str, Content] = field(default_factory=dict)

    def write(self, path: str, content: Content) -> None:
        """Set a file to new bytes or to a `TreeEntry` that git already has, or with None delete it."""
        self._require_committed(path)
        self.written[path] = content

    def move(self, old: str, new: str) -> None:
        """Move a file with its mode, without reading it. Nothing is overwritten."""
        if self.written.get(new, self._tree.get(new)) is not None:
            raise PermanentError(f"{new} already exists, so {old} cannot be moved there.")
        content = self.written.get(old, self._tree.get(old))
        if content is None:
            raise PermanentError(f"{old} is no longer in the repository.")
        self._require_committed(old)
        self.write(new, content)
        self.write(old, None)

    def mode_of(self, path: str) -> str | None:
        """Return the mode that a file has before this change, or None if there is no such file."""
        return self._tree[path].mode if path in self._tree else None

    def _require_committed(self, path: str) -> None:
        if path in self.uncommitted:
            raise PermanentError(f"{path} has uncommitted edits in the local checkout. Commit or discard them first.")

    @cached_property
    def _tree(self) -> Tree:
        return read_tree(self.files.mirror, self.files.commit)


def write_later(params: jobs.RepositoryParams, title: str, blog: Blog, *, once: bool = False) -> Job:
    """Ask for a job that calls `write`. A blog's changes apply in the order in which they were asked for.

    With `once`, a request that repeats the blog's latest, which has not started yet, is served by that one.
    """
    latest = select(Job).where(Job.blog_id == blog.id, Job.ordered).order_by(Job.id.desc()).limit(1)
    last = db.session.scalar(latest) if once else None
    # Joining an older one would take the request out of its place in the order.
    repeats = last is not None and (last.kind, last.params) == (params.kind, params.stored())
    return jobs.add(params, title, blog=blog, ordered=True, once=repeats)


def write(job: Job, edit: Callable[[Change], None]) -> Commit | None:
    """Commit what `edit` fills in. Return the commit, or None if nothing differed.

    If a waiting pull request already holds the change, return that one's commit, which is another job's.
    If some posts failed, raise a summary after committing the others.
    `edit` may be called again on a newer tip, and is not called at all if this job's commit has already landed.
    """
    blog = Blog.get(job.blog_id)
    mirror = blog.mirror
    for race in range(MAX_RACES):
        tip, _ = catch_up(job, blog, mirror)
        earlier = lost_pushes.latest_commit(job, mirror)
        if earlier:
            link_added_posts(earlier)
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
    blog = change.blog
    tip = change.files.commit
    commit = _make(job, change, tip, change.written)
    if blog.opens_pull_requests and (commit or (change.series and change.written)):
        # Files that equal the tip's still take a series' earlier changes out of its pull request.
        new = commit or Commit(job_id=job.id, sha=tip, parent=tip, message="", files={}, series=change.series)
        if follow_up := follow_ups.find(blog, mirror, new):
            commit = _make(job, change, follow_up.head, follow_up.files)
            if commit is None:
                return follow_up.latest
            commit.branch = follow_up.latest.branch
        elif commit:
            commit.branch = f"blog-manager/{job.id}-{commit.sha[:8]}"
    if commit is None:
        return None

    jobs.stop_if_cancelled(job)
    db.session.add(commit)
    transaction.commit()
    try:
        mirror.push(commit.sha, commit.branch)
    except (PermanentError, LostRace):
        db.session.delete(commit)  # A refusal leaves no doubt.
        transaction.commit()
        raise
    if commit.branch:
        pull_requests.open_for(commit)
    else:
        mark_landed(commit)
        changes = {path: (file.before, file.after) for path, file in commit.files.items()}
        Indexer(job, blog, mirror, commit.sha).run(changes)
        link_added_posts(commit)
    return commit


def _make(job: Job, change: Change, parent: str, files: Mapping[str, Content]) -> Commit | None:
    """Make a commit in the mirror and return its record, unsaved. Return None if it would change nothing."""
    if not files:
        return None
    mirror = change.files.mirror
    message = with_controls_spelt(change.message.replace("\r\n", "\n"), keep="\n\t").strip()
    sha = make_commit(mirror, parent, files, message, change.blog.author)
    changes = mirror.changes(parent, sha)
    if not changes:
        return None
    return Commit(
        blog_id=change.blog.id,
        job_id=job.id,
        sha=sha,
        parent=parent,
        message=message,
        files=_described(change, changes),
        outcomes=change.outcomes.by_path,
        undoes=change.undoes,
        series=change.series,
    )


def _described(change: Change, changes: Changes) -> dict[str, FileChange]:
    post_ids = post_ids_at(change.blog, changes)
    files = {}
    for path, (before, after) in changes.items():
        mode = None if after else change.mode_of(path)
        files[path] = FileChange(before, after, post_ids.get(path), mode or PLAIN_FILE)
    return files
