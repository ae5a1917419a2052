"""The editor's URL and file name. Both are wishes, carried out on whatever the post has become by its commit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import unquote

from webapp.blogs import url_moves
from webapp.blogs.url_plan import UrlPlan
from webapp.blogs.url_watch import site_after
from webapp.content.front_matter import FrontMatterError
from webapp.content.moving.slugs import slug_of
from webapp.editing.autosaves import CommitEdit, job_of, landed_commit
from webapp.editing.edit import Edit, now_at
from webapp.editing.file_names import require_free, require_renamable, tidy_path, with_slug
from webapp.editing.line_ends import on_one_line
from webapp.errors import PermanentError
from webapp.models import PostFields


class Placed(NamedTuple):
    path: str
    text: str


@dataclass(frozen=True)
class Whereabouts:
    """Where the post would be, as far as has been typed."""

    url: str | None = None
    leaves: str | None = None  # The public URL that it has now, if that is another.
    problem: str | None = None


def take(edit: Edit, form: Mapping[str, str]) -> None:
    """Give the edit the slug and the file name that its form asks for.

    The form also says what each was at first, so that a post that has moved since is not asked to move back.
    """
    done = _asked_by_landed_job(edit, form.get("job", ""))
    if "slug" in form:
        slug = on_one_line(form["slug"]).strip().strip("/")
        is_asked = slug not in (form.get("slug_was", ""), done.slug)
        edit.fields = replace(edit.fields, slug=slug if is_asked else "")
    if "new_path" in form and not edit.post:
        edit.rename(on_one_line(form["new_path"]))
        edit.fields = replace(edit.fields, path="")
    elif "new_path" in form and "path_was" in form:
        path = tidy_path(form["new_path"])
        is_asked = path not in (tidy_path(form["path_was"]), edit.path, done.path)
        edit.fields = replace(edit.fields, path=path if is_asked else "")


def still_asked(fields: PostFields, committed: PostFields) -> PostFields:
    """Return the fields without the wishes that a commit has granted, which would otherwise undo a later move."""
    slug = "" if fields.slug == committed.slug else fields.slug
    return replace(fields, slug=slug, path="" if fields.path == committed.path else fields.path)


def path_of(edit: Edit) -> str:
    """Return the file name that the author wants. Raise if the post cannot have it."""
    wanted = edit.fields.path
    if not edit.post or wanted in ("", edit.path):
        return edit.path
    require_renamable(edit.post, wanted, edit.autosave)
    return wanted


def placed(edit: Edit, text: str, path: str) -> Placed:
    """Return the file with the slug that the author asked for. On some sites that takes another file name."""
    if not edit.fields.slug:
        return Placed(path, text)
    new_path, data = with_slug(edit.site, path, text.encode(), edit.fields.slug)
    if new_path not in (path, edit.path):
        require_free(edit.blog, new_path, edit.autosave)
    return Placed(new_path, data.decode())


def foresee(edit: Edit, text: str, path: str) -> UrlPlan:
    """Return what committing this text at this path would do to the blog's URLs."""
    return url_moves.foresee(edit.post, text, path, blog=edit.blog, may_pin=not edit.fields.slug)


def first_slug(edit: Edit) -> str:
    """Return what the URL field starts with: nothing while the URL follows the title, or the post is new."""
    file = edit.current
    if not (edit.post and file.front_matter):
        return ""
    slug = slug_of(edit.site, edit.path, file.text.encode())
    try:
        retitled = file.front_matter.set(edit.site.key_for(file.front_matter, "title"), "Another title")
    except FrontMatterError:
        return slug
    return slug if slug_of(edit.site, edit.path, retitled.text.encode()) == slug else ""


def whereabouts(edit: Edit) -> Whereabouts:
    """Return where the post would be published. This runs as the author types, so it reads no other post."""
    try:
        text = edit.current.edited(replace(edit.merged().fields, body=edit.current.fields.body))
    except PermanentError:
        return Whereabouts()  # The page says what is wrong with the other fields.
    try:
        path = path_of(edit)
        date = edit.site.read(path, text.encode()).date or now_at(edit.site)
        path, text = placed(edit, text, edit.site.published_path(path, date) or path)
    except PermanentError as error:
        return Whereabouts(problem=str(error))
    reading = site_after(edit.blog, {edit.path: path}).read(path, text.encode())
    url = reading.url or reading.url_path
    old = edit.post.url_path if edit.post and not edit.post.draft else None
    return Whereabouts(url and unquote(url), unquote(old) if old and url and old != reading.url_path else None)


def _asked_by_landed_job(edit: Edit, job_id: str) -> PostFields:
    """Return the fields of the commit that was under way when the form's page was opened, once that has landed."""
    job = job_of(edit.blog, int(job_id)) if job_id.isdecimal() and len(job_id) < 10 else None
    return CommitEdit.of(job).fields if job and landed_commit(job) else PostFields()
