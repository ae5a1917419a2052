"""Our record of commits: which of them count, and marking them as landed or undone."""

from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import delete, select

from webapp.models import Blog, Build, Commit, Job, Post, db
from webapp.models.bulk import in_chunks
from webapp.models.commit import CommitState


def commits_of(blog: Blog, *states: CommitState) -> list[Commit]:
    """Return a blog's commits that are in these states, the oldest first."""
    wanted = select(Commit).where(Commit.blog_id == blog.id, Commit.state.in_(states))
    return list(db.session.scalars(wanted.order_by(Commit.id)))


def has_commits(blog: Blog) -> bool:
    return db.session.scalar(select(Commit.id).where(Commit.blog_id == blog.id).limit(1)) is not None


def commits_in_effect(job: Job) -> list[Commit]:
    """Return what all of a job's attempts have committed, but for what was undone or closed. The oldest is first."""
    db.session.expire(job, ["commits"])
    return [commit for commit in job.commits if commit.is_in_effect]


def count_changed(job: Job) -> int:
    """Count the files that a job has changed over all its attempts."""
    return len({file.post_id or path for commit in commits_in_effect(job) for path, file in commit.files.items()})


def post_ids_at(blog: Blog, paths: Iterable[str]) -> dict[str, int]:
    posts = select(Post.path, Post.id).where(Post.blog_id == blog.id)
    found = (post for some in in_chunks(paths) for post in db.session.execute(posts.where(Post.path.in_(some))))
    return {post.path: post.id for post in found}


def link_added_posts(commit: Commit) -> None:
    """Note which posts a commit added, once it has been indexed, so that Undo can follow them if they move."""
    if commit.state is CommitState.LANDED:
        added = [path for path, file in commit.files.items() if not file.before and not file.post_id]
        if ids := post_ids_at(commit.blog, added):
            commit.files = commit.files | {path: replace(commit.files[path], post_id=ids[path]) for path in ids}


def mark_landed(commit: Commit, merged_as: str | None = None) -> None:
    """Note that a commit is in the blog's branch: itself, or through the commit `merged_as`, which is then built."""
    if commit.state is not CommitState.LANDED and commit.blog.url.startswith(("https://", "http://")):
        db.session.add(Build(commit=commit, sha=merged_as or commit.sha))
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
