"""A post's `Origin`, with what only the index and the repository know: the other posts, and a vault's files."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from urllib.parse import unquote

from webapp.blogs import cached
from webapp.blogs.linked_posts import LinkedPosts, linked_posts, quartz_content
from webapp.blogs.snapshot import Snapshot
from webapp.content.exclusions import reason_for
from webapp.content.paths import below, within
from webapp.content.portable import Origin
from webapp.content.portable.file_links import UNKNOWN_URL
from webapp.content.portable.obsidian import QuartzVault, Vault, published_path
from webapp.content.reading import Reading
from webapp.errors import Failure
from webapp.models import Blog, Post


def origin_of(post: Post, url: str, reading: Reading) -> Origin:
    return _with_posts(post.blog, Origin.of(post.blog.site, post.path, url, reading))


def previewed_origin(blog: Blog, path: str, url: str, reading: Reading) -> Origin:
    """Return an origin in which every post, drafts too, has the URL `IN_APP` and then its path."""
    return _with_posts(blog, replace(Origin.of(blog.site, path, url, reading), is_previewed=True))


def _with_posts(blog: Blog, origin: Origin) -> Origin:
    posts = partial(linked_posts, blog.id, blog.revision, origin.is_previewed)
    origin = replace(
        origin,
        post_url=lambda name: posts().url_of(name),
        title_at=lambda url: posts().title_at(url),
        translated=lambda url, locale: posts().translated(url, locale),
    )
    is_note = origin.generator == "quartz" and within(origin.path, quartz_content(blog.site))
    return _with_quartz_links(blog, origin, posts) if is_note else origin


def _with_quartz_links(blog: Blog, origin: Origin, posts: Callable[[], LinkedPosts]) -> Origin:
    """Quartz looks up what any link names, be it a wikilink or not."""
    note = below(origin.path, quartz_content(blog.site))

    def post_url(name: str) -> str | None:
        return posts().url_of_note(note, name)

    def attachment(name: str) -> str | None:
        try:
            found = _attachments(blog.id, blog.revision, cached.indexed_files(blog)).find(note, name)
        except Failure:
            return None
        return found and published_path(found, lower_case=blog.site.quartz.lower_case)

    def file_url(reference: str) -> str | None:
        name = unquote(reference)
        if not name.strip("/"):
            return None
        if url := post_url(name) or ((path := attachment(name)) and origin.on_site(path)):
            return url
        # The site's settings say what any other path starts from.
        return None if name.startswith(("/", ".")) else UNKNOWN_URL

    return replace(origin, post_url=post_url, attachment=attachment, file_url=file_url)


@lru_cache(maxsize=4)
def vault_of(files: Snapshot) -> Vault:
    return Vault(files.paths)


def file_named(blog: Blog, note: str, name: str) -> str | None:
    """Return the file that a vault's note means by a name. None too while the repository cannot be read."""
    try:
        return vault_of(cached.indexed_files(blog)).find(note, name)
    except Failure:
        return None


@lru_cache(maxsize=4)
def _attachments(blog_id: int, revision: str, files: Snapshot) -> QuartzVault:
    """Return the files that Quartz copies to the site."""
    site = Blog.get(blog_id).site
    content = quartz_content(site)
    kept = (path for path in files.paths if within(path, content) and not reason_for(site.exclusions, path))
    inner = (below(path, content) for path in kept if not path.endswith(".md"))
    return QuartzVault((path for path in inner if "/." not in f"/{path}"), lower_case=site.quartz.lower_case)
