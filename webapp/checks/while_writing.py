"""The broken links and images in a text that is being written, judged as the checks judge a committed one."""

from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import select

from webapp.blogs.cached import indexed_files
from webapp.blogs.snapshot import Snapshot
from webapp.checks.checkup import is_current
from webapp.checks.inspection import HABIT, MAX_FOR_ONE_POST, aliases_of, files_of
from webapp.checks.posts import CheckedPost, posts_of, texts_of
from webapp.checks.references import Reference, references
from webapp.checks.targets import Targets
from webapp.content.moving.links import Form, Link, find_links
from webapp.content.portable import Origin
from webapp.editing.edit import Edit
from webapp.editing.offers import origin_of
from webapp.models import Blog, db
from webapp.models.checkup import Finding


class Broken(NamedTuple):
    start: int
    end: int
    reason: str


def broken_in(edit: Edit, body: str) -> list[Broken]:
    """Return the place in `body` of each link or image that surely leads nowhere."""
    origin = origin_of(edit)
    reading = edit.site.read(edit.path, edit.front_matter.text.encode(errors="replace"))
    reading.body_start = 0
    reasons = {_spelling(each.target): reason for each, reason in _judged(edit, origin, reading.url_path, body)}
    if not reasons:
        return []

    def reason_for(link: Link) -> str | None:
        names = [link.target, origin.completed(link.target) if link.is_image else ""]
        names += [f"{link.target}.md"] if link.form is Form.WIKILINK else []
        return next((reasons[name] for name in map(_spelling, names) if name in reasons), None)

    links = find_links(edit.site, edit.path, body, reading, wanted=reason_for)
    return [Broken(link.start, link.end, reason_for(link) or "") for link in links[:MAX_FOR_ONE_POST]]


def _judged(edit: Edit, origin: Origin, url_path: str | None, body: str) -> Iterator[tuple[Reference, str]]:
    waiting = {_spelling(origin.completed(image.reference)) for image in edit.autosave.images} if edit.autosave else ()
    wanted = [each for each in references(body, origin) if _spelling(each.target) not in waiting]
    if not wanted:
        return
    blog = edit.blog
    targets = _targets(blog.id, blog.revision, indexed_files(blog))
    url_path = edit.post.url_path if edit.post else url_path
    post = CheckedPost(0, edit.path, "", False, "", False, origin.url, url_path, None, None, True, False)
    found = [(each, reason) for each in wanted if (reason := targets.judge(post, each))]
    on_the_site = _found_on_the_site(edit, origin, found)
    for reference, reason in found:
        folder = targets.absent_folder(reference.target) if reference.kind == "image" else None
        if reference not in on_the_site and not (folder and _is_served_elsewhere(blog.id, targets, folder)):
            yield reference, reason


def _found_on_the_site(edit: Edit, origin: Origin, found: list[tuple[Reference, str]]) -> set[Reference]:
    """Return the committed images that the checks let pass. They can ask the site, which a page cannot."""
    images = [(each, reason) for each, reason in found if each.kind == "image"]
    if not images or not edit.post or edit.post.draft or not is_current(edit.blog):
        return set()
    messages = select(Finding.message).where(Finding.blog_id == edit.blog.id, Finding.path == edit.path)
    reported, committed = set(db.session.scalars(messages)), references(edit.post.source.body, origin)
    return {each for each, reason in images if each in committed and reason not in reported}


@lru_cache(maxsize=2)
def _targets(blog_id: int, revision: str, files: Snapshot) -> Targets:
    blog = Blog.get(blog_id)
    site, posts = blog.site, posts_of(blog)
    aliases = [alias for _, text, start in texts_of(_public(posts)) for alias in aliases_of(site, text, start)]
    return Targets(site, *files_of(files.mirror, files.commit), posts, aliases)


@lru_cache(maxsize=8)
def _is_served_elsewhere(blog_id: int, targets: Targets, folder: str) -> bool:
    """Say whether it is the blog's habit to show images from this folder, which the repository lacks."""
    uses = (
        reference
        for post, text, start in texts_of(_public(posts_of(Blog.get(blog_id))))
        if folder in text
        for origin in [Origin.of(targets.site, post.path, "", targets.site.read(post.path, text[:start].encode()))]
        for reference in references(text[start:], origin)
        if reference.kind == "image" and targets.absent_folder(reference.target) == folder
    )
    return any(islice(uses, HABIT, None))


def _public(posts: list[CheckedPost]) -> list[CheckedPost]:
    return [post for post in posts if post.readable and not post.draft]


def _spelling(target: str) -> str:
    """Return what a target's source and its rendering have in common."""
    return unquote(unescape(target).partition("#")[0].partition("?")[0]).replace("\\", "")
