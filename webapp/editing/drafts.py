"""Keeping what the author types, from the first key until it is committed."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace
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
from webapp.editing.fields import Fields, Source
from webapp.editing.reconcile import Reconciled
from webapp.errors import PermanentError, RecordGone
from webapp.models import Blog, Commit, Draft, Job, Post, db, now


class CommitEdit(jobs.RepositoryParams, frozen=True):
    kind = "commit_edit"
    draft_id: int
    version: str
    message: str
    fields: Fields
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
        draft: Draft | None,
        base_file_sha: str | None,
        base: bytes | None = None,
    ) -> None:
        self.blog, self.site, self.path = blog, blog.site, path
        self.post, self.draft, self.base_file_sha = post, draft, base_file_sha
        self.base = Source(self.site, path, decode(self._base_content() if base is None else base))
        self.fields = Fields(**draft.fields) if draft else self.base.fields

    @classmethod
    def of(cls, draft: Draft) -> "Edit":
        post = draft.post or _post_at(draft.blog, draft.path)
        return cls(draft.blog, draft.current_path, post, draft, draft.base_file_sha)

    @classmethod
    def open(cls, blog: Blog, path: str) -> "Edit":
        post = _post_at(blog, path)
        if draft := draft_for(blog, path, post):
            return cls.of(draft)
        post = post or Post.at(blog, path)
        return cls(blog, post.path, post, None, _sha_of(post))

    @classmethod
    def resume(
        cls, blog: Blog, path: str, post_id: int | None, base_file_sha: str | None, job: Job | None = None
    ) -> "Edit":
        """For a page that may have been open for days. Its post may have moved or gone, and its draft too.

        `job` is the commit that was under way when the page was opened. Once that lands, the page's work starts there.
        """
        base = None
        if job and (commit := landed_commit(job)):
            base = CommitEdit.of(job).text.encode()
            base_file_sha = _blob_sha(base)
            path = next((each for each, (_, blob, _) in commit.files.items() if blob and blog.site.is_post(each)), path)
        post = db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.id == post_id))
        post = post or _post_at(blog, path)
        return cls(blog, post.path if post else path, post, draft_for(blog, path, post), base_file_sha, base)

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
    def header(self) -> FrontMatter:
        """As it has been typed; empty while that is not valid."""
        try:
            text = self.base.edited(replace(self.base.fields, header=self.fields.header))
            return FrontMatter.parse(text, self.site.dialect)
        except PermanentError:
            return FrontMatter.parse("", self.site.dialect)

    def reconciled(self, choices: Sequence[str] = ()) -> Reconciled:
        return Reconciled(self.base.fields, self.fields, self.current.fields, choices)

    def text(self) -> str:
        """The file as it would be committed."""
        reconciled = self.reconciled()
        if reconciled.clashes:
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
        """Where a commit would put the post: a draft that is published leaves the drafts folder."""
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
            if self.draft:
                self.draft.job = None  # What it was asked to commit would now undo the other side's changes.
                db.session.flush()

    def restore(self) -> None:
        """Treat a post that was deleted from the repository as a new one."""
        if self.is_deleted:
            self.base_file_sha = None

    def save(self, versions: Sequence[str], *, keep: bool = False) -> None:
        """`versions` are those that this tab has seen or sent, ending with the one to save as.

        A tab names its own versions so that it is not taken for another after a reply has been lost.
        """
        draft, values = self.draft, self._values(versions[-1])
        is_needed = keep or self.is_new or self.fields != self.base.fields
        is_needed = is_needed or bool(draft and (draft.images or draft.job or self.is_behind))
        if draft is None:
            if is_needed:
                self._create(values)
            return
        if (draft.fields, draft.base_file_sha, draft.path) == (values["fields"], self.base_file_sha, self.path):
            return
        saved = update(Draft).where(Draft.id == draft.id, Draft.version.in_(versions)).values(values)
        if not db.session.connection().execute(saved).rowcount:
            raise Overtaken
        db.session.expire(draft)
        if not is_needed:
            self.discard()

    @property
    def version(self) -> str:
        return self.draft.version if self.draft else ""

    def save_anew(self) -> None:
        """Over whatever is saved, after which every open tab is behind."""
        self.save([self.version, new_version()])

    def discard(self) -> None:
        self.dismiss_failure()
        if self.draft:
            db.session.delete(self.draft)
            self.draft = None

    def dismiss_failure(self) -> None:
        """A commit that failed needs no more attention once the author has moved on from it."""
        if self.draft and self.draft.job:
            jobs.dismiss(self.draft.job)

    def _values(self, version: str) -> dict[str, object]:
        return {
            "post_id": self.post.id if self.post and not self.is_new else None,
            "path": self.path,
            "base_file_sha": self.base_file_sha,
            "base": self.base.text.encode(),
            "fields": asdict(self.fields),
            "version": version,
            "saved_at": now(),
        }

    def _create(self, values: dict[str, object]) -> None:
        self.draft = Draft(blog_id=self.blog.id, **values)
        db.session.add(self.draft)
        try:
            db.session.flush()
        except IntegrityError:
            db.session.rollback()
            self.draft = None
            raise Overtaken from None

    def _base_content(self) -> bytes:
        sha = self.base_file_sha
        if self.draft and self.draft.base_file_sha == sha:
            return self.draft.base
        if self.post and sha in (None, _sha_of(self.post)):
            return _content_of(self.post)
        if sha is None:
            return b""
        if not re.fullmatch("[0-9a-f]{40}", sha):
            raise RecordGone("The editor's page does not say which version of the post it started from.")
        return dict(self.blog.mirror.blobs([sha]))[sha]


def draft_for(blog: Blog, path: str, post: Post | None) -> Draft | None:
    at_path = (Draft.blog_id == blog.id) & (Draft.path == path)
    # A draft whose post has moved away is no part of the post that is there now.
    wanted = (Draft.post_id == post.id) | (at_path & Draft.post_id.is_(None)) if post else at_path
    return db.session.scalar(select(Draft).where(wanted).order_by(Draft.post_id.is_not(None), Draft.id))


def unfinished(blog: Blog | None = None) -> list[Draft]:
    """The latest first."""
    drafts = select(Draft).options(
        defer(Draft.base), joinedload(Draft.blog), joinedload(Draft.post), joinedload(Draft.job)
    )
    drafts = drafts.where(Draft.blog_id == blog.id) if blog else drafts
    return list(db.session.scalars(drafts.order_by(Draft.saved_at.desc())))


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
