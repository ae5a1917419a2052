"""Take back what a job committed, with a new commit that keeps whatever was changed since."""

from dataclasses import dataclass

from sqlalchemy import select

from webapp import jobs
from webapp.blogs.change import Change
from webapp.blogs.commit_log import commits_in_effect, count_changed, mark_undone, post_ids_at
from webapp.blogs.file_use import users_of
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.versions import Version, Versions, current_paths
from webapp.blogs.write import write, write_later
from webapp.errors import PermanentError
from webapp.models import Blog, Commit, Job, db
from webapp.models.commit import CommitState
from webapp.wording import counted

MAX_NAMED = 3


class Undo(jobs.RepositoryParams, frozen=True):
    kind = "undo"
    commit_id: int  # The other commits of its job are taken back with it.
    may_break: bool = False


@dataclass(frozen=True)
class Reversal:
    """One file's way back, from what a commit made of it to what it had been."""

    made: Version
    original: Version
    mode: str
    moves_to: str | None = None  # Where a post that the commit moved came from.


def latest_change(blog: Blog, sha: str = "") -> Commit:
    """Return the newest commit that is neither undone nor an undo, or else the one whose id starts with `sha`."""
    wanted = Commit.sha.startswith(sha, autoescape=True) if sha else Commit.undoes.is_(None)
    in_effect = Commit.state.in_((CommitState.LANDED, CommitState.PROPOSED)) & ~Commit.undone
    changes = select(Commit).where(Commit.blog_id == blog.id, wanted, in_effect)
    commit = db.session.scalar(changes.order_by(Commit.id.desc()))
    if commit is None:
        what = "such change" if sha else "change"
        raise PermanentError(f"blog-manager has made no {what} to {blog.name} that could be undone.")
    return commit


def undo_later(commit: Commit, *, may_break: bool = False) -> Job:
    first = _with_other_attempts(commit)[0]
    return write_later(Undo(first.id, may_break), f"Undo: {first.subject}", commit.blog, once=True)


def undo(job: Job, params: Undo) -> str:
    asked = Commit.get(params.commit_id)
    kept: dict[str, str] = {}

    def edit(change: Change) -> None:
        kept.clear()
        kept.update(fill_in(change, asked))
        change.may_break = params.may_break

    commit = write(job, edit)
    if waiting := already_waiting(job, commit):
        return waiting
    if commit is None and not asked.branch:
        blog = asked.blog
        if not blog.mirror.descends(str(blog.indexed_commit), asked.sha):
            raise PermanentError(f"That change is not in the branch {blog.branch}.")
    # The last attempt may have found nothing left to write, and so made no commit that says it is complete.
    if not asked.undone and (commit is None or commit.state is CommitState.LANDED):
        mark_undone([each.id for each in _with_other_attempts(asked)])
    if commit is None:
        return _say_kept(kept) or "The files were already as they had been."
    return f"Restored {counted(count_changed(job), 'file')}. {_say_kept(kept)}".strip()


def _with_other_attempts(commit: Commit) -> list[Commit]:
    """Return all that Undo takes back along with a commit, the oldest first."""
    if commit.undone:
        raise PermanentError("That change has already been undone.")
    if commit.state is not CommitState.LANDED:
        raise PermanentError("That change is not in the branch. To drop it, close its pull request.")
    if commit.job_id is None:
        return [commit]
    return [each for each in commits_in_effect(Job.get(commit.job_id)) if each.can_be_undone]


def revert_files(change: Change, asked: Commit) -> list[Commit]:
    """Have `change` put back every file of a commit and of its job's other attempts. Return those commits."""
    commits = _with_other_attempts(asked)
    change.undoes = [commit.id for commit in commits]
    change.may_pin = False  # The links that it puts back lead to the earlier URL.
    reversals: dict[str, list[Reversal]] = {}
    for commit in reversed(commits):
        for taxonomy, names in (commit.renamed_terms or {}).items():
            change.renamed_terms[taxonomy] = {new: old for old, new in reversed(names.items())}
        for path, reversal in _reversals(commit).items():
            reversals.setdefault(path, []).append(reversal)
    present = change.files.blobs
    versions = Versions(change.blog, change.files.mirror)
    versions.load((steps[0].made, steps[0].original, present.get(path)) for path, steps in reversals.items())
    for path, steps in reversals.items():
        if not change.outcomes.is_done(path):
            with change.outcomes.post(path):
                _revert_file(change, versions, path, steps)
    return commits


def fill_in(change: Change, asked: Commit) -> dict[str, str]:
    """Make `change` the Undo of a commit. Return each file that stays, with the reason."""
    commits = revert_files(change, asked)
    posts = post_ids_at(change.blog, change.written)
    deleted = [path for path, content in change.written.items() if content is None and path not in posts]
    kept = _files_to_keep(deleted, change, since=commits[0].parent)
    for path in kept:
        del change.written[path]
        if change.outcomes.failures:
            # What uses it may be a post that failed, so a retry has to look again.
            change.outcomes.forget(path)

    reverted = "\n".join(f"This reverts commit {commit.sha}." for commit in commits)
    change.message = f"Undo: {commits[0].subject}\n\n{reverted}\n\n{_say_kept(kept)}"
    return kept


def _files_to_keep(deleted: list[str], change: Change, since: str) -> dict[str, str]:
    reasons = {path: f"{user} still uses" for path, user in users_of(deleted, change, since).items()}
    if change.blog.opens_pull_requests:
        return dict.fromkeys(deleted, "a post may come to use before the merge") | reasons
    return reasons


def _reversals(commit: Commit) -> dict[str, Reversal]:
    """Return the way back for each of a commit's files, by the path that the file has now."""
    now_at = current_paths(commit.files.values())
    places = {path: now_at.get(file.post_id, path) for path, file in commit.files.items()}
    reversals = {}
    for path, file in commit.files.items():
        if file.after:
            reversals[places[path]] = Reversal(file.after, file.before, file.mode)
    for path, file in commit.files.items():
        if file.after:
            continue
        if places[path] == path:
            reversals[path] = Reversal(None, file.before, file.mode)
        else:
            # The post lives on under another name. Bringing its old file back would make two of it.
            made = reversals[places[path]].made if places[path] in reversals else None
            reversals[places[path]] = Reversal(made, file.before, file.mode, moves_to=path)
    return reversals


def _revert_file(change: Change, versions: Versions, path: str, steps: list[Reversal]) -> None:
    current = version = change.files.blobs.get(path)
    destination = path
    for step in steps:
        version = versions.apply(path, step.made, step.original, version)
        destination = step.moves_to or destination
    if destination != path:
        change.move(path, destination)
    if version != current:
        change.write(destination, versions.content(version, change.mode_of(path) or steps[-1].mode))


def _say_kept(kept: dict[str, str]) -> str:
    sentences = [f"Kept {path}, which {reason}." for path, reason in sorted(kept.items())[:MAX_NAMED]]
    if len(kept) > MAX_NAMED:
        sentences.append(f"Kept {counted(len(kept) - MAX_NAMED, 'more file')}.")
    return " ".join(sentences)
