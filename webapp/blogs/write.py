"""The one write path: fetch, apply a function to the files at the tip, make one commit, fast-forward, index."""

import random
import time
from collections.abc import Callable, Mapping

from sqlalchemy import select

from webapp import jobs
from webapp.blogs import follow_ups, lost_pushes, pull_requests
from webapp.blogs.change import Change
from webapp.blogs.commit_log import link_added_posts, mark_landed, post_ids_at
from webapp.blogs.index import Indexer
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.sync import catch_up
from webapp.errors import PermanentError
from webapp.git.committing import PLAIN_FILE, Content, make_commit
from webapp.git.diagnosis import LostRace
from webapp.git.mirror import Changes, Mirror
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, db
from webapp.models.commit import FileChange
from webapp.wording import with_controls_spelt

__all__ = ["Change", "write", "write_later"]

MAX_RACES = 10
MAX_URL_LINES = 20  # In a commit's message.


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
    Old URLs are kept working in the same commit, or else it is refused: see `url_moves.guard`.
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
        _guard_urls(job, change)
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


def _guard_urls(job: Job, change: Change) -> None:
    if not (change.written and (change.may_move_urls or change.renamed_terms)):
        return
    from webapp.blogs.url_moves import guard  # Renaming a tag starts faster without it.

    plan = guard(change)
    if plan.stuck:
        jobs.record_untouched(job, job.untouched | plan.stuck)
    if lines := plan.lines():
        more = ["And more."] if len(lines) > MAX_URL_LINES else []
        change.message = "\n".join([change.message.strip(), "", *lines[:MAX_URL_LINES], *more])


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
        renamed_terms=change.renamed_terms or None,
        series=change.series,
    )


def _described(change: Change, changes: Changes) -> dict[str, FileChange]:
    post_ids = post_ids_at(change.blog, changes)
    post_ids |= {new: post_ids[old] for old, new in change.moved.items() if old in post_ids}
    files = {}
    for path, (before, after) in changes.items():
        mode = None if after else change.mode_of(path)
        files[path] = FileChange(before, after, post_ids.get(path), mode or PLAIN_FILE)
    return files
