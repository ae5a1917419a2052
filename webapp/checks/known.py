"""Gathering what is known of a blog's URLs: from the index, the repository and the last visits to the site."""

import posixpath
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache

from sqlalchemy import select

from webapp.blogs import cached
from webapp.blogs.snapshot import Snapshot
from webapp.checks.anchors import Anchors
from webapp.checks.pages import Pages
from webapp.checks.posts import CheckedPost, posts_of, texts_of
from webapp.checks.redirects import redirects_of
from webapp.checks.targets import Targets
from webapp.content.front_matter import FrontMatter
from webapp.content.portable.origin import Origin
from webapp.content.repository import Repository
from webapp.content.site import Site
from webapp.content.urls.links import ALIAS_KEYS, aliases_in
from webapp.errors import PermanentError
from webapp.git.mirror import Mirror
from webapp.models import Blog, Checkup, LivePage, PostTerm, SiteFile, db
from webapp.models.checkup import settled


def current_targets(blog: Blog) -> Targets:
    """Return the targets for a web request, with what the site told the last check. No site is asked."""
    checked_at = db.session.scalar(select(Checkup.checked_at).where(Checkup.id == blog.id))
    return _remembered(blog.id, blog.revision, cached.indexed_files(blog), checked_at)


@lru_cache(maxsize=2)
def _remembered(blog_id: int, revision: str, files: Snapshot, checked_at: datetime | None) -> Targets:
    blog = Blog.get(blog_id)
    targets = targets_of(blog, files.mirror, files.commit, posts_of(blog))
    answers = db.session.scalar(select(Checkup.answers).where(Checkup.id == blog_id)) or {}
    targets.pages.answers = settled(answers)
    return targets


def targets_of(blog: Blog, mirror: Mirror, commit: str, posts: Sequence[CheckedPost]) -> Targets:
    site = blog.site
    mirror.require(commit)
    snapshot = Snapshot(mirror, commit)
    files = set(snapshot.paths)
    opaque = {entry.partition("\t")[2] for entry in mirror.listing(commit)} - files
    working = [*_aliases(site, [post for post in posts if post.readable and not post.draft]), *_published(blog)]
    terms = db.session.scalars(select(PostTerm.name).where(PostTerm.blog_id == blog.id).distinct())
    pages = Pages(site, posts, files, redirects_of(site, Repository(snapshot)), working=working, terms=terms)

    @lru_cache(maxsize=256)
    def anchors_of(post: CheckedPost) -> Anchors:
        _, text, start = next(texts_of([post]), (post, "", 0))
        return Anchors(text[start:], Origin.of(site, post.path, "", site.read(post.path, text[:start].encode())))

    return Targets(pages, files, opaque, anchors_of)


def _aliases(site: Site, posts: Sequence[CheckedPost]) -> Iterator[str]:
    """Yield each old URL that front matter redirects, in every way that a generator may read it."""
    for post, text, body_start in texts_of(posts):
        if not any(key in text[:body_start].lower() for key in ALIAS_KEYS):
            continue
        try:
            written = aliases_in(FrontMatter.parse(text, site.dialect).data)
        except PermanentError:
            continue
        url = post.url_path or "/"
        languages = [prefix for code in site.locales if url.startswith(prefix := f"{site.base_path}/{code.lower()}/")]
        for alias in {*written, *(part.strip(",") for each in written for part in each.split())}:
            yield from (start + alias.lstrip("/") for start in ("/", site.base_path + "/", *languages))
            yield posixpath.normpath(posixpath.join(posixpath.dirname(url.rstrip("/")), alias))


def _published(blog: Blog) -> Iterator[str]:
    """Yield the URLs that the site's sitemaps and feeds list, and those at which posts were found."""
    yield from db.session.scalars(select(LivePage.url_path).where(LivePage.blog_id == blog.id, LivePage.is_live))
    for document in db.session.scalars(select(SiteFile.document).where(SiteFile.blog_id == blog.id)):
        yield from (entry.url_path for entry in document.entries)
