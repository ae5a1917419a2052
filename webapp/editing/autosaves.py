"""Keeping what the author types, from the first key until it is committed."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import defer, joinedload

from webapp import jobs
from webapp.content.dates import zone_named
from webapp.content.front_matter import FrontMatter, Plain
from webapp.content.reading import decode
from webapp.content.site import Site
from webapp.editing.fields import Source
from webapp.editing.reconcile import Reconciled
from webapp.errors import PermanentError, RecordGone
from webapp.models import Autosave, Blog, Commit, Job, Post, PostFields, db, now


class CommitEdit(jobs.RepositoryParams, frozen=True):
    kind = "commit_edit"
    autosave_id: int
    version: str
    message: str
    fields: PostFields
    text: str


class Overtaken(PermanentError):
    def __init__(self) -> None:
        super().__init__("This post has been changed in another tab, so what you typed here has not been saved.")


class Edit:
    """An author's work on one post: where it started, what has been typed, and how the post stands now."""

    def __init__(
        self,
        blog: Blog,
        path: str,
        post: Post | None,
        autosave: Autosave | None,
        base_file_sha: str | None,
        base: bytes | None = None,
    ) -> None:
        self.blog, self.site, self.path = blog, blog.site, path
        self.post, self.autosave, self.base_file_sha = post, autosave, base_file_sha
        self.base = Source(self.site, path, decode(self._base_content() if base is None else base))
        self.fields = autosave.fields if autosave else self.base.fields

    @classmethod
    def of(cls, autosave: Autosave) -> "Edit":
        post = autosave.post or _post_at(autosave.blog, autosave.path)
        return cls(autosave.blog, autosave.current_path, post, autosave, autosave.base_file_sha)

    @classmethod
    def open(cls, blog: Blog, path: str) -> "Edit":
        post = _post_at(blog, path)
        if autosave := autosave_for(blog, path, post):
            return cls.of(autosave)
        post = post or Post.at(blog, path)
        return cls(blog, post.path, post, None, _sha_of(post))

    @classmethod
    def resume(
        cls, blog: Blog, path: str, post_id: int | None, base_file_sha: str | None, job: Job | None = None
    ) -> "Edit":
        """For a page that may have been open for days. Its post may have moved or gone, and its autosave too.

        `job` is the commit that was under way when the page was opened. Once that lands, the page's work starts there.
        """
        base = None
        if job and (commit := landed_commit(job)):
            base = CommitEdit.of(job).text.encode()
            base_file_sha = _blob_sha(base)
            path = next((each for each, file in commit.files.items() if file.after and blog.site.is_post(each)), path)
        post = db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.id == post_id))
        post = post or _post_at(blog, path)
        return cls(blog, post.path if post else path, post, autosave_for(blog, path, post), base_file_sha, base)

    @property
    def is_new(self) -> bool:
        return self.base_file_sha is None

    @property
    def adds_a_file(self) -> bool:
        return self.is_new or self.destination != self.path

    @property
    def is_deleted(self) -> bool:
        return not self.is_new and self.post is None

    @property
    def is_behind(self) -> bool:
        return bool(self.post and not self.is_new and _sha_of(self.post) != self.base_file_sha)

    @cached_property
    def current(self) -> Source:
        """The file that a commit would change."""
        return (
            Source(self.site, self.path, decode(_content_of(self.post))) if self.post and self.is_behind else self.base
        )

    @cached_property
    def front_matter(self) -> FrontMatter:
        """As it has been typed; empty while that is not valid."""
        try:
            text = self.base.edited(replace(self.base.fields, front_matter=self.fields.front_matter))
            return FrontMatter.parse(text, self.site.dialect)
        except PermanentError:
            return FrontMatter.parse("", self.site.dialect)

    def reconciled(self, choices: Sequence[str] = ()) -> Reconciled:
        return Reconciled(self.base.fields, self.fields, self.current.fields, choices)

    def text(self) -> str:
        """The file as it would be committed."""
        reconciled = self.reconciled()
        if reconciled.conflicts:
            raise PermanentError(
                "The same lines have been changed in the repository since you started. Your text is kept: "
                "choose between the two in the editor."
            )
        text = self.current.edited(reconciled.fields)
        if self.destination != self.path and not self.site.read(self.destination, text.encode()).date:
            # Otherwise it would be dated afresh by every build.
            document = FrontMatter.parse(text, self.site.dialect)
            return document.set(self.site.key_for(document, "date"), Plain(f"{now_at(self.site):%Y-%m-%d}")).text
        return text

    @property
    def destination(self) -> str:
        """Where a commit would put the post: a autosave that is published leaves the autosaves folder."""
        if self.fields.draft or not self.base.fields.draft:
            return self.path
        date = self.site.read(self.path, self.base.edited(self.fields).encode()).date
        return self.site.published_path(self.path, date or now_at(self.site)) or self.path

    def settle(self, choices: Sequence[str]) -> None:
        """Start afresh from the post as it is now, with the author's changes merged in."""
        if self.post and self.is_behind:
            self.fields = self.reconciled(choices).fields
            self.base, self.base_file_sha = self.current, _sha_of(self.post)
            self.dismiss_failure()
            if self.autosave:
                self.autosave.job = None  # What it was asked to commit would now undo the other side's changes.
                db.session.flush()

    def restore(self) -> None:
        """Treat a post that was deleted from the repository as a new one."""
        if self.is_deleted:
            self.base_file_sha = None

    def save(self, versions: Sequence[str], *, keep: bool = False) -> None:
        """`versions` are those that this tab has seen or sent, ending with the one to save as.

        A tab names its own versions so that it is not taken for another after a reply has been lost.
        """
        autosave, values = self.autosave, self._values(versions[-1])
        is_needed = keep or self.is_new or self.fields != self.base.fields
        is_needed = is_needed or bool(autosave and (autosave.images or autosave.job or self.is_behind))
        if autosave is None:
            if is_needed:
                self._create(values)
            return
        if (autosave.fields, autosave.base_file_sha, autosave.path) == (
            values["fields"],
            self.base_file_sha,
            self.path,
        ):
            return
        saved = update(Autosave).where(Autosave.id == autosave.id, Autosave.version.in_(versions)).values(values)
        if not db.session.connection().execute(saved).rowcount:
            raise Overtaken
        db.session.expire(autosave)
        if not is_needed:
            self.discard()

    @property
    def version(self) -> str:
        return self.autosave.version if self.autosave else ""

    def save_anew(self) -> None:
        """Over whatever is saved, after which every open tab is behind."""
        self.save([self.version, new_version()])

    def discard(self) -> None:
        self.dismiss_failure()
        if self.autosave:
            db.session.delete(self.autosave)
            self.autosave = None

    def dismiss_failure(self) -> None:
        """A commit that failed needs no more attention once the author has moved on from it."""
        if self.autosave and self.autosave.job:
            jobs.dismiss(self.autosave.job)

    def _values(self, version: str) -> dict[str, object]:
        return {
            "post_id": self.post.id if self.post and not self.is_new else None,
            "path": self.path,
            "base_file_sha": self.base_file_sha,
            "base": self.base.text.encode(),
            "fields": self.fields,
            "version": version,
            "saved_at": now(),
        }

    def _create(self, values: dict[str, object]) -> None:
        self.autosave = Autosave(blog_id=self.blog.id, **values)
        db.session.add(self.autosave)
        try:
            db.session.flush()
        except IntegrityError:
            db.session.rollback()
            self.autosave = None
            raise Overtaken from None

    def _base_content(self) -> bytes:
        sha = self.base_file_sha
        if self.autosave and self.autosave.base_file_sha == sha:
            return self.autosave.base
        if self.post and sha in (None, _sha_of(self.post)):
            return _content_of(self.post)
        if sha is None:
            return b""
        if not re.fullmatch("[0-9a-f]{40}", sha):
            raise RecordGone("The editor's page does not say which version of the post it started from.")
        return dict(self.blog.mirror.blobs([sha]))[sha]


