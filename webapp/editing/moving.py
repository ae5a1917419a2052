"""Give a post another slug or file name, without the editor."""

from webapp import jobs
from webapp.blogs.change import Change
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.write import write, write_later
from webapp.editing.file_names import require_free, require_renamable, tidy_path, with_slug
from webapp.errors import PermanentError
from webapp.models import Job, Post, db


class MovePost(jobs.RepositoryParams, frozen=True):
    kind = "move_post"
    post_id: int
    slug: str = ""
    path: str = ""
    may_break: bool = False


def move_later(post: Post, params: MovePost) -> Job:
    return write_later(params, _title(post), post.blog, once=True)


def move_post(job: Job, params: MovePost) -> str:
    commit = write(job, lambda change: fill_in(change, params))
    if commit is None:
        return "It is there already."
    return already_waiting(job, commit) or "Moved."


def fill_in(change: Change, params: MovePost) -> None:
    post = db.session.get(Post, params.post_id)
    if post is None:
        raise PermanentError("The post has been deleted from the repository, or left out.")
    if not post.readable:
        raise PermanentError(f"{post.path} cannot be read, so nothing says where it would be. {post.problem}")
    path, data = tidy_path(params.path) or post.path, post.source.content
    if path != post.path:
        require_renamable(post, path)
    if params.slug:
        path, data = with_slug(change.blog.site, path, data, params.slug)
    if path != post.path:
        require_free(post.blog, path)
        change.move_post(post.path, path)
    if data != post.source.content:
        change.write(path, data)
    change.message = _title(post)
    change.series = f"move-{post.id}"
    change.may_pin = not params.slug
    change.may_break = params.may_break


def _title(post: Post) -> str:
    return f"Move “{' '.join(post.title.split())}”"
