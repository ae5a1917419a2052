"""Add a change to a pull request that waits, instead of opening a second one for the same thing."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.blogs import pull_requests
from webapp.blogs.versions import MergeConflict, Version, Versions
from webapp.git.committing import PLAIN_FILE, Content, read_tree
from webapp.git.mirror import Mirror
from webapp.models import Blog, Commit
from webapp.models.commit import CommitState, FileChange


@dataclass(frozen=True)
class FollowUp:
    latest: Commit  # Our newest commit in the pull request.
    head: str  # The tip of its branch, where others may have pushed too.
    files: dict[str, Content]  # What to write there. Nothing, if it already holds the change.


def find(blog: Blog, mirror: Mirror, new: Commit) -> FollowUp | None:
    """Return how to add `new`, which was made on the blog's tip, to a pull request that it belongs in."""
    follower = pull_requests.Follower(blog, mirror, new.parent)
    for latest in reversed(pull_requests.newest_by_branch(blog, CommitState.PROPOSED)):
        commits = pull_requests.on_branch(latest)
        if not _belongs(blog, new, commits):
            continue
        if follower.follow(latest) and (head := mirror.fetch_branch(str(latest.branch))):
            try:
                return FollowUp(latest, head, _files_on(head, Versions(blog, mirror), mirror, new, commits))
            except MergeConflict:
                continue
    return None


def _belongs(blog: Blog, new: Commit, commits: list[Commit]) -> bool:
    """Say whether `new` goes on with the same job or series, is the same request, or edits the same single post."""
    if any(commit.job_id == new.job_id or (new.series and commit.series == new.series) for commit in commits):
        return True
    if not any(new.files.keys() & commit.files.keys() for commit in commits):
        return False
    if any(commit.subject == new.subject for commit in commits):
        return True
    return all(_is_for_one_post(blog, commit.files) for commit in [new, *commits])


def _is_for_one_post(blog: Blog, files: Mapping[str, FileChange]) -> bool:
    site = blog.site
    posts = [file for path, file in files.items() if site.may_list(path)]
    # A post that moves has two paths, one before and one after.
    return sum(bool(file.before) for file in posts) <= 1 and sum(bool(file.after) for file in posts) <= 1


def _files_on(head: str, versions: Versions, mirror: Mirror, new: Commit, commits: list[Commit]) -> dict[str, Content]:
    """Return the files that differ at `head` once the series' earlier changes are taken out and `new` is put in."""
    replaced = [commit for commit in reversed(commits) if new.series and commit.series == new.series]
    steps = [(path, file.after, file.before) for commit in replaced for path, file in commit.files.items()]
    steps += [(path, file.before, file.after) for path, file in new.files.items()]

    tree = read_tree(mirror, head)
    present: dict[str, Version] = {path: tree[path].blob if path in tree else None for path, _, _ in steps}
    touched = {path for commit in commits for path in commit.files}
    if any(present[path] != file.before for path, file in new.files.items() if path not in touched):
        # Changing the branch's older version of it could give the pull request a conflict that it did not have.
        raise MergeConflict("The branch has another version of that file.")
    versions.load((before, after, present[path]) for path, before, after in steps)
    wanted = dict(present)
    for path, before, after in steps:
        wanted[path] = versions.apply(path, before, after, wanted[path])

    modes = {path: entry.mode for path, entry in (read_tree(mirror, new.sha) | tree).items()}
    differing = {path: version for path, version in wanted.items() if version != present[path]}
    return {path: versions.content(version, modes.get(path, PLAIN_FILE)) for path, version in differing.items()}
