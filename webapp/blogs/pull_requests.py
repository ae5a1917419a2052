"""Open pull requests, and follow them until they are merged. Without a forge, a pushed branch stands for one."""

from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import select

from webapp import jobs
from webapp.blogs.commit_log import commits_of, link_added_posts, mark_landed
from webapp.blogs.merge_signs import is_merged
from webapp.errors import Failure, PermanentError, TransientError
from webapp.git.mirror import Mirror
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Job, db, now
from webapp.models.commit import CommitState

if TYPE_CHECKING:
    from webapp.git.forge.base import Forge, PullRequest

# For this long, every sync asks whether a closed one was reopened. Later, only a sync that finds new commits does.
WATCH_CLOSED = timedelta(days=14)


class ProposeAgain(jobs.RepositoryParams, frozen=True):
    kind = "propose_again"
    commit_id: int


def open_for(commit: Commit) -> None:
    """Mark a commit whose branch has been pushed as waiting, and see that the branch has an open pull request."""
    assert commit.branch
    unmerged = [each for each in on_branch(commit) if each.state is not CommitState.LANDED]
    commits = unmerged if commit in unmerged else [*unmerged, commit]
    if forge := _forge_of(commit.blog):
        pull = forge.propose(commit.branch, commit.blog.branch, commits[0].message, commits[0].pull_number)
        for each in commits:
            each.pull_number = pull.number
            each.pull_url = pull.url
    for each in commits:
        each.state = CommitState.PROPOSED
    _save(commits)


def resume(commit: Commit, mirror: Mirror) -> None:
    """Go on with a commit whose job was cut off somewhere between its push and its pull request."""
    tip = commit.blog.indexed_commit
    commits = [*on_branch(commit), commit]
    if tip and is_merged(mirror, tip, commits, branch_is_gone=False):
        for each in commits:
            if each.state is not CommitState.LANDED:
                mark_landed(each, tip)
    elif is_pushed(commit, mirror):
        open_for(commit)


def is_pushed(commit: Commit, mirror: Mirror) -> bool:
    assert commit.branch
    head = mirror.fetch_branch(commit.branch)
    return head is not None and mirror.descends(head, commit.sha, deepen=False)


def on_branch(commit: Commit) -> list[Commit]:
    """Return our commits that are known to be on the same branch as this one, the oldest first."""
    same = (Commit.blog_id == commit.blog_id, Commit.branch == commit.branch, Commit.state != CommitState.INTENDED)
    return list(db.session.scalars(select(Commit).where(*same).order_by(Commit.id)))


def newest_by_branch(blog: Blog, *states: CommitState) -> list[Commit]:
    return list({commit.branch: commit for commit in commits_of(blog, *states)}.values())


def already_waiting(job: Job, commit: Commit | None) -> str | None:
    """Return what to tell the owner if `write` found that an earlier job had proposed the very same."""
    if commit is None or commit.job_id == job.id:
        return None
    place = f"pull request {commit.pull_number}" if commit.pull_number else f"the branch {commit.branch}"
    return f"Nothing was added: {place} already held this change."


def propose_again_later(commit: Commit) -> Job:
    if commit.state is not CommitState.CLOSED:
        raise PermanentError("Only a change that was closed without a merge can be proposed again.")
    title = f"Propose again: {commit.subject}"
    return jobs.add(ProposeAgain(on_branch(commit)[-1].id), title, blog=commit.blog, once=True)


def propose_again(job: Job, params: ProposeAgain) -> str:
    """Open a new pull request for a closed one's branch, pushing the branch again if it was deleted."""
    commit = Commit.get(params.commit_id)
    assert commit.branch
    mirror = commit.blog.mirror
    Follower(commit.blog, mirror, mirror.fetch()).follow(commit)
    if commit.state is CommitState.LANDED:
        return "It had been merged meanwhile."
    if not mirror.remote_tip(commit.branch):
        if not mirror.has(commit.sha):
            raise PermanentError("Its branch has been deleted, and no copy is left here. Make the change again.")
        mirror.push(commit.sha, commit.branch)
    open_for(commit)
    return "Proposed again."


