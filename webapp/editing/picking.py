"""The repository's images that a post can show, each with the way to refer to it. No image is read."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import select

from webapp.blogs.cached import indexed_files
from webapp.blogs.images import is_image
from webapp.blogs.snapshot import Snapshot
from webapp.content.habits.links import in_link
from webapp.content.paths import below, folder_of, from_post, join, name_of, parents, within
from webapp.content.portable import Origin
from webapp.content.portable.origin import ADD_BASE, BUNDLERS
from webapp.content.site import Site
from webapp.content.words import fold
from webapp.editing import pasted
from webapp.editing.edit import Edit
from webapp.editing.neighbours import recent_posts
from webapp.editing.offers import origin_of
from webapp.models import Blog, Post, db

# These follow a path from the post to an image anywhere in the repository.
FOLLOW_PATHS = BUNDLERS | {"mkdocs", "quarto", "quartz", "plain"}


class PickedImage(NamedTuple):
    path: str
    blob: str
    reference: str


class _Stock(NamedTuple):
    images: list[tuple[str, str]]  # Each path, and the same folded.
    prefixes: list[tuple[str, str]]  # A folder and what posts write in its place, the commonest first.
    bundles: dict[str, str]  # The URL of each folder that is a post's own.


def images_for(edit: Edit, words: str) -> Iterator[PickedImage]:
    """Yield those with all the words in their path, the post's own first."""
    files, origin = indexed_files(edit.blog), origin_of(edit)
    stock = _stock(edit.blog.id, edit.blog.revision, files)
    found = stock.images
    for word in fold(words).split():
        found = [image for image in found if word in image[1]]
    own = folder_of(edit.path) if edit.site.locate(edit.path).bundled else edit.path.rpartition(".")[0]
    for path, _ in sorted(found, key=lambda image: not image[0].startswith(own + "/")):
        if reference := _reference(edit.site, origin, stock, own, path):
            yield PickedImage(path, files.blobs[path], in_link(reference))


def _reference(site: Site, origin: Origin, stock: _Stock, own: str, path: str) -> str | None:
    if origin.media_folder:  # The theme looks nowhere else.
        folder = join(site.static_folders[0], origin.media_folder)
        return below(path, folder) if within(path, folder) else None
    if within(path, own) and site.generator != "jekyll":
        return below(path, own) if site.generator == "hexo" else from_post(origin.path, path)
    for folder, prefix in stock.prefixes:
        if within(path, folder) and _is_served(below(path, folder)):
            return prefix + below(path, folder)
    has_base = site.generator in ADD_BASE or origin.images_get_base
    for folder in site.static_folders if site.generator not in ("mkdocs", "plain") else ():
        if within(path, folder) and _is_served(below(path, folder)):
            return f"{'' if has_base else site.base_path}/{below(path, folder)}"
    if site.generator in FOLLOW_PATHS:
        return from_post(origin.path, path)
    bundle = next((folder for folder in parents(path) if folder in stock.bundles), None)
    return bundle and f"{stock.bundles[bundle].rstrip('/')}/{below(path, bundle)}"


def _is_served(path: str) -> bool:
    return not path.startswith(("_", ".", "node_modules/"))


@lru_cache(maxsize=4)
def _stock(blog_id: int, revision: str, files: Snapshot) -> _Stock:
    blog = Blog.get(blog_id)
    site = blog.site
    # Names and folders often hold a date, so the last come first.
    images = [(path, fold(path)) for path in sorted(filter(is_image, files.paths), reverse=True)]
    prefixes: Counter[tuple[str, str]] = Counter()
    for example in pasted.examples(site, files, recent_posts(blog, pasted.EXAMPLES)):
        file = next(each for each in site.file_candidates(example.path, example.reference) if each in files.paths)
        reference = unquote(example.reference)
        for folder in site.static_folders:
            is_fixed = reference.startswith(("/", "{", "http", "@"))
            if is_fixed and within(file, folder) and reference.endswith("/" + below(file, folder)):
                prefixes[folder, reference.removesuffix(below(file, folder))] += 1
    posts = db.session.execute(select(Post.path, Post.url_path).where(Post.blog_id == blog_id, ~Post.draft))
    bundles = {folder_of(path): url for path, url in posts if url and name_of(path).rpartition(".")[0] == "index"}
    return _Stock(images, [prefix for prefix, _ in prefixes.most_common()], bundles)
