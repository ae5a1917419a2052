"""The broken links and images in a text that is being written, judged as the checks judge a committed one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select

from webapp.checks.anchors import Anchors
from webapp.checks.checkup import is_current
from webapp.checks.inspection import HABIT, MAX_FOR_ONE_POST
from webapp.checks.known import current_targets
from webapp.checks.places import places, spelling
from webapp.checks.posts import CheckedPost, texts_of
from webapp.checks.references import Reference, references
from webapp.checks.targets import Targets
from webapp.content.portable import Origin
from webapp.editing.edit import Edit
from webapp.editing.offers import origin_of
from webapp.models import db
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
    reasons = {each.target: reason for each, reason in _judged(edit, origin, reading.url_path, body)}
    found = places(edit.site, edit.path, body, reading, reasons) if reasons else []
    return [Broken(each.link.start, each.link.end, reasons[each.target]) for each in found[:MAX_FOR_ONE_POST]]


def _judged(edit: Edit, origin: Origin, url_path: str | None, body: str) -> Iterator[tuple[Reference, str]]:
    waiting = {spelling(origin.completed(image.reference)) for image in edit.autosave.images} if edit.autosave else ()
    wanted = [each for each in references(body, origin) if spelling(each.target) not in waiting]
    if not wanted:
        return
    targets, anchors = current_targets(edit.blog), Anchors(body, origin)
    url_path = edit.post.url_path if edit.post else url_path
    post = CheckedPost(0, edit.path, "", False, "", False, origin.url, url_path, None, None, True, False)
    found = [(each, reason) for each in wanted if (reason := targets.judge(post, each, anchors).reason)]
    on_the_site = _found_on_the_site(edit, origin, found)
    for reference, reason in found:
        folder = targets.absent_folder(reference.target) if reference.kind == "image" else None
        if reference not in on_the_site and not (folder and _is_served_elsewhere(targets, folder)):
            yield reference, reason


def _found_on_the_site(edit: Edit, origin: Origin, found: list[tuple[Reference, str]]) -> set[Reference]:
    """Return the committed images that the checks let pass. They can ask the site, which a page cannot."""
    images = [(each, reason) for each, reason in found if each.kind == "image"]
    if not images or not edit.post or edit.post.draft or not is_current(edit.blog):
        return set()
    messages = select(Finding.message).where(Finding.blog_id == edit.blog.id, Finding.path == edit.path)
    reported, committed = set(db.session.scalars(messages)), references(edit.post.source.body, origin)
    return {each for each, reason in images if each in committed and reason not in reported}


@lru_cache(maxsize=8)
def _is_served_elsewhere(targets: Targets, folder: str) -> bool:
    """Say whether it is the blog's habit to show images from this folder, which the repository lacks."""
    uses = (
        reference
        for post, text, start in texts_of([post for post in targets.pages.posts if post.readable and not post.draft])
        if folder in text
        for origin in [Origin.of(targets.site, post.path, "", targets.site.read(post.path, text[:start].encode()))]
        for reference in references(text[start:], origin)
        if reference.kind == "image" and targets.absent_folder(reference.target) == folder
    )
    return any(islice(uses, HABIT, None))