def follow_all(blog: Blog, mirror: Mirror, tip: str) -> None:
    """Learn what has become of each of a blog's pull requests. A host that cannot say fails no sync."""
    follower = Follower(blog, mirror, tip)
    for commit in newest_by_branch(blog, CommitState.PROPOSED, CommitState.CLOSED):
        is_old = commit.state is CommitState.CLOSED and commit.made_at < now() - WATCH_CLOSED
        if not (is_old and commit.checked_tip == tip):
            follower.follow(commit)


class Follower:
    """Brings the state of pull requests up to date, as of one tip of the blog's branch."""

    def __init__(self, blog: Blog, mirror: Mirror, tip: str) -> None:
        self.blog = blog
        self.mirror = mirror
        self.tip = tip
        self._outage: TransientError | None = None

    def follow(self, commit: Commit) -> bool:
        """Update every commit on this one's branch, and say whether its pull request is open.

        What cannot be learnt leaves the commits as they were, with the reason.
        """
        commits = on_branch(commit)
        unmerged = [each for each in commits if each.state is not CommitState.LANDED]
        shown = [(each.state, each.check_error) for each in unmerged]
        error = None
        is_open = True
        try:
            is_open = self._update(commits, unmerged)
        except Failure as failure:
            error = str(failure)
        for each in unmerged:
            each.check_error = error if each.state is not CommitState.LANDED else None
            each.checked_tip = None if error else self.tip
            link_added_posts(each)
        has_changed = shown != [(each.state, each.check_error) for each in unmerged]
        _save(unmerged if has_changed else [])
        return is_open and commit.state is CommitState.PROPOSED

    def _update(self, commits: list[Commit], unmerged: list[Commit]) -> bool:
        last = commits[-1]
        try:
            pull = self._pull_request(last)
        except Failure:
            self._land_by_signs(commits, branch_is_gone=False)
            raise
        is_open = pull.is_open if pull else self.mirror.remote_tip(str(last.branch)) is not None
        # Asking for the tip again tells a merge made since the fetch, which is left to the next sync.
        if not is_open and last.state is CommitState.PROPOSED and self.mirror.remote_tip(self.blog.branch) != self.tip:
            return False
        if pull and pull.is_merged:
            for commit in unmerged:
                mark_landed(commit, pull.merged_as or self.tip)
        elif not (pull and is_open) or self.mirror.descends(self.tip, last.sha, deepen=False):
            self._land_by_signs(commits, branch_is_gone=not pull and not is_open)
        for commit in unmerged:
            if commit.state is not CommitState.LANDED:
                commit.state = CommitState.PROPOSED if is_open else CommitState.CLOSED
        return is_open

    def _land_by_signs(self, commits: list[Commit], *, branch_is_gone: bool) -> None:
        """Mark as landed as many of a branch's first commits as git shows to be merged."""
        for end in range(len(commits), 0, -1):
            if commits[end - 1].state is CommitState.LANDED:
                return
            if is_merged(self.mirror, self.tip, commits[:end], branch_is_gone=branch_is_gone):
                for commit in commits[:end]:
                    if commit.state is not CommitState.LANDED:
                        mark_landed(commit, self.tip)
                return

    def _pull_request(self, commit: Commit) -> "PullRequest | None":
        if not commit.pull_number:
            return None
        if self._outage:
            raise self._outage  # Otherwise a silent host would be waited for once for each pull request.
        try:
            if self._forge is None:
                raise PermanentError("The git host's API does not answer to this blog's token.")
            return self._forge.pull_request(commit.pull_number)
        except TransientError as error:
            self._outage = error
            raise

    @cached_property
    def _forge(self) -> "Forge | None":
        return _forge_of(self.blog)


def _forge_of(blog: Blog) -> "Forge | None":
    from webapp.git.forge import find_forge  # It is slow to import, and most syncs have no pull request to follow.

    return find_forge(blog.remote)


def _save(changed: list[Commit]) -> None:
    """Commit, and show the jobs of these commits afresh on open pages."""
    transaction.commit(*(Job.get(commit.job_id) for commit in changed if commit.job_id))
