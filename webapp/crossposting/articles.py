"""From a post in the index to what a platform gets, and whether it may get it at all."""

import json
import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from sqlalchemy import select

from webapp.content.portable import Origin
from webapp.content.reading import Reading
from webapp.crossposting.clients import settings_of
from webapp.errors import Failure, PermanentError
from webapp.installation.times import spell
from webapp.models import Account, Crosspost, Post, db, now
from webapp.platforms import platform
from webapp.platforms.fields import Field
from webapp.platforms.values import Article, Original, Settings

POST_DELETED = "The post has been deleted from the blog."
OVERRIDES = (
    Field("title", "Title"),
    Field("description", "Description"),
    Field("tags", "Tags", help="Separated by commas."),
)


def preview(post: Post, platform_name: str) -> Article:
    """Return what the platform would get, whether or not it has an account."""
    account = next((each for each in Account.for_blog(post.blog) if each.platform == platform_name), None)
    if account:
        return preview_for(Crosspost.find_or_blank(post, account))
    return _with_warning(_previewed(post.id, post.blog.revision, platform_name, "{}"), refusal(post))


def preview_for(crosspost: Crosspost) -> Article:
    """Return what the cross-post's account would get. Why it cannot be sent now is among the warnings."""
    post = post_of(crosspost)
    article = _previewed(post.id, post.blog.revision, crosspost.account.platform, json.dumps(settings_of(crosspost)))
    return _with_warning(article, refusal_for(crosspost))


def article_for(crosspost: Crosspost) -> Article:
    """Return what to send."""
    article = _compose(post_of(crosspost), crosspost.account.platform, settings_of(crosspost))
    return replace(article, warnings=[])


def current_article(crosspost: Crosspost) -> Article | None:
    """Return what to send, or None if the post is gone, locked or cannot be converted. Its preview says which."""
    try:
        return article_for(crosspost)
    except Failure:
        return None


def post_of(crosspost: Crosspost) -> Post:
    if crosspost.post is None:
        raise PermanentError(POST_DELETED)
    return crosspost.post


def require_sendable(crosspost: Crosspost, at: datetime | None = None) -> None:
    if reason := refusal_for(crosspost, at):
        raise PermanentError(reason)


def refusal_for(crosspost: Crosspost, at: datetime | None = None) -> str | None:
    """Return why the cross-post's post cannot be sent at that time, or now."""
    if crosspost.post is None:
        return POST_DELETED
    return refusal(crosspost.post, at, unlisted_allowed=crosspost.unlisted_allowed)


def refusal(post: Post, at: datetime | None = None, *, unlisted_allowed: bool = False) -> str | None:
    """Return why the post cannot be sent at that time, or now."""
    if not post.readable:
        return _unreadable(post)
    reading = _read(post)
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
    if not canonical_url(post):
        return "The post's URL is not known, so it is not sent. Set the blog's site URL and permalink in Settings."
    if reading.unlisted and not unlisted_allowed:
        return f"The post is unlisted, because {reading.unlisted}. It is sent only if you say so for this post."
    return None


def needs_yes_as_unlisted(crosspost: Crosspost) -> bool:
    post = crosspost.post
    if post is None or not post.readable or crosspost.unlisted_allowed:
        return False
    reading = _read(post)
    return bool(reading.unlisted) and not reading.locked and not post.draft


def canonical_url(post: Post) -> str:
    return _encoded(post.canonical or post.url or "")


def override_fields(account: Account) -> list[Field]:
    declared = account.platform_class
    return [*(each for each in OVERRIDES if each.name in declared.uses), *declared.fields_for("any", "post")]


def own_values(post: Post) -> dict[str, str]:
    """Return what OVERRIDES replace."""
    return {"title": post.title, "description": post.description, "tags": ", ".join(post.tags)}


def _read(post: Post) -> Reading:
    return post.blog.site.read(post.path, post.source.content)


def _unreadable(post: Post) -> str:
    return f"The post cannot be read, so it is not sent. {post.problem}"


def _locked(reading: Reading) -> str:
    return f"The post is locked, because {reading.locked}. A locked post is never sent."


def _with_warning(article: Article, warning: str | None) -> Article:
    return replace(article, warnings=[warning, *article.warnings]) if warning else article


@lru_cache(maxsize=32)
def _previewed(post_id: int, revision: str, platform_name: str, settings: str) -> Article:
    """Compose once for each revision, since an open page asks again at every change of status."""
    return _compose(Post.get(post_id), platform_name, json.loads(settings))


def _compose(post: Post, platform_name: str, settings: Settings) -> Article:
    # Every send, test, update and preview comes through here. A post that cannot be read may be a locked one.
    if not post.readable:
        raise PermanentError(_unreadable(post))
    if (reading := _read(post)).locked:
        raise PermanentError(_locked(reading))
    declared = platform(platform_name)
    blog, site = post.blog, post.blog.site
    key = blog.id, blog.revision
    url = _encoded(post.url or "") or canonical_url(post)
    origin = Origin(
        url,
        site.site_url or "",
        post.path,
        site.generator,
        lambda path: _post_urls(*key).get(path),
        is_vault=site.is_vault,
    )
    tags = [tag.strip() for tag in str(settings["tags"]).split(",") if tag.strip()] if "tags" in settings else post.tags
    cover = _encoded(origin.absolute(post.hero)) if post.hero else ""
    original = Original(
        title=str(settings.get("title", post.title)),
        body=post.source.body,
        origin=origin,
        tags=tags,
        description=str(settings.get("description", post.description)),
        cover=cover if cover.startswith(("http://", "https://")) else "",
        locale=post.locale,
        canonical=canonical_url(post),
        typed_site_url=blog.overrides.site_url,
    )
    return declared(settings).compose(original)


@lru_cache(maxsize=8)
def _post_urls(blog_id: int, revision: str) -> dict[str, str]:
    """Return each post's URL by every tail of its path, with and without the extension. The shortest path wins."""
    rows = db.session.execute(select(Post.path, Post.url).where(Post.blog_id == blog_id, Post.url.is_not(None)))
    urls: dict[str, str] = {}
    for path, url in sorted(rows, key=lambda row: (len(row[0]), row[0]), reverse=True):
        for start in (0, *(slash.end() for slash in re.finditer("/", path))):
            urls[path[start:]] = urls[path[start:].rpartition(".")[0]] = url or ""
    return urls


def _encoded(url: str) -> str:
    """Percent-encode the path, where a space or a letter outside ASCII would end the link in an announcement."""
    found = re.match(r"(\w+://[^/]*)(.*)", url, re.S)
    return found[1] + quote(found[2], safe="%/:?#[]@!$&'()*+,;=~") if found else url
