"""Taking back one of our commits with a new one, and keeping whatever was changed since."""

import sys

from sqlalchemy import select

from webapp import jobs
from webapp.blogs.write import Change, write, write_later
from webapp.content.merge import merge
from webapp.errors import PermanentError
from webapp.models import Blog, Commit, Job, Post, db
from webapp.models.bulk import in_chunks
from webapp.wording import counted


class Undo(jobs.RepositoryParams, frozen=True):
    kind = "undo"
    commit_id: int


def latest_change(blog: Blog, sha: str = "") -> Commit:
    """Undoing again and again walks back through the changes. The start of a `sha` picks one out."""
    wanted = Commit.sha.startswith(sha, autoescape=True) if sha else Commit.undoes.is_(None)
    changes = select(Commit).where(Commit.blog_id == blog.id, wanted, ~Commit.undone)
    commit = db.session.scalar(changes.where(Commit.state.in_(("landed", "proposed"))).order_by(Commit.id.desc()))
    if commit is None:
        raise PermanentError(
            f"blog-manager has made no {'such ' * bool(sha)}change to {blog.name} that could be undone."
        )
    return commit


def undo_later(commit: Commit) -> Job:
    _require_undoable(commit)
    return write_later(Undo(commit.id), f"Undo: {commit.subject}", commit.blog, once=True)


def undo(job: Job, params: Undo) -> str:
    commit = Commit.get(params.commit_id)
    if not write(job, lambda change: _revert(commit, change)):
        blog = commit.blog
        if not commit.branch and not blog.mirror.descends(str(blog.indexed_commit), commit.sha):
            raise PermanentError(f"That change is not in the branch {blog.branch}.")
        commit.undone = True
        return "The files were already as they had been."
    if commit.undoes:
        Commit.get(commit.undoes[0]).undone = False
    return f"Restored {counted(len(job.outcomes), 'file')}."


def _revert(commit: Commit, change: Change) -> None:
    _require_undoable(commit)
    change.message, change.undoes = f"Undo: {commit.subject}\n\nThis reverts commit {commit.sha}.", commit
    moved: dict[int, str] = {}
    for ids in in_chunks(file.post_id for file in commit.files.values() if file.post_id):
        moved |= {post.id: post.path for post in db.session.execute(select(Post.id, Post.path).where(Post.id.in_(ids)))}
    versions = {
        (where := moved.get(file.post_id or 0, path) if file.after else path): (
            file.before,
            file.after,
            change.files.blobs.get(where),
        )
        for path, file in commit.files.items()
    }
    needed = {blob for trio in versions.values() for blob in (trio[:1] if trio[1] == trio[2] else trio) if blob}
    contents: dict[str | None, bytes] = dict(change.files.mirror.blobs(needed, limit=sys.maxsize - 1))
    for path, (before, after, current) in versions.items():
        if not change.outcomes.is_done(path):
            with change.outcomes.post(path):
                if current == after:
                    change.write(path, contents.get(before))
                elif current != before:
                    change.write(path, _merged(*(contents.get(blob) for blob in (after, current, before))))
    if any(change.outcomes.by_path.values()):
        # A post that is left alone may still show an image that came with the commit.
        for path in [path for path, content in change.written.items() if content is None]:
            del change.written[path]
            change.outcomes.by_path[path] = "Kept, because another file of this commit could not be restored."


def _merged(base: bytes | None, current: bytes | None, wanted: bytes | None) -> bytes:
    if current is None:
        raise PermanentError("It has been deleted since, and was left so.")
    merged = None
    if base is not None and wanted is not None and b"\0" not in current:
        merged = merge(*(content.decode(errors="surrogateescape") for content in (base, current, wanted)))
    if merged is None:
        raise PermanentError("It has been changed in the same place since, and was left alone.")
    return merged.encode(errors="surrogateescape")


def _require_undoable(commit: Commit) -> None:
    if commit.undone:
        raise PermanentError("That change has already been undone.")
    if commit.state != "landed":
        raise PermanentError("That change is not in the branch. To drop it, close its pull request.")
