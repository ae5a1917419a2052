"""Our record of commits: which of them count, and marking them as landed or undone."""

from sqlalchemy import delete, select

from webapp.models import Blog, Commit, Job, db
from webapp.models.commit import CommitState


def commits_of(blog: Blog, *states: CommitState) -> list[Commit]:
    """Return a blog's commits that are in these states, the oldest first."""
    wanted = select(Commit).where(Commit.blog_id == blog.id, Commit.state.in_(states))
    return list(db.session.scalars(wanted.order_by(Commit.id)))


def commits_in_effect(job: Job) -> list[Commit]:
    """Return what all of a job's attempts have committed, but for what was undone or closed. The oldest is first."""
    db.session.expire(job, ["commits"])
    return [commit for commit in job.commits if commit.is_in_effect]


def count_changed(job: Job) -> int:
    """Count the files that a job has changed over all its attempts."""
    return len({file.post_id or path for commit in commits_in_effect(job) for path, file in commit.files.items()})


def mark_landed(commit: Commit) -> None:
    commit.state = CommitState.LANDED
    if not commit.has_failures:
        mark_undone(commit.undoes or [])
    # Others that were meant for the same place can no longer land.
    rivals = (Commit.blog_id == commit.blog_id, Commit.parent == commit.parent, Commit.id != commit.id)
    db.session.execute(delete(Commit).where(*rivals, Commit.state == CommitState.INTENDED, Commit.branch.is_(None)))


def mark_undone(commit_ids: list[int], undone: bool = True) -> None:
    """Mark commits as taken back. What they had taken back themselves is then in effect again, and so on."""
    for commit_id in commit_ids:
        commit = Commit.get(commit_id)
        commit.undone = undone
        if commit.undoes and (undone or not commit.has_failures):
            mark_undone(commit.undoes, not undone)
