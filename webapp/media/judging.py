"""Reading all that can use an image: the branch as a change leaves it, and the text that is not in it yet."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain

from sqlalchemy import select

from webapp.blogs.change import Change
from webapp.blogs.file_use import committed_texts, read_texts, waiting_texts
from webapp.blogs.images import is_image
from webapp.content.media.mentions import bundle_folders
from webapp.content.media.text import Text, may_be_text
from webapp.content.media.usage import Repository, Usage, judge
from webapp.git.committing import read_tree
from webapp.models import Blog, Post, db
from webapp.models.post_image import PostImages

SYMLINK, SUBMODULE = "120000", "160000"


def usages(change: Change, on_text: Callable[[int, int], None] = lambda done, total: None) -> dict[str, Usage]:
    """Return the usage of each image once `change` is made. `on_text` hears how far the reading has come."""
    files = change.files
    tree = read_tree(files.mirror, files.commit)
    links = {path: entry.blob for path, entry in tree.items() if entry.mode == SYMLINK}
    paths = paths_after(change)
    repository = Repository(
        paths,
        list(filter(is_image, paths)),
        bundles_of(change.blog),
        [path for path, entry in tree.items() if entry.mode == SUBMODULE],
        {each.path: each.text for each in read_texts(change, links)},
    )
    total = sum(map(may_be_text, paths))

    def texts() -> Iterator[Text]:
        found = chain(committed_texts(change, files.paths, may_be_text), waiting_texts(change, may_be_text))
        for number, text in enumerate(chain(found, shared_texts(change.blog))):
            on_text(min(number, total), total)
            yield text

    return judge(change.blog.site, repository, texts())


def paths_after(change: Change) -> Collection[str]:
    deleted = {path for path, content in change.written.items() if content is None}
    return (change.files.paths | change.written.keys()) - deleted


def bundles_of(blog: Blog) -> dict[str, str]:
    posts = select(Post.path, Post.url_path).where(Post.blog_id == blog.id, Post.path.contains("index."))
    return bundle_folders(dict(db.session.execute(posts).all()))


def shared_texts(blog: Blog) -> Iterator[Text]:
    """Yield the URLs from which cross-posts load their images. A sent mail goes on doing so, whatever the post says."""
    placements = db.session.scalars(select(PostImages.placements).where(PostImages.blog_id == blog.id))
    if urls := [f'"{each.url}"' for page in placements for each in page if each.url]:
        yield Text("A copy", "\n".join(urls), "a cross-post")
