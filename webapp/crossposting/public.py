"""A post as readers have it: whether they may, at which URL, and with which hero."""

import re
from dataclasses import replace
from datetime import datetime
from urllib.parse import quote

from webapp.blogs.origins import origin_of
from webapp.content.portable import WrittenImage
from webapp.content.reading import Reading
from webapp.crossposting.composition import ImagePlacer
from webapp.errors import PermanentError
from webapp.installation.times import spell
from webapp.models import Post, PostImages, now
from webapp.models.post_image import Placement

_URL_ADVICE = "Set the blog's site URL in Settings, and its permalink pattern if the site cannot be read."
_WEB = ("http://", "https://")


def refusal(post: Post, at: datetime | None = None, *, unlisted_allowed: bool = False) -> str | None:
    """Return why the post cannot be sent at that time, or now."""
    if not post.readable:
        return _unreadable(post)
    reading = reading_of(post)
    if reason := _why_not_public(post, reading, at):
        return reason
    if not canonical_url(post):
        return f"The post's URL is not known, so it is not sent. {reading.url_doubt or _URL_ADVICE}"
    if reading.unlisted and not unlisted_allowed:
        return f"The post is unlisted, because {reading.unlisted}. It is sent only if you say so for this post."
    return None


def lacks_only_url(post: Post) -> bool:
    """Say whether readers can have the post, though its URL is not known."""
    return not canonical_url(post) and not _why_not_public(post, reading_of(post), None)


def is_public(post: Post) -> bool:
    """Say whether the blog offers the post to all its readers now. Its URL need not be known."""
    if not post.readable or post.draft:
        return False
    reading = reading_of(post)
    return not reading.unlisted and not _why_not_public(post, reading, None)


def due_at(post: Post) -> datetime | None:
    """Return the time that the post waits for, if it is no draft and that is still to come."""
    start = post.live_from or post.published_at
    return start if start and start > now() and not post.draft else None


def _why_not_public(post: Post, reading: Reading, at: datetime | None) -> str | None:
    if reading.locked:
        return _locked(reading)
    if post.draft:
        return "The post is a draft, so it is not sent."
    at = at or now()
    live_from = reading.live_from or post.published_at
    if live_from and live_from > at:
        return f"The post is dated in the future ({spell(live_from)}), so it is not sent before then."
    if reading.live_until and reading.live_until <= at:
        return "The post has expired, so it is not sent."
    return None


def canonical_url(post: Post) -> str:
    return _encoded(post.canonical or post.url or "")


def page_url(post: Post) -> str:
    return _encoded(post.url or "") or canonical_url(post)


def placements_of(post: Post) -> tuple[Placement, ...]:
    return PostImages.at(post.blog_id, page_url(post))


def placer_for(post: Post, placements: tuple[Placement, ...], *, is_preview: bool = False) -> ImagePlacer:
    # Every send, test, update and preview comes through here. A post that cannot be read may be a locked one.
    if not post.readable:
        raise PermanentError(_unreadable(post))
    if (reading := reading_of(post)).locked:
        raise PermanentError(_locked(reading))
    return ImagePlacer(origin_of(post, page_url(post), reading), placements, is_preview=is_preview)


def hero_of(post: Post, placer: ImagePlacer) -> WrittenImage | None:
    hero = placer.origin.image(post.hero.strip()) if post.hero else None
    return replace(hero, url=_encoded(hero.url)) if hero and hero.url.startswith(_WEB) else None


def cover_url(hero: WrittenImage | None, placer: ImagePlacer) -> str:
    url = (placer.url_of(hero) if hero else None) or ""
    return url if url.startswith(_WEB) else ""


def reading_of(post: Post) -> Reading:
    return post.blog.site.read(post.path, post.source.content)


def _unreadable(post: Post) -> str:
    return f"The post cannot be read, so it is not sent. {post.problem}"


def _locked(reading: Reading) -> str:
    return f"The post is locked, because {reading.locked}. A locked post is never sent."


def _encoded(url: str) -> str:
    """Percent-encode the path, where a space or a letter outside ASCII would end the link in an announcement."""
    found = re.match(r"(\w+://[^/]*)(.*)", url, re.S)
    return found[1] + quote(found[2], safe="%/:?#[]@!$&'()*+,;=~") if found else url
