"""Finding autosaves, and the commits that were asked for from them."""

import secrets
from collections.abc import Sequence

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import defer, joinedload

from webapp import jobs
from webapp.blogs.pull_requests import on_branch
from webapp.models import Autosave, Blog, Commit, Job, Post, PostFields, db
from webapp.models.commit import CommitState

BLANK = "blank"  # The version of a new post in which nothing has been typed.


class Terms(msgspec.Struct, frozen=True):
    """What the owner asked of a commit, beyond what was typed. It is applied as the commit is made."""

    draft: bool | None = None  # Overrules the field.
    date: str = ""  # For a post that is published. Empty stands for the moment of the commit.


class CommitEdit(jobs.RepositoryParams, frozen=True):
    """It carries what was asked for, as the author may type on before it runs."""

    kind = "commit_edit"
    autosave_id: int
    version: str
    message: str
    fields: PostFields
    text: str  # The file with only the author's changes. Later typing starts from here, once the commit has landed.
    as_draft: bool = False  # The button said that readers would not see it.
    base_file_sha: str | None = None  # The file that `fields` were typed over.
    follows_job_id: int | None = None  # The autosave's earlier commit, if that was waiting in a pull request.
    terms: Terms | None = None
    may_break: bool = False  # The owner has agreed to a URL moving where the old one cannot be kept.


def autosave_for(blog: Blog, path: str, post: Post | None) -> Autosave | None:
    """Return the autosave that waits at `path` with no post of its own, or else the post's."""
    wanted = (Autosave.blog_id == blog.id) & (Autosave.path == path) & Autosave.post_id.is_(None)
    if post:
        wanted |= Autosave.post_id == post.id
    return db.session.scalar(select(Autosave).where(wanted).order_by(Autosave.post_id.is_not(None), Autosave.id))


def last_saved_at(blog: Blog, path: str) -> Autosave | None:
    """Return an autosave whose post was at `path` when it was saved."""
    return db.session.scalar(select(Autosave).where(Autosave.blog_id == blog.id, Autosave.path == path))


def unfinished(blog: Blog | None = None) -> list[Autosave]:
    """Return the autosaves of one blog or of all, the latest first."""
    autosaves = select(Autosave).options(
        defer(Autosave.base), joinedload(Autosave.blog), joinedload(Autosave.post), joinedload(Autosave.job)
    )
    autosaves = autosaves.where(Autosave.version != BLANK)
    if blog:
        autosaves = autosaves.where(Autosave.blog_id == blog.id)
    return list(db.session.scalars(autosaves.order_by(Autosave.saved_at.desc())))


def job_of(blog: Blog, job_id: int | None) -> Job | None:
    """Return the job with this id, if it commits an edit to this blog."""
    return db.session.scalar(select(Job).where(Job.id == job_id, Job.blog_id == blog.id, Job.kind == CommitEdit.kind))


def landed_commit(job: Job) -> Commit | None:
    return next((commit for commit in job.commits if commit.state == CommitState.LANDED), None)


def job_that_committed(blog: Blog, autosave_id: int, versions: Sequence[str]) -> Job | None:
    """Return the job that last committed an autosave, if it was in one of these versions.

    One that was undone does not count: what the tab still shows is then a change again.
    """
    landed = (Commit.blog_id == blog.id, Commit.state == CommitState.LANDED, Commit.series == series_of(autosave_id))
    latest = select(Commit.job_id).where(*landed, ~Commit.undone).order_by(Commit.id.desc())
    job = job_of(blog, db.session.scalar(latest))
    return job if job and CommitEdit.of(job).version in versions else None


def series_of(autosave_id: int) -> str:
    return f"autosave-{autosave_id}"


def added_post(commit: Commit) -> Post | None:
    """Return the post that an editor's commit added, or an earlier one in its pull request, once that is indexed."""
    together = on_branch(commit) if commit.branch else [commit]
    own = (each for each in together if each.series == commit.series)
    added = {path: file.post_id for each in own for path, file in each.files.items() if not file.before}
    is_added = Post.id.in_(filter(None, added.values())) | Post.path.in_(added)
    return db.session.scalar(select(Post).where(Post.blog_id == commit.blog_id, is_added).order_by(Post.id))


def is_proposed(job: Job | None) -> bool:
    """Say whether the job's commit waits in a pull request."""
    return job is not None and any(commit.state == CommitState.PROPOSED for commit in job.commits)


def new_version() -> str:
    return secrets.token_hex(8)
