"""Starting a post or a translation. It exists only as an autosave until it is committed."""

from dataclasses import replace
from datetime import date, datetime

from webapp.content.front_matter import Key
from webapp.content.paths import LOCALE
from webapp.editing import starter
from webapp.editing.autosaves import autosave_for, new_version
from webapp.editing.dates import date_like
from webapp.editing.edit import now_at
from webapp.editing.file_names import require_free, tidy_path
from webapp.editing.line_ends import on_one_line
from webapp.editing.neighbours import recent_posts
from webapp.editing.post_file import PostFile
from webapp.errors import PermanentError
from webapp.models import Autosave, Blog, Post, PostFields, db
from webapp.platforms import all_platforms


def start_post(blog: Blog, title: str, path: str = "", day: date | None = None) -> Autosave:
    """Start a draft. With `day` it counts as dated by its author, so publishing it keeps that date."""
    site, title = blog.site, on_one_line(title)
    if not title:
        raise PermanentError("Give the post a title. You can change it later.")
    moment = now_at(site)
    recent = recent_posts(blog)
    path = tidy_path(path) or starter.new_path(site, list(recent), title, moment)
    require_free(blog, path)
    # The text keeps a neighbour's tags and the field starts without them, so that typed ones take their style.
    file = PostFile(site, path, starter.new_text(site, list(recent.values()), title, moment))
    inherited = site.read(path, b"").tags
    fields = replace(file.fields, tags=[tag for tag in file.fields.tags if tag in inherited])
    if day:
        then = datetime.combine(day, moment.timetz())
        fields = replace(fields, date=date_like(fields.date, then) or day.isoformat())
    return _start(blog, file, fields)


def start_translation(post: Post, locale: str) -> str:
    """Return the path to edit, which may be that of a translation that exists already."""
    blog, site, locale = post.blog, post.blog.site, locale.strip()
    if locale not in site.locales and not LOCALE.fullmatch(locale):
        raise PermanentError("Name the language by its code, such as fr or pt-br.")
    for existing in [post, *post.translations]:
        if existing.locale == locale:
            return existing.path
    if not post.readable:
        raise PermanentError(f"Mend this post first. {post.problem}")
    path = site.translation_path(post.path, locale)
    if not autosave_for(blog, path, None):
        require_free(blog, path)
        file = PostFile(site, path, starter.translation_text(site, post.source.text, locale, _keys_of_copies(post)))
        _start(blog, file, file.fields)
    return path


def _start(blog: Blog, file: PostFile, fields: PostFields) -> Autosave:
    autosave = Autosave(blog_id=blog.id, path=file.path, base=file.text.encode(), fields=fields, version=new_version())
    db.session.add(autosave)
    return autosave


def _keys_of_copies(post: Post) -> list[Key]:
    """Return the keys that say where the post has been shared, which is not true of its translation."""
    written = post.blog.site.read(post.path, post.source.content).written
    traces = [trace for each in all_platforms().values() if each.signs for trace in each.signs.traces(written)]
    names = [*(trace.key for trace in traces if trace.is_sure), *(each.key for each in post.blog.link_places or [])]
    return [tuple(name.split(".")) for name in names]
