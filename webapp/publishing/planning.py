"""What publishing, updating or unpublishing a post would do. A plan saves nothing."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from webapp.blogs.url_plan import UrlPlan
from webapp.blogs.url_watch import site_after
from webapp.content.diff import diff_lines
from webapp.content.reading import Reading
from webapp.editing import addresses
from webapp.editing.autosaves import Terms
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, checked_result, effect_of
from webapp.editing.line_ends import as_typed
from webapp.errors import PermanentError
from webapp.installation.times import spell
from webapp.models import Blog, Publication
from webapp.models.publication import Aim
from webapp.publishing.waiting_posts import POST_GONE

AIMS = {Effect.PUBLISH: Aim.PUBLISH, Effect.UPDATE: Aim.UPDATE, Effect.UNPUBLISH: Aim.UNPUBLISH}


@dataclass(frozen=True)
class Plan:
    """The file as it would be committed. With a `problem`, it is the file as it is."""

    aim: Aim
    edit: Edit
    path: str
    text: str
    problem: str | None = None

    @cached_property
    def content(self) -> bytes:
        """The text with what keeps its old URL working, which may hold the post at that URL."""
        return self.urls.files.get(self.path) or self.text.encode()

    @cached_property
    def reading(self) -> Reading:
        return site_after(self.edit.blog, {self.edit.path: self.path}).read(self.path, self.content)

    @cached_property
    def urls(self) -> UrlPlan:
        """What becomes of the URLs that the commit would move, and of the links to them."""
        return UrlPlan() if self.problem else addresses.foresee(self.edit, self.text, self.path)

    def require(self, may_break: bool) -> None:
        """Raise what would stop the commit."""
        if self.problem:
            raise PermanentError(self.problem)
        self.urls.require(may_break)

    @property
    def url(self) -> str | None:
        return self.reading.url

    @property
    def date(self) -> datetime | None:
        return self.reading.date

    @property
    def diff(self) -> list[str]:
        return diff_lines(as_typed(self.edit.current.text if self.edit.post else ""), as_typed(self.content.decode()))


def plan(blog: Blog, path: str, *, aim: Aim | None = None, at: datetime | None = None, date: str = "") -> Plan:
    """Plan for the latest text of the post at `path`, now or `at` a time. `date` is one that the owner chose for it."""
    return plan_for(Edit.open(blog, path), aim, at, date)


def plan_for(edit: Edit, aim: Aim | None, at: datetime | None, date: str) -> Plan:
    aim = aim or (Aim.UPDATE if is_public(edit) else Aim.PUBLISH)
    try:
        _require_fitting(edit, aim, at)
        path, text = checked_result(edit, terms_for(aim, date), at)
    except PermanentError as error:
        return Plan(aim, edit, edit.path, edit.current.text, str(error))
    if aim is Aim.UPDATE and (path, text) == (edit.path, edit.current.text):
        return Plan(aim, edit, path, text, "Nothing has changed since the post was published.")
    return Plan(aim, edit, path, text)


def terms_for(aim: Aim, date: str) -> Terms:
    return Terms(draft=aim is Aim.UNPUBLISH, date=date.strip())


def edit_of(publication: Publication) -> Edit:
    """Return the latest text of a publication's post, wherever that has moved."""
    if publication.post is None:
        if publication.autosave is None:
            raise PermanentError(POST_GONE)
        return Edit.of(publication.autosave)
    edit = Edit.open(publication.blog, publication.post.path)
    if edit.post is not publication.post:
        raise PermanentError(f"Another unfinished post has the file name {edit.path}. Merge the two in the editor.")
    return edit


def is_public(edit: Edit) -> bool:
    return edit.post is not None and not edit.post.draft and not edit.post.is_future


def _require_fitting(edit: Edit, aim: Aim, at: datetime | None) -> None:
    post, effect = edit.post, effect_of(edit, terms_for(aim, ""))
    if aim is Aim.PUBLISH and effect is not Effect.PUBLISH:
        raise PermanentError("The post is published already.")
    if aim is not Aim.PUBLISH and (post is None or post.draft):
        raise PermanentError("The post is not published.")
    if aim is Aim.UNPUBLISH and effect is not Effect.UNPUBLISH:
        raise PermanentError("This site shows drafts to readers, so the post can only be taken down by deleting it.")
    if aim is Aim.PUBLISH and at and post and not post.draft and post.published_at:
        raise PermanentError(
            f"The post is in the repository with the date {spell(post.published_at)}, and is no draft, so the site "
            "decides when it appears. Unpublish it first, and it can be scheduled."
        )