def autosave_for(blog: Blog, path: str, post: Post | None) -> Autosave | None:
    at_path = (Autosave.blog_id == blog.id) & (Autosave.path == path)
    # A autosave whose post has moved away is no part of the post that is there now.
    wanted = (Autosave.post_id == post.id) | (at_path & Autosave.post_id.is_(None)) if post else at_path
    return db.session.scalar(select(Autosave).where(wanted).order_by(Autosave.post_id.is_not(None), Autosave.id))


def unfinished(blog: Blog | None = None) -> list[Autosave]:
    """The latest first."""
    autosaves = select(Autosave).options(
        defer(Autosave.base), joinedload(Autosave.blog), joinedload(Autosave.post), joinedload(Autosave.job)
    )
    autosaves = autosaves.where(Autosave.blog_id == blog.id) if blog else autosaves
    return list(db.session.scalars(autosaves.order_by(Autosave.saved_at.desc())))


def landed_commit(job: Job) -> Commit | None:
    return next((commit for commit in job.commits if commit.state == "landed"), None)


def now_at(site: Site) -> datetime:
    return now().astimezone(zone_named(site.timezone) or UTC)


def new_version() -> str:
    return secrets.token_hex(8)


def _post_at(blog: Blog, path: str) -> Post | None:
    return db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.path == path))


def _sha_of(post: Post) -> str:
    """The index forgets it while a blog is read again under new settings."""
    return post.sha or _blob_sha(post.source.content)


def _blob_sha(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


def _content_of(post: Post) -> bytes:
    if not post.readable and not post.source.content:
        raise PermanentError(f"{post.path} cannot be edited here. {post.problem}")
    return post.source.content
