"""An author's work on one post, from the first key until it is committed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Self

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from webapp import jobs
from webapp.content.dates import zone_named
from webapp.content.front_matter import FrontMatter
from webapp.content.markup import Markup, markup_of
from webapp.content.reading import decode
from webapp.content.site import Site
from webapp.editing.autosaves import (
    CommitEdit,
    autosave_for,
    job_that_committed,
    landed_commit,
    last_saved_at,
    new_version,
)
from webapp.editing.file_names import require_free, tidy_path
from webapp.editing.merging import Keep, Merge, as_lines
from webapp.editing.post_file import PostFile
from webapp.editing.versions import base_content, content_of, path_after, post_at, sha_of
from webapp.errors import PermanentError
from webapp.git.committing import blob_id
from webapp.installation import times
from webapp.models import Autosave, Blog, Job, LeftOutFile, Post, db, now


class Overtaken(PermanentError):
    def __init__(self) -> None:
        super().__init__("This post has been changed in another tab, so what you typed here has not been saved.")


class Edit:
    """Where the author started, what has been typed, and how the post stands now."""

    def __init__(
        self,
        blog: Blog,
        path: str,
        post: Post | None,
        autosave: Autosave | None,
        base_file_sha: str | None,
        base: bytes | None = None,
    ) -> None:
        self.blog = blog
        self.site = blog.site
        self.path = post.path if post else path
        self.post = post  # None while the post is new, and once it has been deleted.
        self.autosave = autosave
        self.base_file_sha = base_file_sha
        self.base = self._file(self._base_content() if base is None else base)
        if post and "_drafts" in path.split("/") and not post.draft:
            self.base = self._file(self.base.as_draft(self.base.text).encode())  # Its old folder made it one.
            self.base_file_sha = blob_id(self.base.text.encode())
        self.fields = autosave.fields if autosave else self.base.fields
        self.refused_path = autosave.refused_path if autosave and not post else None

    @classmethod
    def of(cls, autosave: Autosave) -> Self:
        return cls(autosave.blog, autosave.path, autosave.post, autosave, autosave.base_file_sha)

    @classmethod
    def open(cls, blog: Blog, path: str) -> Self:
        post = post_at(blog, path)
        autosave = autosave_for(blog, path, post)
        if not autosave and not post:
            autosave = last_saved_at(blog, path)
        if autosave:
            return cls.of(autosave)
        post = post or Post.at(blog, path)
        return cls(blog, path, post, None, sha_of(post))

    @classmethod
    def resume(
        cls,
        blog: Blog,
        path: str,
        base_file_sha: str | None,
        *,
        post_id: int | None = None,
        autosave_id: int | None = None,
        job: Job | None = None,
        versions: Sequence[str] = (),
    ) -> Self:
        """Return the work of a page that may have been open for days. Its post and autosave may have moved or gone.

        `job` is the commit that was under way when the page was opened. Once that lands, the page's work starts there.
        So it does if one of the page's `versions` was committed without its knowing, as at a scheduled time.
        """
        own = db.session.scalar(select(Autosave).where(Autosave.blog_id == blog.id, Autosave.id == autosave_id))
        if autosave_id and not own:
            job = job_that_committed(blog, autosave_id, versions) or job
        elif own and own.post and own.version in versions and not (job and landed_commit(job)):
            base_file_sha = own.base_file_sha
        base = None
        if job and (commit := landed_commit(job)):
            base = CommitEdit.of(job).text.encode()
            base_file_sha = blob_id(base)
            path = path_after(commit, path)
        if own and base is None:
            return cls(blog, own.path, own.post, own, base_file_sha)
        if post_id:
            post = db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.id == post_id))
        elif own and own.post:
            post = own.post
        else:
            post = post_at(blog, path) if base_file_sha else None
        return cls(blog, path, post, own or autosave_for(blog, post.path if post else path, post), base_file_sha, base)

    @property
    def markup(self) -> Markup:
        return markup_of(self.path) or Markup.MARKDOWN

    @property
    def is_new(self) -> bool:
        return self.post is None and self.base_file_sha is None

    @property
    def is_deleted(self) -> bool:
        return self.post is None and self.base_file_sha is not None

    @property
    def left_out_because(self) -> str | None:
        """Why the file is left out, if that and not a deletion is how it left the index."""
        reason = select(LeftOutFile.reason).where(LeftOutFile.blog_id == self.blog.id, LeftOutFile.path == self.path)
        return db.session.scalar(reason) if self.is_deleted else None

    @property
    def is_behind(self) -> bool:
        return self.post is not None and sha_of(self.post) != self.base_file_sha

    @property
    def was_mended_meanwhile(self) -> bool:
        """Whether the front matter could not be read when the author started, and can be now."""
        return self.base.front_matter is None and self.current.front_matter is not None

    @property
    def occupant(self) -> Post | None:
        """A post that has been pushed to the file name of this one, which is new or has been deleted."""
        return None if self.post else post_at(self.blog, self.path)

    @property
    def version(self) -> str:
        return self.autosave.version if self.autosave else ""

    @property
    def job(self) -> Job | None:
        """The latest commit that was asked for."""
        return self.autosave.job if self.autosave else None

    @cached_property
    def current(self) -> PostFile:
        """The file that the repository has now, or the base if it has none."""
        post = self.post if self.is_behind else self.occupant
        return self._file(content_of(post)) if post else self.base

    @cached_property
    def front_matter(self) -> FrontMatter:
        """The front matter as it has been typed; empty while that is not valid."""
        try:
            text = self.base.edited(replace(self.base.fields, front_matter=self.fields.front_matter))
            return FrontMatter.parse(text, self.site.dialect)
        except PermanentError:
            return FrontMatter.parse("", self.site.dialect)

    def merged(self, choices: Sequence[Keep] = ()) -> Merge:
        if self._was_broken_meanwhile:
            with suppress(PermanentError):  # The author's own are invalid too. The page says so, and `settle` refuses.
                return Merge(*as_lines(self.base, self.fields, self.current), self.current, choices)
        base = self.base.fields
        if self.occupant and not base.body.strip():
            # Two translations share an original. Two new posts share nothing, so the title and every tag are typed.
            base = replace(base, title="", tags=[])
        return Merge(base, self.fields, self.current, choices, was_mended=self.was_mended_meanwhile)

    def settle(self, choices: Sequence[Keep]) -> None:
        """Start afresh from the post as it is now, with the author's changes merged in."""
        post = self.post if self.is_behind else self.occupant
        if not post:
            return
        if db.session.scalar(select(Autosave).where(Autosave.post_id == post.id)) not in (None, self.autosave):
            raise PermanentError("That post has unfinished changes of its own. Give yours another file name.")
        if self._was_broken_meanwhile:
            self.base.edited(self.fields)  # Raises unless every field can be written as lines.
        self.fields = self.merged(choices).fields
        self.base = self.current
        self.base_file_sha = sha_of(post)
        self.post = post
        self.refused_path = None
        self.dismiss_failure()
        if self.autosave:
            self.autosave.job = None  # What it was asked to commit would now undo the other side's changes.
            db.session.flush()

    def restore(self) -> None:
        """Treat a post that was deleted from the repository as a new one."""
        if self.is_deleted:
            self.base_file_sha = None

    def rename(self, typed: str) -> None:
        """Give a post that is not in the repository another file name. One that it cannot have is only remembered."""
        if self.post:
            return
        path = tidy_path(typed) or self.path
        self.refused_path = None
        if path == self.path:
            return
        if self.objection_to(path):
            self.refused_path = typed
            return
        self.path = path
        self.base = self._file(self.base.text.encode())
        self.__dict__.pop("current", None)

    def objection_to(self, path: str) -> str | None:
        """Return why this post cannot be renamed to `path`, if it cannot."""
        if self.job and self.job.is_open:
            return "The file name cannot change while the post is being committed."
        try:
            require_free(self.blog, tidy_path(path), self.autosave)
        except PermanentError as error:
            return str(error)
        return None

    def save(self, versions: Sequence[str], *, keep: bool = False) -> None:
        """Store the fields. `versions` are those that this tab has seen or sent, ending with the one to save as.

        A tab names its own versions so that it is not taken for another after a reply has been lost.
        """
        autosave, values = self.autosave, self._values()
        is_needed = keep or not self.post or self.fields != self.base.fields
        if autosave is None:
            if is_needed:
                self._create(Autosave(blog_id=self.blog.id, version=versions[-1], **values))
            return
        if all(getattr(autosave, name) == value for name, value in values.items() if name != "base"):
            return
        is_needed = is_needed or bool(autosave.images or autosave.job or self.is_behind)
        unchanged = update(Autosave).where(Autosave.id == autosave.id, Autosave.version.in_(versions))
        saved = db.session.connection().execute(unchanged.values(version=versions[-1], saved_at=now(), **values))
        if not saved.rowcount:
            raise Overtaken
        db.session.expire(autosave)
        if not is_needed:
            self.discard()

    def save_anew(self) -> None:
        """Store the fields over whatever is saved, after which every open tab is behind."""
        self.save([self.version, new_version()])

    def discard(self) -> None:
        self.dismiss_failure()
        if self.autosave:
            db.session.delete(self.autosave)
            self.autosave = None

    def dismiss_failure(self) -> None:
        """Take a failed commit off the list of what needs attention, as the author has moved on from it."""
        if self.job:
            jobs.dismiss(self.job)

    @property
    def _was_broken_meanwhile(self) -> bool:
        return self.base.front_matter is not None and self.current.front_matter is None

    def _values(self) -> dict[str, object]:
        return {
            "post_id": self.post.id if self.post else None,
            "path": self.path,
            "refused_path": self.refused_path,
            "base_file_sha": self.base_file_sha,
            "base": self.base.text.encode(),
            "fields": self.fields,
        }

    def _create(self, autosave: Autosave) -> None:
        db.session.add(autosave)
        try:
            db.session.flush()
        except IntegrityError:
            db.session.rollback()
            raise Overtaken from None
        self.autosave = autosave

    def _file(self, content: bytes) -> PostFile:
        owners_zone = times.owners_zone() if times.chosen_zone() else None
        return PostFile(self.site, self.path, decode(content), owners_zone)

    def _base_content(self) -> bytes:
        if self.autosave and self.autosave.base_file_sha == self.base_file_sha:
            return self.autosave.base
        return base_content(self.blog, self.post or self.occupant, self.base_file_sha)


def now_at(site: Site) -> datetime:
    """Return the present on the site's clock."""
    return now().astimezone(zone_named(site.timezone) or UTC)
