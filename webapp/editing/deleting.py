"""Delete a post, and send its readers elsewhere if the owner wants that."""

import re
from urllib.parse import urlsplit

from sqlalchemy import select

from webapp import jobs
from webapp.blogs.change import Change, Target
from webapp.blogs.folders import files_of
from webapp.blogs.mentions import mentions
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.url_moves import foresee_change
from webapp.blogs.url_plan import UrlPlan
from webapp.blogs.write import write, write_later
from webapp.content.moving.relinking import Relinker
from webapp.content.permalinks import url_path
from webapp.content.roles import Role
from webapp.errors import PermanentError, RecordGone
from webapp.models import Job, Post, PostTerm, db
from webapp.models.bulk import in_chunks

MAX_URL = 1000
MAX_SUGGESTED = 50
_WEB_URL = re.compile(r"https?://[^/\s\\\"<>]+[^\s\\\"<>]*")


class DeletePost(jobs.RepositoryParams, frozen=True):
    kind = "delete_post"
    post_id: int
    # Where its readers are sent: to a post, wherever that is by then, or else to a URL.
    to_post_id: int | None = None
    to_url: str = ""


def deletion_of(post: Post, redirect_to: str = "") -> DeletePost:
    """Return what to ask for. `redirect_to` is a post's URL, path or name, or any other URL."""
    typed = redirect_to.strip()
    if not typed:
        return DeletePost(post.id)
    if len(typed) > MAX_URL or not typed.isprintable():
        raise PermanentError("That is too long for a URL, or has a control character in it.")
    target = _post_meant_by(post, typed)
    if target is post:
        raise PermanentError(f"That is the {post.noun} that is being deleted. Choose another.")
    if target:
        return DeletePost(post.id, to_post_id=target.id)
    if _WEB_URL.fullmatch(typed):
        return DeletePost(post.id, to_url=typed)
    if typed.startswith("/") and not typed.startswith("//"):
        return DeletePost(post.id, to_url=url_path(typed))
    raise PermanentError(f"No post is called “{typed}”. Choose one, or type a URL that starts with / or https://.")


def foresee(post: Post, params: DeletePost) -> UrlPlan:
    return foresee_change(post.blog, lambda change: _fill_in(change, params))


def delete_later(post: Post, redirect_to: str = "") -> Job:
    """Ask for a post to be deleted. A redirect that the site cannot have is refused here."""
    params = deletion_of(post, redirect_to)
    plan = foresee(post, params)
    if reason := plan.refusal or next((move.sentence for move in plan.breaking), None):
        raise PermanentError(reason)
    return write_later(params, f"Delete “{post.title}”", post.blog, once=True)


def delete_post(job: Job, params: DeletePost) -> str:
    commit = write(job, lambda change: _fill_in(change, params))
    if commit is None:
        return "The post had already been deleted."
    return already_waiting(job, commit) or "Deleted."


def linking_to(post: Post) -> list[Post]:
    """Return the posts and pages that link to this one, by its URL or by its file."""
    blog = post.blog
    own = select(Post).where(Post.blog_id == blog.id)
    paths = {file.path for role in (Role.POST, Role.PAGE) for file in files_of(blog, role)}
    urls = {post.url_path: "/"} if post.url_path else {}
    finder = Relinker(blog.site, paths, urls, {post.path: f"{post.path}~"})
    mentioning = mentions(blog, finder.needles, quickly=True)
    candidates = [each for each in mentioning if each.is_whole and each.path != post.path]
    linking = [each.path for each in candidates if finder.links_to(each.path, each.content)]
    found = [each for some in in_chunks(linking) for each in db.session.scalars(own.where(Post.path.in_(some)))]
    return sorted(found, key=lambda each: each.sort_date, reverse=True)


def likely_targets(post: Post) -> list[Post]:
    """Return public posts to send its readers to: the newest that share a tag with it, then the newest of all."""
    public = select(Post).where(Post.blog_id == post.blog_id, Post.id != post.id, ~Post.draft)
    newest = public.where(Post.url_path.is_not(None)).order_by(Post.sort_date.desc()).limit(MAX_SUGGESTED)
    same = (PostTerm.blog_id == post.blog_id, PostTerm.taxonomy == "tags", PostTerm.name.in_(post.tags[:20]))
    related = db.session.scalars(newest.where(Post.id.in_(select(PostTerm.post_id).where(*same)))).all()
    return list(dict.fromkeys([*related, *db.session.scalars(newest)]))[:MAX_SUGGESTED]


def _fill_in(change: Change, params: DeletePost) -> None:
    post = db.session.get(Post, params.post_id)
    if post is None:
        return
    change.message = f"Delete “{' '.join(post.title.split())}”"
    change.write(post.path, None)
    if not (params.to_post_id or params.to_url):
        return
    if not post.url_path:
        raise PermanentError(f"This {post.noun}'s URL is not known, so it cannot be redirected.")
    change.redirects[post.path] = _target(params.to_post_id) if params.to_post_id else Target(params.to_url)


def _target(post_id: int) -> Target:
    post = db.session.get(Post, post_id)
    if post is None:
        raise PermanentError("The post that its readers were to be sent to has been deleted.")
    if post.draft or not post.url_path:
        why = "is a draft" if post.draft else "has no known URL"
        raise PermanentError(f"“{post.title}” {why}, so readers cannot be sent to it.")
    return Target(post.url_path, post.path)


def _post_meant_by(post: Post, typed: str) -> Post | None:
    blog = post.blog
    if not (typed.startswith("/") or "://" in typed):
        try:
            return Post.named(blog, typed)
        except RecordGone:
            return None
    origin = (blog.site.site_url or "").removesuffix(blog.site.base_path)
    path = typed.removeprefix(origin) if origin else typed
    if not path.startswith("/") or path.startswith("//") or urlsplit(path).path != path:
        return None
    bare = url_path(path).rstrip("/")
    return db.session.scalar(select(Post).where(Post.blog_id == blog.id, Post.url_path.in_([bare, bare + "/"])))
