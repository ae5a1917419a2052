"""Find out what became of a push whose reply was lost, so that it is neither repeated nor forgotten."""

from webapp.blogs import pull_requests
from webapp.blogs.commit_log import commits_in_effect, commits_of, mark_landed
from webapp.errors import Failure, PermanentError
from webapp.git.mirror import Mirror
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, JobState, db
from webapp.models.commit import CommitState


def settle(blog: Blog, mirror: Mirror, tip: str) -> None:
    """Look in the blog's branch for each commit that was saved but never heard of again."""
    for commit in commits_of(blog, CommitState.INTENDED):
        if commit.branch or commit.parent == tip:
            continue  # The push may yet arrive.
        if mirror.descends(tip, commit.parent) and mirror.descends(tip, commit.sha, deepen=False):
            mark_landed(commit)
        else:
            db.session.delete(commit)  # The branch went another way, so it can never be a fast-forward.
    transaction.commit()


def latest_commit(job: Job, mirror: Mirror) -> Commit | None:
    """Return the last commit that an earlier attempt at this job got through, opening its pull request if need be."""
    for commit in reversed(job.commits):
        if commit.undone:
            break
        if commit.state is CommitState.INTENDED and commit.branch:
            pull_requests.resume(commit, mirror)
        if commit.is_in_effect:
            return commit
    return None


def got_through(job: Job) -> bool:
    """Say whether a job that is being given up has pushed something that it has not reported yet."""
    unheard = [commit for commit in job.commits if commit.state is CommitState.INTENDED]
    is_cancelled = job.ends_as is JobState.CANCELLED
    if job.blog and unheard:
        mirror = job.blog.mirror
        direct = {commit.id for commit in unheard if not commit.branch}
        try:
            # A job that failed shows why. A cancelled one would leave its branch behind without a word.
            if is_cancelled and any(commit.branch and pull_requests.is_pushed(commit, mirror) for commit in unheard):
                return True
            if direct:
                settle(job.blog, mirror, mirror.fetch())
        except Failure:
            raise PermanentError(
                "A push may have landed. The next sync that reaches the repository will tell."
            ) from None
        if any(commit.id in direct for commit in commits_in_effect(job)):
            return True
    commits = commits_in_effect(job)
    return is_cancelled and bool(commits) and not commits[-1].has_failures
