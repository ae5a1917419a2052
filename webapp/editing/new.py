"""Starting a post or a translation. It exists only as a draft until it is committed."""

from sqlalchemy import select

from webapp.content.paths import LOCALE, is_markdown, join, within
from webapp.editing import starter
from webapp.editing.autosaves import Edit, autosave_for, new_version, now_at
from webapp.editing.fields import Source
from webapp.editing.line_ends import on_one_line
from webapp.errors import PermanentError
from webapp.models import Autosave, Blog, Post, PostText, db

EXAMPLES = 10


def start_post(blog: Blog, title: str, path: str = "") -> Autosave:
    site, title = blog.site, on_one_line(title)
    if not title:
        raise PermanentError("Give the post a title. You can change it later.")
    moment = now_at(site)
    recent = recent_posts(blog)
    path = tidy_path(path) or starter.new_path(site, list(recent), title, moment)
    require_free(blog, path)
    return _start(blog, path, starter.new_text(site, list(recent.values()), title, moment))


def start_translation(post: Post, locale: str) -> str:
    """Returns the path to edit, which may be that of a translation that exists already."""
    blog, site, locale = post.blog, post.blog.site, locale.strip()
    if locale not in site.locales and not LOCALE.fullmatch(locale):
        raise PermanentError("Name the language by its code, such as fr or pt-br.")
    if existing := next((each for each in [post, *post.translations] if each.locale == locale), None):
        return existing.path
    if not post.readable:
        raise PermanentError(f"Mend this post first. {post.problem}")
    path = site.translation_path(post.path, locale)
    if not autosave_for(blog, path, None):
        require_free(blog, path)
        _start(blog, path, starter.translation_text(site, post.source.text, locale))
    return path


def move(edit: Edit, path: str) -> None:
    """Give a post that is not in the repository yet another file name."""
    path = tidy_path(path)
    if edit.is_new and path and path != edit.path:
        require_free(edit.blog, path, edit.autosave)
        edit.path, edit.post = path, None
        edit.save_anew()


def require_free(blog: Blog, path: str, own: Autosave | None = None) -> None:
    site = blog.site
    if not is_markdown(path) or within(path, "..") or (site.post_folders and not site.is_post(path)):
        folders = " or ".join(folder or "the top folder" for folder in site.post_folders[:3]) or "the repository"
        raise PermanentError(f"{site.label} would not read {path} as a post. Name it like the others in {folders}.")
    if db.session.scalar(select(Post.id).where(Post.blog_id == blog.id, Post.path == path)):
        raise PermanentError(f"{path} already exists. Choose another file name.")
    if (autosave := autosave_for(blog, path, None)) and autosave is not own:
        raise PermanentError(f"You have already started {path}. Carry on with that, or choose another file name.")


def recent_posts(blog: Blog, limit: int = EXAMPLES) -> dict[str, str]:
    """Each one's text by its path, the newest first, in the blog's main language if it has posts in that."""
    texts = select(Post.path, PostText.content).join(PostText).where(Post.blog_id == blog.id, Post.readable)
    texts = texts.order_by(Post.sort_date.desc()).limit(limit)
    rows = db.session.execute(texts.where(Post.locale == blog.site.default_locale)).all()
    return {path: content.decode() for path, content in rows or db.session.execute(texts).all()}


def tidy_path(typed: str) -> str:
    return join(on_one_line(typed).replace("\\", "/"))


def _start(blog: Blog, path: str, text: str) -> Autosave:
    fields = Source(blog.site, path, text).fields
    autosave = Autosave(blog_id=blog.id, path=path, base=text.encode(), fields=fields, version=new_version())
    db.session.add(autosave)
    return autosave
