"""What became of our commits: a push whose reply was lost, and a pull request that waits to be merged."""

from itertools import takewhile

from sqlalchemy import delete, select

from webapp.errors import Failure, PermanentError
from webapp.git.forge import Forge
from webapp.git.mirror import Mirror
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, JobState, db
from webapp.models.commit import CommitState


def look_for_intended(blog: Blog, mirror: Mirror, tip: str) -> None:
    """Settle each commit that was saved but never heard of again."""
    for commit in _commits(blog, "intended"):
        if commit.branch or commit.parent == tip:
            continue  # The push may yet arrive.
        if mirror.descends(tip, commit.parent) and mirror.descends(tip, commit.sha, deepen=False):
            mark_landed(commit)
        else:
            db.session.delete(commit)  # The branch went another way, so it can never be a fast-forward.
    transaction.commit()


def got_through(job: Job) -> bool:
    """Whether a job that is being given up has a push in the branch that it has not reported yet."""
    if job.blog and any(commit.state == "intended" and not commit.branch for commit in job.commits):
        mirror, unheard = job.blog.mirror, {commit.id for commit in job.commits if commit.state == "intended"}
        try:
            look_for_intended(job.blog, mirror, mirror.fetch())
        except Failure:
            raise PermanentError(
                "A push may have landed. The next sync that reaches the repository will tell."
            ) from None
        if any(commit.id in unheard and commit.state == "landed" for commit in job.commits):
            return True
    whole = job.commits and job.commits[-1].can_be_undone and not any(job.commits[-1].outcomes.values())
    return job.ends_as == JobState.CANCELLED and bool(whole)


def latest_of(job: Job, mirror: Mirror) -> Commit | None:
    """The last commit that an earlier attempt at this job got through."""
    for commit in takewhile(lambda commit: not commit.undone, reversed(job.commits)):
        if commit.state == "intended" and commit.branch and mirror.remote_tip(commit.branch):
            propose(commit)
        if commit.state in ("landed", "proposed"):
            return commit
    return None


def mark_landed(commit: Commit) -> None:
    commit.state = CommitState.LANDED
    if commit.undoes and not any(commit.outcomes.values()):
        Commit.get(commit.undoes[0]).undone = True
    # Others that were meant for the same place can no longer land.
    rivals = (Commit.blog_id == commit.blog_id, Commit.parent == commit.parent, Commit.id != commit.id)
    db.session.execute(delete(Commit).where(*rivals, Commit.state == "intended", Commit.branch.is_(None)))


def propose(commit: Commit) -> None:
    assert commit.branch
    if forge := Forge.of(commit.blog.remote):
        pull = forge.propose(commit.branch, commit.blog.branch, commit.message)
        commit.pull_number, commit.pull_url = pull.number, pull.url
    commit.state = CommitState.PROPOSED
    transaction.commit()


def follow_proposals(blog: Blog, mirror: Mirror) -> None:
    for commit in _commits(blog, "proposed"):
        state = _state_of(commit, mirror)
        if state == "merged":
            mark_landed(commit)
        elif state == "closed":
            commit.state = CommitState.CLOSED
        if state != "open" and commit.job_id:
            transaction.commit(Job.get(commit.job_id))


def _state_of(commit: Commit, mirror: Mirror) -> str:
    tip = commit.blog.indexed_commit
    if not tip:
        return "open"
    if mirror.descends(tip, commit.sha):
        return "merged"
    if commit.pull_number and (forge := Forge.of(commit.blog.remote)):
        return forge.state_of(commit.pull_number)
    files = mirror.files(tip)
    if all(files.get(path) == file.after for path, file in commit.files.items()):
        return "merged"  # Squashed or rebased.
    if mirror.remote_tip(str(commit.branch)):
        return "open"
    written = {file.after for file in commit.files.values() if file.after}
    return "merged" if written and written <= mirror.blobs_since(commit.parent, tip) else "closed"


def _commits(blog: Blog, state: str) -> list[Commit]:
    return list(db.session.scalars(select(Commit).where(Commit.blog_id == blog.id, Commit.state == state)))
